"""Reading an attack, in either game."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from wfrp_tracker.language.vocabulary import Vocabulary
from wfrp_tracker.model.encounter import Changes
from wfrp_tracker.model.events import Terms
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import squash
from wfrp_tracker.rules.abilities.ability import AttackWord
from wfrp_tracker.rules.abilities.changes import AP, ATTACK, DEFENCE, SKILL
from wfrp_tracker.rules.abilities.numbers import numbers_for
from wfrp_tracker.rules.attack import DeclaredAttack
from wfrp_tracker.rules.verbs.changes import (
    read_for_one_line,
    refuse_a_modifier_as_a_die,
    refuse_a_near_change,
    replaced,
)
from wfrp_tracker.rules.verbs.tests import read_modifier, with_modifier
from wfrp_tracker.rules.verbs.values import read_location
from wfrp_tracker.rules.verbs.verb import Reader

SHORT_FORMS = {
    "WHO attacks|attack WHOM …": "attack WHOM by WHO …",
    "WHO charges|charge WHOM …": "attack WHOM by WHO charge …",
    "WHO shoots|shoot WHOM …": "attack WHOM by WHO with BOW …",
    "charge WHOM …": "attack WHOM charge …",
    "shoot WHOM …": "attack WHOM with BOW …",
    "hit WHOM": "attack WHOM",
}
_UNOPPOSED = {"unopposed", "noreact"}


@dataclass
class AttackReader:
    """A game's attack, its words, and the sides of each die that a line may name."""

    declare: type[DeclaredAttack]
    words: Mapping[str, AttackWord]
    dice: Mapping[str, int]
    bursts: bool = False

    def read(self, reader: Reader) -> DeclaredAttack:
        target = reader.who(then=self._vocabulary)
        asks = [t for t in reader.tokens[reader.at :] if t.is_plain and t.key == "ask"][-1:]
        for token in asks:
            reader.tokens.remove(token)
        attack = self.reword(reader, self.declare((reader.encounter.active or "",), target))
        if attack.attackers[1:]:
            reader.asks = bool(asks)
            if not asks and reader.encounter.combatants[target].side == "pc":
                reader.hints.append("A mob's dice are all rolled. Add “ask” for the player's own.")
            _share_out_dice(reader, attack.attackers)
        return attack

    def reword(self, reader: Reader, attack: DeclaredAttack) -> DeclaredAttack:
        """The words after the target. Each replaces any that the attack had to the same purpose."""
        attack = attack.but(attackers=_attackers_ahead(reader) or attack.attackers)
        if not attack.attackers[0]:
            raise Refusal("It is nobody's turn: say who attacks, with “by WHO”.")
        modifiers: Terms = ()
        changes: Changes = ()
        said: dict[str, str] = {}
        while True:
            if self._read_die(reader, attack):
                continue
            if change := read_for_one_line(reader):
                changes += change
            elif reworded := self._read_named(reader, attack, said):
                attack = reworded
            elif word := reader.match(self._vocabulary):
                attack = self._with_word(reader, attack, word, said)
            elif modifier := read_modifier(reader):
                modifiers = with_modifier(reader, modifiers, modifier)
            else:
                break
        if reader.next and reader.next.key.isalpha() and reader.next.value is None:
            reader.unknown("attack word", self.words)
        refuse_a_near_change(reader)
        if "def" in reader.dice and (idle := _UNOPPOSED & {*said.values()}):
            reader.contradiction(f"With “{idle.pop()}” there is no defence, so no die for one.")
        if any(what.startswith((AP, f"{SKILL}Dodge")) for what, _ in changes):
            reader.hints.append("Only defence±N goes to the defender: the rest is the attacker's.")
        return attack.but(
            modifiers=modifiers or attack.modifiers,
            changes=replaced(attack.changes, changes),
            opposed=attack.opposed or "def" in reader.dice,
        )

    @cached_property
    def _vocabulary(self) -> Vocabulary[str]:
        in_full = {each.in_full: word for word, each in self.words.items() if each.in_full}
        return Vocabulary({word: word for word in (*self.words, "by", "with")}, in_full)

    def _read_die(self, reader: Reader, attack: DeclaredAttack) -> bool:
        bare = "def" if "roll" in reader.dice else "roll"
        wants_more = bare == "roll" or len(reader.dice.get("def", ())) <= len(attack.also)
        refuse_a_modifier_as_a_die(reader, {"roll": ATTACK, "def": DEFENCE})
        if reader.named_die(self.dice) or (wants_more and reader.die(bare)):
            return True
        if (sl := reader.named_sl()) is not None:
            if not wants_more:
                reader.contradiction("Both dice are given already, so “sl=” is one too many.")
            reader.give(bare, sl)
        return sl is not None

    def _read_named(
        self, reader: Reader, attack: DeclaredAttack, said: dict[str, str]
    ) -> DeclaredAttack | None:
        for name in ("called", "at"):
            if (where := reader.named(name)) is not None:
                reader.just_one(said, name, f"{name}={read_location(where)}")
                return attack.but(**{name: read_location(where)})
        if (named := reader.named("target")) is not None:
            target = reader.about(named).who(explicit=True)
            reader.just_one(said, "target", f"target={target}")
            return attack.but(target=target)
        if self.bursts and (others := reader.named("also")) is not None:
            return attack.but(also=(*attack.also, *reader.about(others).whom(explicit=True)))
        if reader.keyword("by"):
            reader.just_one(said, "by", f"by {','.join(reader.whom(explicit=True))}")
            return attack
        if reader.keyword("with"):
            weapon = read_weapon_of(reader, attack.attackers[0])
            reader.just_one(said, "with", f"with {weapon}")
            return attack.but(weapon=weapon)
        return None

    def _with_word(
        self, reader: Reader, attack: DeclaredAttack, word: str, said: dict[str, str]
    ) -> DeclaredAttack:
        if word not in self.words:
            raise Refusal(f"Type “{word}” in full.")
        word, group = self.words[word].same_as or word, self.words[word].group
        reader.just_one(said, group or word, word)
        rivals = {other for other, each in self.words.items() if group and each.group == group}
        return attack.but(words=tuple(sorted({*attack.words} - rivals | {word})))


def read_weapon_of(reader: Reader, handle: str) -> str:
    """Fists, and a later word of a name, answer only in full, so that `f` is still a flail."""
    weapons = numbers_for(reader.encounter.combatants[handle], reader.encounter.defined).weapons
    own, fists = {each.name: each.name for each in reversed(weapons)}, reader.rules.fists
    bare = dict.fromkeys(("fists", "fist", "unarmed"), fists.name) if fists else {}
    reader.offer((word, "") for word in [*bare][:1])
    later = [(squash(word), name) for name in own for word in name.split()[1:]]
    counts = Counter(word for word, _ in later)
    whole = bare | {word: name for word, name in later if counts[word] == 1}
    taken = {word for word in whole if any(squash(name).startswith(word) for name in own)}
    return reader.choose("weapon", Vocabulary(own, {w: whole[w] for w in whole if w not in taken}))


def _attackers_ahead(reader: Reader) -> tuple[str, ...]:
    """Look ahead for `by WHO`, since `with WEAPON` may come before it."""
    start = reader.at
    attackers: tuple[str, ...] = ()
    for index, token in enumerate(reader.tokens):
        if index >= start and token.is_plain and token.key == "by":
            reader.at = index + 1
            attackers = reader.whom(explicit=True)
    reader.at = start
    return attackers


def _share_out_dice(reader: Reader, mob: tuple[str, ...]) -> None:
    """Each roll is its attacker's, even if one before it never gets to attack."""
    if reader.next and reader.next.key.isdigit():
        raise Refusal("A mob's dice go in lists, in the order named: roll=23,71 def=41,55")
    for name in ("roll", "def"):
        if len(reader.dice.get(name, ())) > len(mob):
            raise Refusal(f"That is more dice for “{name}” than the {len(mob)} who attack.")
    for handle, face in zip(mob, reader.dice.pop("roll", ()), strict=False):
        reader.dice[f"{handle}.roll"] = (face,)
