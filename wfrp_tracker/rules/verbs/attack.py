"""Reading an attack, in either game."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from wfrp_tracker.language.vocabulary import Vocabulary
from wfrp_tracker.language.words import Words
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import Terms
from wfrp_tracker.model.profile import Location, Weapon
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.rules.attack import AttackWord, DeclaredAttack
from wfrp_tracker.rules.verbs.fields import LOCATION_WORDS
from wfrp_tracker.rules.verbs.tests import read_modifier, with_modifier
from wfrp_tracker.rules.verbs.verb import Reader


class AttackReader(NamedTuple):
    """A game's attack, its words, and the sides of each die that a line may name."""

    declare: type[DeclaredAttack]
    words: Mapping[str, AttackWord]
    dice: Mapping[str, int]
    weapons_of: Callable[[Combatant], Sequence[Weapon]]
    bursts: bool = False

    def read(self, reader: Reader) -> DeclaredAttack:
        target = reader.who(then=self._vocabulary())
        return self.reword(reader, self.declare(reader.encounter.active or "", target))

    def reword(self, reader: Reader, attack: DeclaredAttack) -> DeclaredAttack:
        """The words after the target. Any difficulty among them replaces the one that it had."""
        attack = attack.but(attacker=_attacker_ahead(reader) or attack.attacker)
        if not attack.attacker:
            raise Refusal("It is nobody's turn: say who attacks, with “by WHO”.")
        vocabulary = self._vocabulary()
        modifiers: Terms = ()
        while True:
            if self._read_die(reader, attack):
                continue
            if reworded := self._read_named(reader, attack):
                attack = reworded
            elif word := reader.match(vocabulary):
                attack = self._with_word(attack, word)
            elif modifier := read_modifier(reader):
                modifiers = with_modifier(modifiers, modifier)
            elif reader.next and reader.next.key.isalpha() and reader.next.value is None:
                reader.unknown("attack word", self.words)
            else:
                opposed = attack.opposed or "def" in reader.dice
                return attack.but(modifiers=modifiers or attack.modifiers, opposed=opposed)

    def _vocabulary(self) -> Vocabulary[str]:
        in_full = {each.in_full: word for word, each in self.words.items() if each.in_full}
        return Vocabulary({word: word for word in (*self.words, "by", "with")}, in_full)

    def _read_die(self, reader: Reader, attack: DeclaredAttack) -> bool:
        bare = "def" if "roll" in reader.dice else "roll"
        wants_more = bare == "roll" or len(reader.dice.get("def", ())) <= len(attack.also)
        if reader.named_die(self.dice) or (wants_more and reader.die(bare)):
            return True
        if (sl := reader.named_sl()) is not None:
            reader.give(bare, sl)
        return sl is not None

    def _read_named(self, reader: Reader, attack: DeclaredAttack) -> DeclaredAttack | None:
        if (where := reader.named("called")) is not None:
            return attack.but(called=_location(where))
        if (where := reader.named("at")) is not None:
            return attack.but(at=_location(where))
        if (target := reader.named("target")) is not None:
            return attack.but(target=reader.about(target).who(explicit=True))
        if self.bursts and (others := reader.named("also")) is not None:
            return attack.but(also=(*attack.also, *reader.about(others).whom(explicit=True)))
        if reader.keyword("by"):
            reader.who(explicit=True)
            return attack
        if reader.keyword("with"):
            weapons = self.weapons_of(reader.encounter.combatants[attack.attacker])
            by_name = Vocabulary({each.name: each.name for each in reversed(weapons)})
            return attack.but(weapon=reader.choose("weapon", by_name))
        return None

    def _with_word(self, attack: DeclaredAttack, word: str) -> DeclaredAttack:
        if word not in self.words:
            raise Refusal(f"Type “{word}” in full.")
        group = self.words[word].group
        rivals = {other for other, each in self.words.items() if group and each.group == group}
        return attack.but(words=tuple(sorted({*attack.words} - rivals | {word})))


def _attacker_ahead(reader: Reader) -> str:
    """Look ahead for `by WHO`, since `with WEAPON` may come before it."""
    start, attacker = reader.at, ""
    for index, token in enumerate(reader.tokens):
        if index >= start and token.is_plain and token.key == "by":
            reader.at = index + 1
            attacker = reader.who(explicit=True)
    reader.at = start
    return attacker


def _location(text: str) -> Location:
    words = Words(text)
    location = words.choose("location", LOCATION_WORDS)
    words.end()
    return location
