"""Reading an attack, in either game."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from wfrp_tracker.commands.parsing.verb import Reader
from wfrp_tracker.commands.readers.actors import actors_ahead
from wfrp_tracker.commands.readers.line_changes import (
    read_change_for_one_line,
    refuse_a_modifier_as_a_die,
    refuse_a_near_change,
    with_changes_replaced,
)
from wfrp_tracker.commands.readers.places import read_spared
from wfrp_tracker.commands.readers.tests import read_modifier, with_modifier
from wfrp_tracker.engine.abilities.ability import AttackWord
from wfrp_tracker.engine.abilities.stat_changes import AP, ATTACK, DEFENCE, SKILL
from wfrp_tracker.engine.abilities.stats import stats_for
from wfrp_tracker.engine.combat.attacking import DeclaredAttack
from wfrp_tracker.engine.notation.values import by_later_words, one_of, read_location
from wfrp_tracker.model.events import Terms
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.spell import Changes
from wfrp_tracker.model.text import squash
from wfrp_tracker.model.vocabulary import Vocabulary, number_in

SHORT_FORMS = {
    "WHO attacks|attack WHOM …": "attack WHOM by WHO …",
    "WHO charges|charge WHOM …": "attack WHOM by WHO charge …",
    "WHO shoots|shoot WHOM …": "attack WHOM by WHO with BOW …",
    "charge WHOM …": "attack WHOM charge …",
    "shoot WHOM …": "attack WHOM with BOW …",
    "hit WHOM": "attack WHOM",
}
_BY_OR_WITH = Vocabulary({"by": "by", "with": "with"})
_UNOPPOSED = {"unopposed", "noreact"}


@dataclass(eq=False, repr=False)
class AttackReader:
    """Reads a game's `attack` lines."""

    declare: type[DeclaredAttack]  # The game's action.
    words: Mapping[str, AttackWord]
    dice: Mapping[str, int]  # The sides of each die that a line may name.
    areas: bool = False  # Whether a line may name several targets.

    def read(self, reader: Reader) -> DeclaredAttack:
        """Read all that follows the verb."""
        # `attack storm` is at the Stormvermin, if there is one, and not in a storm.
        then = _BY_OR_WITH if reader.could_start_a_name() else self._vocabulary
        target, *also = reader.whom(then=then) if self.areas else [reader.who(then=then)]
        spread = reader.take_out(lambda token: token.is_bare and token.key == "spread")
        attack = self.reword(
            reader, self.declare((reader.encounter.active or "",), target, also=tuple(also))
        )
        if attack.attackers[1:]:
            _share_out_dice(reader, attack.attackers)
        return attack.but(spread=bool(spread))

    def reword(self, reader: Reader, attack: DeclaredAttack) -> DeclaredAttack:
        """Read the words after the target. Each replaces any old one to the same purpose."""
        attack = attack.but(attackers=actors_ahead(reader) or attack.attackers)
        if not attack.attackers[0]:
            raise Refusal("It is nobody's turn: say who attacks, with “by WHO”.")
        modifiers: Terms = ()
        changes: Changes = ()
        said: dict[str, str] = {}
        while True:
            if self._read_die(reader, attack):
                continue
            if change := read_change_for_one_line(reader):
                changes += change
            elif reworded := self._read_named(reader, attack, said):
                attack = reworded
            elif word := self._read_valued(reader) or reader.match(self._vocabulary):
                attack = self._with_word(reader, attack, word, said)
            elif modifier := read_modifier(reader):
                modifiers = with_modifier(reader, modifiers, modifier)
            else:
                break
        if reader.next and reader.next.key.isalpha() and reader.next.value is None:
            reader.unknown("attack word", self.words)
        refuse_a_near_change(reader)
        if "def" in reader.dice and (idle := _UNOPPOSED & {*said.values()}):
            raise Refusal(f"With “{idle.pop()}” there is no defence, so no die for one.")
        if any(what.startswith((AP, f"{SKILL}Dodge")) for what, _ in changes):
            reader.hints.append("Only defence±N goes to the defender: the rest is the attacker's.")
        return attack.but(
            modifiers=modifiers or attack.modifiers,
            changes=with_changes_replaced(attack.changes, changes),
            opposed=attack.opposed or "def" in reader.dice,
        )

    @cached_property
    def _vocabulary(self) -> Vocabulary[str]:
        in_full = {each.in_full: word for word, each in self.words.items() if each.in_full}
        words = (word for word in self.words if "=" not in word)
        return Vocabulary({word: word for word in (*words, "by", "with")}, in_full)

    def _read_valued(self, reader: Reader) -> str:
        """Take a word with a value, such as `cover=soft`. A number gives the band it is in."""
        reader.suggest((word, each.about) for word, each in self.words.items())
        token = reader.next
        if token is None or token.value is None:
            return ""
        start = f"{token.key}="
        values = [word.removeprefix(start) for word in self.words if word.startswith(start)]
        if not values:
            return ""
        reader.at += 1
        if not values[0].isdigit():
            return start + one_of(token.value, token.key.title(), values)
        number = number_in(token.value, f"A {token.key}", int(values[0]))
        return start + [each for each in values if int(each) <= number][-1]

    def _read_die(self, reader: Reader, attack: DeclaredAttack) -> bool:
        """Take a die, if one is next. Of bare dice, the attacker's comes first."""
        bare = "def" if "roll" in reader.dice else "roll"
        wants_more = bare == "roll" or len(reader.dice.get("def", ())) <= len(attack.also)
        refuse_a_modifier_as_a_die(reader, {"roll": ATTACK, "def": DEFENCE})
        if reader.named_die(self.dice) or (wants_more and reader.die(bare)):
            return True
        if (sl := reader.named_sl()) is not None:
            if not wants_more:
                raise Refusal("Both dice are given already, so “sl=” is one too many.")
            reader.give_die(bare, sl)
        return sl is not None

    def _read_named(
        self, reader: Reader, attack: DeclaredAttack, said: dict[str, str]
    ) -> DeclaredAttack | None:
        """Take `by`, `with` or a name with a value, such as `also=`, and change the attack so."""
        for name in ("called", "at"):
            if (where := reader.named(name)) is not None:
                reader.must_agree(said, name, f"{name}={read_location(where)}")
                return attack.but(**{name: read_location(where)})
        if (named := reader.named("target")) is not None:
            target = reader.reader_of_value(named).who(explicit=True)
            reader.must_agree(said, "target", f"target={target}")
            return attack.but(target=target)
        if (others := reader.named("also")) is not None:
            return attack.but(
                also=(*attack.also, *reader.reader_of_value(others).whom(explicit=True))
            )
        if (spared := reader.named("except")) is not None:
            return attack.but(spared=(*attack.spared, *read_spared(reader, spared)))
        if reader.keyword("by"):
            reader.must_agree(said, "by", f"by {','.join(reader.whom(explicit=True))}")
            return attack
        if reader.keyword("with"):
            weapon = read_weapon_of(reader, attack.attackers[0])
            reader.must_agree(said, "with", f"with {weapon}")
            return attack.but(weapon=weapon)
        return None

    def _with_word(
        self, reader: Reader, attack: DeclaredAttack, word: str, said: dict[str, str]
    ) -> DeclaredAttack:
        if word not in self.words:
            raise Refusal(f"Type “{word}” in full.")
        word, group = self.words[word].same_as or word, self.words[word].group
        reader.must_agree(said, group or word, word)
        rivals = {other for other, each in self.words.items() if group and each.group == group}
        return attack.but(words=tuple(sorted({*attack.words} - rivals | {word})))


def read_weapon_of(reader: Reader, handle: str) -> str:
    """Take the name of one of the combatant's weapons, or its start.

    Fists, special attacks and a name's later words answer only in full, so `f` is a flail.
    """
    combatant, fists = reader.encounter.combatants[handle], reader.rules.fists
    stats = stats_for(combatant, reader.encounter.defined, reader.rules.abilities)
    names = [*(each.name for each in stats.weapons), *combatant.weapons_lost]
    own = {name: name for name in reversed(names)}
    bare = dict.fromkeys(("fists", "fist", "unarmed"), fists.name)
    special = {
        squash(w): each.name
        for each in stats.special_attacks
        for w in (each.name, each.name.split()[0])
    }
    reader.suggest(
        (word.lower(), "") for word in dict.fromkeys([*bare.values(), *special.values()])
    )
    whole = bare | special | by_later_words(own)
    taken = {word for word in whole if any(squash(name).startswith(word) for name in own)}
    return reader.choose("weapon", Vocabulary(own, {w: whole[w] for w in whole if w not in taken}))


def _share_out_dice(reader: Reader, mob: tuple[str, ...]) -> None:
    """Give each of a mob its own roll, which stays so even if one before it never attacks."""
    if reader.next and reader.next.key.isdigit():
        raise Refusal("A mob's dice go in lists, in the order named: roll=23,71 def=41,55")
    for name in ("roll", "def"):
        if len(reader.dice.get(name, ())) > len(mob):
            raise Refusal(f"That is more dice for “{name}” than the {len(mob)} who attack.")
    for handle, face in zip(mob, reader.dice.pop("roll", ()), strict=False):
        reader.dice[f"{handle}.roll"] = (face,)
