"""Reading the words of a Test: its skill, its difficulty and its die."""

from collections.abc import Sequence

from wfrp_tracker.commands.parsing.verb import Reader, Verb, verb
from wfrp_tracker.commands.readers.line_changes import (
    read_change_for_one_line,
    refuse_a_modifier_as_a_die,
    refuse_a_near_change,
    with_changes_replaced,
)
from wfrp_tracker.engine.abilities.stat_changes import AP, ATTACK, DAMAGE, DEFENCE, TESTS
from wfrp_tracker.engine.combat.d100 import DIFFICULTIES, Attempt, MakeTests, difficulty_modifier
from wfrp_tracker.engine.notation.weapons import MELEE_GROUPS, RANGED_GROUPS
from wfrp_tracker.engine.rulebook import Rulebook
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import Terms
from wfrp_tracker.model.refusal import MAX_DICE, Refusal
from wfrp_tracker.model.spell import Changes
from wfrp_tracker.model.vocabulary import Vocabulary, number_in

_DIFFICULTY_WORDS = Vocabulary({name: name for name in DIFFICULTIES})


def skill_words(rules: Rulebook, combatants: Sequence[Combatant]) -> Vocabulary[str]:
    """The words for what these combatants can test: skills, their own too, and characteristics."""
    own = {name: name for each in combatants for name in each.profile.skills}
    words = {each.name: key for key, each in rules.characteristics.items()}
    short = {key: key for key in rules.characteristics} | {"agi": "ag"}
    return Vocabulary(words | own | {name: name for name in rules.skills}, short)


def read_modifier(reader: Reader) -> tuple[str, int] | None:
    """Take a difficulty, `mod=+5`, or a signed number too large to be an SL, if one is next."""
    if match := reader.take(r"[+-]0*[1-9][0-9]+"):
        return "GM", number_in(match[0], "A modifier", -999, 999)
    if (value := reader.named("mod")) is not None:
        return "GM", number_in(value, "A modifier", -999, 999)
    if name := reader.match(_DIFFICULTY_WORDS):
        return difficulty_modifier(name)[0]
    return None


def with_modifier(reader: Reader, modifiers: Terms, new: tuple[str, int]) -> Terms:
    """The modifiers with one more. Plain numbers add up, but a second difficulty is refused."""
    for name, _ in modifiers:
        if "GM" not in (name, new[0]) and name != new[0]:
            raise Refusal(f"A Test has one difficulty: is it {name} or {new[0]}?")
    return (*(each for each in modifiers if "GM" in (each[0], new[0])), new)


def read_test_options(reader: Reader, die: str, most_dice: int = 1) -> Terms:
    """Take [DIFFICULTY] [DIE] in any order, and give the modifiers. The die is named `die`."""
    modifiers: Terms = ()
    while reader.next is None or reader.next.key != "vs":
        if modifier := read_modifier(reader):
            modifiers = with_modifier(reader, modifiers, modifier)
        elif (called := reader.named_sl()) is not None:
            reader.give_die(die, called)
        elif not (reader.named_die({"roll": 100, "def": 100}) or reader.die(die)):
            break
    if len(reader.dice.get(die, ())) > most_dice:
        raise Refusal("That is more dice than there are Tests.")
    return modifiers


def _take_changes(reader: Reader) -> Changes:
    """Take every CHANGE out of the rest of the line, wherever it stands."""
    start = reader.at
    changes: Changes = ()
    while reader.next:
        at = reader.at
        refuse_a_modifier_as_a_die(reader, {"roll": TESTS, "def": DEFENCE})
        change = read_change_for_one_line(reader)
        changes += change
        del reader.tokens[at : reader.at]
        reader.at = at if change else at + 1
    reader.at = start
    return changes


def _with_changes(reader: Reader, tests: MakeTests, changes: Changes) -> MakeTests:
    refuse_a_near_change(reader)
    for what, _ in changes:
        if what in (ATTACK, DAMAGE) or what.startswith(AP):
            raise Refusal(f"A change to {what} does nothing to a Test. For its target: tests+10")
        if what == DEFENCE and not tests.opponent:
            raise Refusal("A change to defence is the opponent's, and this Test has none.")
    return tests.but(changes=with_changes_replaced(tests.changes, changes))


def _read_specialisation(reader: Reader) -> str:
    """Take a skill's specialisation, if one is next: anything in brackets, or a well-known one."""
    if reader.next and reader.next.key.startswith("("):
        ends = (i for i, each in enumerate(reader.tokens) if i >= reader.at and ")" in each.key)
        return reader.rest(until=next(ends, reader.at) + 1).strip("()")
    known = reader.take("|".join(("magick", *MELEE_GROUPS, *RANGED_GROUPS)))
    return known[0] if known else ""


def reword_difficulty(reader: Reader, attempt: Attempt) -> Attempt:
    """The attempt with the difficulty that the line gives, in place of its old one."""
    modifiers = read_test_options(reader, "roll", MAX_DICE)
    return attempt.but(modifiers=modifiers or attempt.modifiers)


def read_attempts(reader: Reader, die: str) -> tuple[Attempt, ...]:
    """Take WHO SKILL [DIFFICULTY] [DIE], and give an attempt for each who is named."""
    everyone = skill_words(reader.rules, reader.encounter.in_order)
    handles = reader.whom(then=everyone, explicit=die == "def")
    own = skill_words(reader.rules, [reader.encounter.combatants[h] for h in handles])
    number = reader.take("[0-9]{1,3}")
    skill = number[0] if number else reader.choose("skill", own)
    if skill in reader.rules.skills and (group := _read_specialisation(reader)):
        skill = f"{skill} ({group.title()})"
    modifiers = read_test_options(reader, die, len(handles))
    return tuple(Attempt(handle, skill, modifiers) for handle in handles)


def _with_opponent(reader: Reader, tests: MakeTests) -> MakeTests:
    if not reader.keyword("vs"):
        return tests
    opponent, *others = read_attempts(reader, "def")
    if others or tests.attempts[1:]:
        raise Refusal("An Opposed Test is one against one.")
    if tests.attempts[0].who == opponent.who:
        raise Refusal("An Opposed Test needs two different combatants.")
    return tests.but(opponent=opponent)


def _reword(reader: Reader, tests: MakeTests) -> MakeTests:
    changes = _take_changes(reader)
    modifiers = reword_difficulty(reader, tests.attempts[0]).modifiers
    attempts = tuple(each.but(modifiers=modifiers) for each in tests.attempts)
    return _with_changes(reader, _with_opponent(reader, tests.but(attempts=attempts)), changes)


def take_helpers(reader: Reader) -> int:
    """Take `helpers=N` out of the line, wherever it stands. Without it there are 0."""
    said = [each for each in reader.tokens if each.key == "helpers" and each.value is not None]
    for token in said[:1]:
        reader.tokens.remove(token)
    return number_in(said[0].value or "", "The helpers", 0, 99) if said else 0


def make_test_verb(make_tests: type[MakeTests], *, with_helpers: bool = False) -> Verb:
    """Make a game's `test` verb, which gives that game's action."""

    @verb(
        "test WHO SKILL [DIFFICULTY] [CHANGE…] [DIE] [vs WHO SKILL [DIFFICULTY] [DIE]]",
        "A Test of a skill, a characteristic or a plain number. Penalties apply themselves."
        + (" helpers=N gives +10 each, up to the characteristic's bonus." if with_helpers else ""),
        "test anka dodge hard 43",
        "t anka ag 31 vs g1 ag",
        "t pcs t",
        "t anka ag sl+1 43",
        aliases=("t",),
        reword=_reword,
        short={"WHO tests|test …": "test WHO …", "party tests|test …": "test pcs …"},
    )
    def read(reader: Reader) -> MakeTests:
        helpers, changes = take_helpers(reader) if with_helpers else 0, _take_changes(reader)
        attempts = (each.but(helpers=helpers) for each in read_attempts(reader, "roll"))
        tests = _with_opponent(reader, make_tests(tuple(attempts)))
        return _with_changes(reader, tests, changes)

    return read
