"""Reading the words of a Test: its skill, its difficulty and its die."""

from collections.abc import Sequence

from wfrp_tracker.language.vocabulary import Vocabulary
from wfrp_tracker.language.words import number_in
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import Terms
from wfrp_tracker.model.refusal import MAX_DICE, Refusal
from wfrp_tracker.rules.d100 import DIFFICULTIES, Attempt, MakeTests
from wfrp_tracker.rules.rulebook import Rulebook
from wfrp_tracker.rules.verbs.verb import Reader, Verb, verb
from wfrp_tracker.rules.verbs.weapons import MELEE_GROUPS, RANGED_GROUPS

_DIFFICULTY_WORDS = Vocabulary({name: name for name in DIFFICULTIES})


def skill_words(rules: Rulebook, combatants: Sequence[Combatant]) -> Vocabulary[str]:
    own = {name: name for each in combatants for name in each.profile.skills}
    words = {each.name: key for key, each in rules.characteristics.items()}
    short = {key: key for key in rules.characteristics} | {"agi": "ag"}
    return Vocabulary(words | own | {name: name for name in rules.skills}, short)


def read_modifier(reader: Reader) -> tuple[str, int] | None:
    """A difficulty, `mod=+5`, or a signed number too large to be an SL."""
    if match := reader.take(r"[+-]0*[1-9][0-9]+"):
        return "GM", number_in(match[0], "A modifier", -999, 999)
    if (value := reader.named("mod")) is not None:
        return "GM", number_in(value, "A modifier", -999, 999)
    if name := reader.match(_DIFFICULTY_WORDS):
        return name.replace("-", " ").title(), DIFFICULTIES[name]
    return None


def with_modifier(modifiers: Terms, new: tuple[str, int]) -> Terms:
    """In one line, a later difficulty replaces an earlier one, and plain modifiers add up."""
    return (*(each for each in modifiers if "GM" in (each[0], new[0])), new)


def read_test_options(reader: Reader, die: str, most_dice: int = 1) -> Terms:
    """[DIFFICULTY] [DIE], in any order."""
    modifiers: Terms = ()
    while reader.next is None or reader.next.key != "vs":
        if modifier := read_modifier(reader):
            modifiers = with_modifier(modifiers, modifier)
        elif (called := reader.named_sl()) is not None:
            reader.give(die, called)
        elif not (reader.named_die({"roll": 100, "def": 100}) or reader.die(die)):
            break
    if len(reader.dice.get(die, ())) > most_dice:
        raise Refusal("That is more dice than there are Tests.")
    return modifiers


def _read_group(reader: Reader) -> str:
    """The kind of a skill that the combatant lacks: anything in brackets, or a well-known one."""
    if reader.next and reader.next.key.startswith("("):
        ends = (i for i, each in enumerate(reader.tokens) if i >= reader.at and ")" in each.key)
        return reader.rest(until=next(ends, reader.at) + 1).strip("()")
    known = reader.take("|".join(("magick", *MELEE_GROUPS, *RANGED_GROUPS)))
    return known[0] if known else ""


def reword_difficulty(reader: Reader, attempt: Attempt) -> Attempt:
    """A new difficulty replaces the old, however either was typed."""
    modifiers = read_test_options(reader, "roll", MAX_DICE)
    return attempt.but(modifiers=modifiers or attempt.modifiers)


def _read_side(reader: Reader, die: str) -> tuple[Attempt, ...]:
    everyone = skill_words(reader.rules, reader.encounter.in_order)
    handles = reader.whom(then=everyone, explicit=die == "def")
    own = skill_words(reader.rules, [reader.encounter.combatants[h] for h in handles])
    number = reader.take("[0-9]{1,3}")
    skill = number[0] if number else reader.choose("skill", own)
    if skill in reader.rules.skills and (group := _read_group(reader)):
        skill = f"{skill} ({group.title()})"
    modifiers = read_test_options(reader, die, len(handles))
    return tuple(Attempt(handle, skill, modifiers) for handle in handles)


def _with_opponent(reader: Reader, tests: MakeTests) -> MakeTests:
    if not reader.keyword("vs"):
        return tests
    opponent, *others = _read_side(reader, "def")
    if others or tests.attempts[1:]:
        raise Refusal("An Opposed Test is one against one.")
    if tests.attempts[0].who == opponent.who:
        raise Refusal("An Opposed Test needs two different combatants.")
    return tests.but(opponent=opponent)


def _reword(reader: Reader, tests: MakeTests) -> MakeTests:
    modifiers = reword_difficulty(reader, tests.attempts[0]).modifiers
    attempts = tuple(each.but(modifiers=modifiers) for each in tests.attempts)
    return _with_opponent(reader, tests.but(attempts=attempts))


def the_test_verb(make_tests: type[MakeTests]) -> Verb:
    @verb(
        "test WHO SKILL [DIFFICULTY] [DIE] [vs WHO SKILL [DIFFICULTY] [DIE]]",
        "A Test of a skill, a characteristic or a plain number. Penalties apply themselves.",
        "test anka dodge hard 43",
        "t anka ag 31 vs g1 ag",
        "t pcs t",
        aliases=("t",),
        reword=_reword,
    )
    def read(reader: Reader) -> MakeTests:
        return _with_opponent(reader, make_tests(_read_side(reader, "roll")))

    return read
