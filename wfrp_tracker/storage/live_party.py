"""One party, however many encounters it is in: which copy is the newer, and saving it."""

from collections.abc import Iterator

from wfrp_tracker.commands.add_verb import party_joining
from wfrp_tracker.encounter.history import History
from wfrp_tracker.encounter.roster import Join
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.party import PARTY, Party, travelling
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import listed, squash
from wfrp_tracker.rules.verbs.verb import Reader
from wfrp_tracker.storage.keeping import Keeping
from wfrp_tracker.storage.library import Library


def party_name(history: History) -> str:
    """Of the party that the PCs here came from. Empty if none did."""
    named = next((each.party for each in history.encounter.living_pcs if each.party), "")
    # Before a PC knew its party, only the line said.
    lines = (step.line.split() for step in history.steps if step.verb == "add")
    return named or next((" ".join(w[2:]) or PARTY for w in lines if w[1:2] == [PARTY]), "")


def _states(history: History, handle: str) -> Iterator[Combatant]:
    """From now back to when it joined, or was last brought up to date."""
    for step, state in history.states_of(handle):
        yield state
        if handle in step.action.get("renewed", ()):
            return


def behind(history: History, party: Party) -> list[str]:
    """Those here whom the party has in a state that they have not been through: it has moved on."""
    members = {squash(each.name): _own_state(each) for each in party.members}
    return [
        each.handle
        for each in history.encounter.party
        if (member := members.get(squash(each.name)))
        and not any(_own_state(state) == member for state in _states(history, each.handle))
    ]


def _own_state(pc: Combatant) -> Combatant:
    return travelling(pc).but(mount="", secret=False, alias="")


def _saved(library: Library, game: str, name: str) -> Party | None:
    """A party that is broken has nobody in it."""
    try:
        return library.party(game, name)
    except Refusal:
        return Party() if library.has_a_party(game, name) else None


def is_saved(library: Library, game: str, history: History) -> bool:
    saved = _saved(library, game, party_name(history))
    return bool(
        saved
        and sorted(saved.members, key=lambda c: c.name)
        == sorted(map(travelling, history.encounter.party), key=lambda c: c.name)
    )


def keep_party(library: Library, game: str, name: str, history: History) -> Keeping:
    encounter, old = history.encounter, _saved(library, game, name)
    if not (pcs := tuple(map(travelling, encounter.party))):
        raise Refusal("There is no living PC here to save as the party.")
    here = {squash(each.name) for each in pcs}
    dead = [
        each.name
        for each in encounter.in_order
        if each.status == "dead" and (each.side == "pc" or each.party)
    ]
    fallen = (
        each
        for each in dict.fromkeys((*(old.fallen if old else ()), *dead))
        if squash(each) not in here
    )
    party, trash, doubts = Party(pcs, tuple(fallen)), "", []
    if old is not None and old != party:
        trash = ". The party that was saved before goes to the trash"
        if dropped := [each.name for each in old.members if squash(each.name) not in here]:
            trash += f", and {listed(dropped)} with it"
            doubts += (
                [f"This drops {listed(lost)}"]
                if (lost := [n for n in dropped if n not in dead])
                else []
            )
        older = [
            *map(encounter.name_of, behind(history, old)),
            *(each.name for each in pcs if each.name in old.fallen),
        ]
        if older:
            doubts.insert(0, f"This copy of {listed(older)} is older than the saved one")
            trash += f". {doubts[0]}"
    names, line = listed(each.name for each in pcs), f"add party {name}".strip()
    return Keeping(
        f"save {names} as the party{trash}",
        f"Saved {names}: “{line}” brings them{trash}.",
        lambda: library.save_party(game, name, party),
        ". ".join(doubts),
    )


def catching_up(reader: Reader, history: History, name: str) -> Join:
    """As `add party`, but only where the party has moved on, and without any who were removed."""
    party, encounter = reader.shelf.party(reader.rules.game, name), history.encounter
    join, late = party_joining(reader, name, party), behind(history, party)
    gone = {squash(each.name) for each in encounter.removed.values()}
    return Join(
        tuple(each for each in join.arrivals if squash(each.model.name) not in gone),
        {handle: member for handle, member in join.renewed.items() if handle in late},
        join.absent,
    )
