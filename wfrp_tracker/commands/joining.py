"""`add`: from a name alone, from the library, or the whole party."""

import re

from wfrp_tracker.commands.assignments import (
    assigned,
    is_flag,
    read_assignments,
    warn_of_unmarked_bows,
)
from wfrp_tracker.encounter.roster import join
from wfrp_tracker.language.tokens import Token, quote
from wfrp_tracker.language.vocabulary import near
from wfrp_tracker.language.words import number_in
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.profile import Profile
from wfrp_tracker.model.refusal import MAX_COMBATANTS, Refusal
from wfrp_tracker.model.text import listed, quoted, squash
from wfrp_tracker.rules.fields import checked_name
from wfrp_tracker.rules.ruleset import Field
from wfrp_tracker.rules.scene import Scene
from wfrp_tracker.rules.verb import Action, Reader, verb

_FROM = Field("from", "From", lambda combatant, _: combatant, wordy=True)


def _is_count(token: Token) -> bool:
    return token.is_plain and bool(re.fullmatch(r"x[0-9]+", token.key))


def _ends_a_name(token: Token, first: bool) -> bool:
    flag = is_flag(token) or _is_count(token) or token.key.startswith("skill.")
    return token.value is not None or (flag and not first)


def fresh(profile: Profile) -> Combatant:
    """As its profile has it, and not yet in any fight."""
    held = profile.conditions
    return Combatant(
        "", profile.name, profile.but(conditions={}), conditions=held, points=profile.points
    )


def profile_of(combatant: Combatant) -> Profile:
    """The way back from `fresh`."""
    held = combatant.conditions
    return combatant.profile.but(name=combatant.name, conditions=held, points=combatant.points)


def line_to_add(name: str, copies: str) -> str:
    """The start of an `add` line, from what a form's boxes hold."""
    count = number_in(copies or "1", "Copies", 1, MAX_COMBATANTS)
    return f"add {quote(name, always=name.lower() == 'party')}" + f" x{count}" * (count > 1)


@verb(
    "add NAME [xN] [pc|ally|foe] [secret] [from=ENTRY] [FIELD=VALUE…]",
    "Add a combatant: a foe unless said. A name is enough; one in the library starts from that"
    " entry. “add party” brings in the saved party.",
    "add thug x5",
    "add Anka pc ws=45 t=35 ag=40 w=12 weapon=Axe:8",
    "add party",
    section="Setting up",
)
def add(reader: Reader) -> Action:
    game = reader.rules.game
    if reader.take("party"):
        party = reader.shelf.party(game, reader.rest())
        return lambda scene: _add_party(scene, party, reader)
    tokens = reader.tokens
    ends = (i for i in range(reader.at, len(tokens)) if _ends_a_name(tokens[i], i == reader.at))
    name_ends = next(ends, len(tokens))
    if name_ends == len(tokens):
        reader.offer((name, "") for name in ("party", *reader.shelf.names(game)))
    name = checked_name(reader.rest("a name", name_ends))
    counts = [token.key[1:] for token in tokens[name_ends:] if _is_count(token)]
    copies = number_in(counts[-1], "The number of copies", 1, MAX_COMBATANTS) if counts else 1
    assignments = read_assignments(reader, (_FROM,), _is_count)
    source = next((value for field, value in assignments if field is _FROM), None)
    own_numbers = any(field.key in reader.rules.characteristics for field, _ in assignments)
    entry = None if own_numbers and source is None else reader.shelf.profile(game, source or name)
    sought = entry is None and (source is not None or not own_numbers)
    close = listed(near(source or name, reader.shelf.names(game)), "or") if sought else ""
    hint = f" Did you mean {close}?" * bool(close)
    if source is not None and entry is None:
        raise Refusal(f"The library has no {quoted(source)}.{hint}")
    profile = entry or Profile(name, game)
    if squash(name) != squash(profile.name):
        profile = profile.but(name=name)
    if any(field.key in ("w", "wounds") for field, _ in assignments):
        # Either alone sets both, whatever the entry had.
        profile = profile.but(max_wounds=None)
    model = assigned(fresh(profile), assignments)

    def act(scene: Scene) -> None:
        if entry:
            scene.remark("", f"From the library: {entry.name}.")
        else:
            scene.outlook.append(f"Not from the library: just the numbers given.{hint}")
        join(scene, [(model, copies)], reader.is_reserved)
        warn_of_unmarked_bows(scene, fresh(profile), model)

    return act


def _add_party(scene: Scene, party: tuple[Combatant, ...], reader: Reader) -> None:
    present = {squash(each.name) for each in scene.everyone.values()}
    missing = [(each, 1) for each in party if squash(each.name) not in present]
    if not missing:
        raise Refusal("The whole party is already here.")
    join(scene, missing, reader.is_reserved)
