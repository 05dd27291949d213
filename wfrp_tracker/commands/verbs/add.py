"""`add`, from a name alone, from the library, or the whole party; and `number`, for copies."""

import re
from collections.abc import Container
from itertools import takewhile

from wfrp_tracker.commands.add_in_english import add_line_meant
from wfrp_tracker.commands.add_party import add_party, free_handles
from wfrp_tracker.commands.assignments import (
    is_flag,
    read_assignments,
    spells_named,
    split_quoted_assignments,
    starts_a_field,
)
from wfrp_tracker.commands.parsing.tokens import Token
from wfrp_tracker.commands.parsing.verb import Reader, verb
from wfrp_tracker.engine.action import Action
from wfrp_tracker.engine.combat.combatant_state import combatant_from
from wfrp_tracker.engine.encounter.copies import change_of_number
from wfrp_tracker.engine.encounter.roster import Join, arrivals_of
from wfrp_tracker.engine.notation.assignments import Assignments, assigned, signed_value
from wfrp_tracker.engine.notation.spells import with_spells_filled_in
from wfrp_tracker.engine.notation.values import checked_name, titled, with_profile
from wfrp_tracker.engine.rulebook import Field
from wfrp_tracker.model.encounter import Combatant, kind_of
from wfrp_tracker.model.profile import Profile
from wfrp_tracker.model.refusal import MAX_COMBATANTS, QuestionForGM, Refusal
from wfrp_tracker.model.text import as_token, close_matches, fold, in_quotes, listed, squash
from wfrp_tracker.model.vocabulary import number_in

# A name that ends so is of one who starts with a ranged weapon in hand.
_SHOOTERS = re.compile(r"(archer|bowman|gunner|slinger|shooter|sniper)$")
_FROM = Field("from", "From", lambda combatant, _: combatant, wordy=True)


def _is_count(token: Token) -> bool:
    """Whether the word is a number of copies, such as `x5`."""
    return token.is_bare and bool(re.fullmatch(r"x[0-9]+", token.key))


def _read_name(reader: Reader) -> str:
    """Take the newcomer's name. Flags and a count before it are moved to after it."""
    tokens, start = reader.tokens, reader.at
    split_quoted_assignments(reader, start + 1)
    leading = [] if _names_an_entry(reader) else _leading_flags(reader)
    reader.at += len(leading)
    end = _end_of_name(reader, reader.at)
    if end == len(tokens):
        names = ("party", *reader.library.names(reader.rules.game))
        reader.suggest((name, "") for name in names)
    for token in tokens[reader.at + 1 : end - 1]:
        if token.is_bare and token.key == "alias":
            line = f"{reader.line[: token.end]}={reader.line[token.end :].strip()}"
            raise Refusal("The players would see all of that name: write alias=NAME.", offer=line)
    name = checked_name(reader.rest("a name", end))
    tokens[end:end] = leading
    return name


def _end_of_name(reader: Reader, start: int) -> int:
    """The index of the first token after the name."""
    for index, token in enumerate(reader.tokens[start:], start):
        ends = is_flag(token) or _is_count(token) or starts_a_field(reader, index)
        if token.value is not None or (ends and index > start):
            return index
    return len(reader.tokens)


def _names_an_entry(reader: Reader) -> bool:
    """Whether a name that starts like a flag is that of a library entry."""
    words = reader.tokens[reader.at : _end_of_name(reader, reader.at)]
    name = " ".join(token.text for token in words)
    return bool(words and is_flag(words[0]) and reader.library.profile(reader.rules.game, name))


def _leading_flags(reader: Reader) -> list[Token]:
    """The flags and count that come before the name.

    The “Secret” of Secret Agent is none, nor is the “minion” of `minion of Khorne` or `minion 2`.
    """
    words = reader.tokens[reader.at :]
    flags = [*takewhile(lambda t: _is_count(t) or (is_flag(t) and not t.text.istitle()), words)]
    name = words[len(flags)] if words[len(flags) :] else None
    if name is None or name.value is not None or is_flag(name) or name.key in ("of", "the", ","):
        return []
    return [] if name.key.isdigit() or starts_a_field(reader, reader.at + len(flags)) else flags


def line_to_add(name: str, copies: str) -> str:
    """The start of an `add` line, from what a form's boxes hold."""
    count = number_in(copies or "1", "Copies", 1, MAX_COMBATANTS)
    return f"add {as_token(name, always=name.lower() == 'party')}" + (
        f" x{count}" if count > 1 else ""
    )


def _reword(reader: Reader, join: Join) -> Join:
    assignments = read_assignments(reader)
    is_a_party = join.party or any(each.model.party for each in join.arrivals)
    if (
        is_a_party
        or len(join.arrivals) != 1
        or any(field.key == "name" for field, _ in assignments)
    ):
        raise Refusal("That takes “set”: a fix changes the numbers of one kind of combatant.")
    [arrival] = join.arrivals
    model = assigned(_with_wounds_cleared(arrival.model, assignments), assignments, is_new=True)
    return Join(
        (arrival.but(model=with_spells_filled_in(model, spells_named(reader, assignments))),)
    )


def _sets_any(assignments: Assignments, keys: Container[str]) -> bool:
    """Whether any of these fields is set outright, and not added to."""
    return any(f.key in keys and signed_value(f, value) is None for f, value in assignments)


def _with_wounds_cleared(model: Combatant, assignments: Assignments) -> Combatant:
    """The model without its Wounds if the line gives `w` or `wounds`, so that either sets both."""
    given = _sets_any(assignments, ("w", "wounds"))
    return with_profile(model, max_wounds=None).but(lost=0) if given else model


@verb(
    "add NAME [xN] [pc|ally|foe] [secret] [from=ENTRY] [arrives=N] [FIELD=VALUE…]",
    "Add a combatant: a foe unless said. A name is enough; one in the library starts from that"
    " entry. With arrives=N it is unseen until that round. “add party” brings in the saved"
    " party, or before a fight brings it up to date.",
    "add thug x5",
    "add three wolves",
    "add Anka pc ws=45 t=35 ag=40 w=12 weapon=Axe:8",
    "add party",
    section="Setting up",
    reword=_reword,
)
def add(reader: Reader) -> Action:
    game = reader.rules.game
    if reader.take("party"):
        return add_party(reader)
    if meant := add_line_meant(reader, _end_of_name(reader, reader.at)):
        reader.restart_with(meant)
        reader.at = 1
    name = _read_name(reader)
    counts = [token.key[1:] for token in reader.tokens[reader.at :] if _is_count(token)]
    if len(set(counts)) > 1:
        raise Refusal(f"Is it {counts[0]} copies, or {counts[-1]}?")
    copies = number_in(counts[-1], "The number of copies", 1, MAX_COMBATANTS) if counts else 1
    assignments = read_assignments(reader, (_FROM,), _is_count)
    source = next((value for field, value in assignments if field is _FROM), None)
    source = source and (_entry_with_the_words(reader, source) or source)
    own_numbers = _sets_any(assignments, reader.rules.characteristics)
    entry = None if own_numbers and source is None else reader.library.profile(game, source or name)
    sought = entry is None and (source is not None or not own_numbers)
    close = (
        listed(close_matches(source or name, reader.library.names(game)), "or") if sought else ""
    )
    hint = f" Did you mean {close}?" if close else ""
    if source is not None and entry is None:
        raise Refusal(f"The library has no {in_quotes(source)}.{hint}")
    profile = entry or Profile(name, game)
    if squash(name) != squash(profile.name):
        profile = profile.but(name=name)
    model = assigned(
        _with_wounds_cleared(combatant_from(profile), assignments), assignments, is_new=True
    )
    model = with_spells_filled_in(model, spells_named(reader, assignments, profile.spells))
    if source and _SHOOTERS.search(fold(name)):
        model = model.but(wielding=tuple(each.name for each in profile.weapons if each.ranged)[:1])
    if entry is None:
        hint = (_hint_of_an_entry(reader, name) if sought else "") or hint
        if sought and (nearest := _entry_within(reader, name)):
            _offer_the_entry(reader, name, nearest)
        reader.hints.append(f"Not from the library: just the numbers given.{hint}")
    if model.arrives:
        reader.hints.append(f"Due as round {model.arrives} starts, and unseen until then.")
    elif model.secret:
        reader.hints.append("Secret: the players see nothing until “reveal”.")
    elif model.alias:
        reader.hints.append(f"The players see {in_quotes(model.alias)}.")
    [arrival] = arrivals_of(reader.encounter, [(model, copies)], free_handles(reader))
    return Join((arrival.but(entry=entry.name if entry else ""),))


@verb(
    "number WHO N",
    "Add or remove copies, so that there are that many.",
    "number goblin 6",
    section="Setting up",
)
def number(reader: Reader) -> Action:
    one = reader.one_of_a_kind()
    count = reader.number("how many", 0, MAX_COMBATANTS)
    action = change_of_number(reader.scene, one, count, free_handles(reader))
    if action is None:
        raise Refusal(f"The number of {kind_of(one)} is {count} already.")
    return action


def _hint_of_an_entry(reader: Reader, name: str) -> str:
    """A hint of the library entry that may be meant, as by `gob` or by `goblin boss`."""
    names, key = reader.library.names(reader.rules.game), squash(name)
    if reader.line.rstrip().endswith(name) and (
        started := [each for each in names if squash(each).startswith(key)]
    ):
        return f" Enter adds {in_quotes(name)} as it is; Tab gives {listed(started, 'or', most=3)}."
    entry = _entry_within(reader, name)
    return entry and f" To start from the {entry}, add from={as_token(entry.lower())}"


def _entry_within(reader: Reader, name: str) -> str:
    """The library's longest name that is whole words of that one, or else one that is like it."""
    library, said = reader.library, f" {fold(name)} "
    names = library.names(reader.rules.game)
    within = max((each for each in names if f" {fold(each)} " in said), key=len, default="")
    alike = (each for each in names if {*library.other_words_for(each)} & {*said.split()})
    return within or next(alike, "") or _entry_with_the_words(reader, name)


def _entry_with_the_words(reader: Reader, words: str) -> str:
    """The library's only name that has those whole words, as Roadside Friar has `friar`."""
    names = reader.library.names(reader.rules.game)
    found = [each for each in names if f" {fold(words)} " in f" {fold(each)} "]
    return found[0] if len(found) == 1 else ""


def _offer_the_entry(reader: Reader, name: str, entry: str) -> None:
    """Have the screen ask whether to start from that entry, and not from a blank."""
    typed = reader.line.strip()
    from_it = f"{typed.replace(name, titled(name), 1)} from={as_token(entry.lower())}"
    answers = {"y": from_it, "yes": from_it, "n": typed, "no": typed}
    reader.question = QuestionForGM(
        f"Start from the library's {entry}?",
        "Enter for yes; no for a blank",
        lambda said: answers.get(fold(said), ""),
        usual_answer="yes",
    )
