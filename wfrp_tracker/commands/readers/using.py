"""`use`, and an ability's name as a verb, in either game."""

from collections.abc import Sequence
from contextlib import suppress

from wfrp_tracker.commands.parsing.verb import Reader, Verb, verb
from wfrp_tracker.commands.readers.tests import read_test_options
from wfrp_tracker.engine.abilities.ability import Ability, tagged
from wfrp_tracker.engine.abilities.kinds import Usable, WeaponTrait
from wfrp_tracker.engine.abilities.stats import stats_for
from wfrp_tracker.engine.abilities.triggers import UseAbility
from wfrp_tracker.engine.action import Action
from wfrp_tracker.model.events import Terms
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import listed, squash
from wfrp_tracker.model.vocabulary import Vocabulary


def read_difficulty_and_dice(reader: Reader, old: Terms = (), own: int = 1) -> Terms:
    """Take [DIFFICULTY] [DIE [DIE]] [NAME=DIE…], and give the modifiers, or else the `old`.

    The user makes `own` Tests. If that is one, a second die is the opponent's.
    """
    modifiers = read_test_options(reader, "roll", max(2, own))
    while reader.named_die({"dmg": 10, "crit": 100}):
        modifiers += read_test_options(reader, "roll", max(2, own))
    if own == 1 and (rolls := reader.dice.get("roll", ()))[1:]:
        if "def" in reader.dice:
            raise Refusal("The die “def” is given twice: give it once.")
        reader.dice |= {"roll": rolls[:1], "def": rolls[1:]}
    return modifiers or old


def read_way(reader: Reader, ability: type[Usable]) -> str:
    """Take the word for one of the ability's ways of being used, if one is next."""
    return (reader.keyword(*ability.ways) or "") if ability.ways else ""


class UseReader:
    """Reads a game's `use` lines into the action that it will `declare`."""

    def __init__(self, declare: type[UseAbility], known: Sequence[type[Ability]]) -> None:
        self._declare = declare
        self._usable = {each.name: each for each in known if issubclass(each, Usable)}
        self._usable_words = Vocabulary(self._usable)
        self._every = Vocabulary({each.name: each for each in known if each.kind != "stance"})

    def verb(self, *examples: str) -> Verb:
        names = listed(sorted(self._usable), "or", 99)
        declared = verb(
            "use WHO ABILITY [on WHO] [DIE [DIE]]",
            f"Use an ability that is an action: {names}. Its name works as a verb too.",
            *examples,
            reword=self._reword,
        )
        return declared(self._read)._replace(reads_other_wording=self._as_a_verb)

    def _reword(self, reader: Reader, action: UseAbility) -> Action:
        own = self._usable[action.ability].tests_of_its_own
        return action.but(modifiers=read_difficulty_and_dice(reader, action.modifiers, own))

    def _ability(self, reader: Reader, handle: str) -> type[Usable]:
        """Take the name of a usable ability. Its start will do, for one that the combatant has."""
        abilities = stats_for(
            reader.encounter.combatants[handle], reader.encounter.defined, reader.rules.abilities
        ).abilities
        own = {each.name: type(each) for each in tagged(abilities, Usable)}
        if not any(self._every.whole(key) for _, key in reader.phrases()):
            if not own and reader.next is None:
                name = reader.encounter.name_of(handle)
                raise Refusal(f"{name} has no ability that is an action.")
            return reader.choose("ability", Vocabulary(own or self._usable))
        named = reader.choose("ability", self._every)
        if issubclass(named, WeaponTrait):
            word_for = reader.encounter.word_for
            on = ",".join(map(word_for, reader.whom())) if reader.keyword("on", "at") else ""
            line = f"attack {on or 'WHO'} by {word_for(handle)} with {named.name.lower()}"
            raise Refusal(f"{named.name} is a weapon: {line}", offer=line if on else "")
        if named.name not in self._usable:
            raise Refusal(f"{named.name} is no action. {named.about}")
        return self._usable[named.name]

    def _read(self, reader: Reader) -> Action:
        selected = reader.selected
        reader.prefer_the_active()
        who = reader.who(then=self._usable_words)
        ability, targets = self._ability(reader, who), tuple[str, ...]()
        way = read_way(reader, ability)
        if reader.keyword("on", "at"):
            targets = reader.whom(explicit=True)
        elif ability.used_on == "one" and selected not in ("", who):
            targets = (selected,)
        if ability.used_on == "one" and not targets:
            reader.missing("on WHO")
        if ability.used_on == "self" and targets:
            raise Refusal(f"{ability.name} is used on nobody else.")
        if ability.used_on == "one" and len(targets) > 1:
            raise Refusal(f"{ability.name} is used on one foe.")
        modifiers = read_difficulty_and_dice(reader, own=ability.tests_of_its_own)
        return self._declare(who, ability.name, targets, way, modifiers)

    def _as_a_verb(self, reader: Reader) -> str:
        """The `use` line for a line that has an ability's name for its verb; else empty.

        Such are `frenzy ulf 27`, `ulf frenzy`, `feint g1 by orla` and `feint orla on g1`.
        """
        if not reader.tokens or reader.grammar.verb_words(reader.rules).whole(reader.tokens[0].key):
            return ""
        reader.at, who, word_for = 0, "", reader.encounter.word_for
        if not (ability := self._take_usable(reader)):
            with suppress(Refusal):
                who = ",".join(map(word_for, reader.find()))
            if not (who and (ability := self._take_usable(reader))):
                return ""
        named, on = ",".join(map(word_for, reader.find())), ""
        is_the_target = ability.used_on == "one" and not (reader.next and reader.next.key == "on")
        if named and (who or is_the_target):
            on = f"on {named}"
            who = who or (word_for(reader.who(explicit=True)) if reader.keyword("by") else "")
        else:
            who = who or named
        rest = reader.line[reader.next.start :] if reader.next else ""
        return " ".join(filter(None, ("use", who, squash(ability.name), on, rest.strip())))

    def _take_usable(self, reader: Reader) -> type[Usable] | None:
        """Take the whole name of a usable ability, if one is next."""
        for count, key in reader.phrases():
            if ability := self._usable_words.whole(key):
                reader.at += count
                return ability
        return None
