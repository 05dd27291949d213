"""The verbs for what happens to a combatant in any game."""

import re

from wfrp_tracker.commands.parsing.verb import Reader, verb
from wfrp_tracker.commands.readers.attack_line import read_weapon_of
from wfrp_tracker.engine.action import Action
from wfrp_tracker.engine.combat.hands import Wield
from wfrp_tracker.engine.encounter.combatant_actions import (
    ChangeConditions,
    ChangeWounds,
    Damage,
    Disengage,
    Engage,
    Reveal,
)
from wfrp_tracker.engine.notation.values import LOCATION_WORDS
from wfrp_tracker.model.refusal import MAX_NUMBER, MAX_STACKS, Refusal
from wfrp_tracker.model.text import in_quotes, listed, squash
from wfrp_tracker.model.vocabulary import Vocabulary, number_in

_NO_ARMOUR = Vocabulary({"noarmour": True}, {"noarmor": True, "noap": True})
_INJURY_DICE = {"crit": 100}


def _reword_wounds(reader: Reader, old: ChangeWounds) -> ChangeWounds:
    return read_wounds(reader, old.who)


@verb(
    "wounds WHO -N|+N",
    "Wounds lost or healed outright, with all that follows. The verb may be left out.",
    "g3 -6",
    "wounds anka +2",
    reword=_reword_wounds,
    short={"WHO takes|take|loses|lose N wounds|wound": "wounds WHO -N"},
)
def wounds(reader: Reader) -> Action:
    return read_wounds(reader, reader.whom())


def read_wounds(reader: Reader, handles: tuple[str, ...]) -> ChangeWounds:
    """Take `-N` or `+N`, and any die for a Critical Wound."""
    change = reader.take(r"([+-])([0-9]+)")
    if change is None:
        if reader.next and reader.next.key.isdigit():
            number = reader.next.text
            raise Refusal(
                f"Lost or healed? Type -{number} or +{number}. For Damage, less TB and AP:"
                f" takes {number} damage"
            )
        reader.missing("-N for Wounds lost, or +N for Wounds healed")
    amount = number_in(change[2], "The number of Wounds", 1)
    while reader.named_die(_INJURY_DICE):
        continue
    return ChangeWounds(handles, amount if change[1] == "+" else -amount)


def _read_healing(reader: Reader, heal: ChangeWounds) -> ChangeWounds:
    full = reader.keyword("full")
    return heal.but(by=MAX_NUMBER if full else reader.number("the number of Wounds", 1))


@verb(
    "heal WHO N|full",
    "Heal Wounds, up to the full number.",
    "heal anka 3",
    "heal pcs full",
    reword=_read_healing,
    short={"WHO heals|heal N": "heal WHO N", "WHO heals|heal N wounds|wound": "heal WHO N"},
)
def _heal(reader: Reader) -> Action:
    return _read_healing(reader, ChangeWounds(reader.whom(), 0))


def _reword_damage(reader: Reader, damage: Damage) -> Damage:
    if reader.next and reader.next.key.isdigit():
        damage = damage.but(amount=reader.number("the Damage"))
    return _with_damage_words(reader, damage)


def _with_damage_words(reader: Reader, damage: Damage) -> Damage:
    said: dict[str, str] = {}
    while True:
        if where := reader.match(LOCATION_WORDS):
            reader.must_agree(said, "location", where)
            damage = damage.but(location=where)
        elif reader.match(_NO_ARMOUR):
            damage = damage.but(armoured=False)
        elif reader.next and reader.next.key.isalpha() and reader.next.value is None:
            reader.unknown("location", LOCATION_WORDS.labels)
        elif not reader.named_die(_INJURY_DICE):
            return damage


@verb(
    "damage WHO N [LOCATION] [noarmour]",
    "Damage, less the Toughness Bonus and armour: on the body unless said.",
    "d g3 9",
    "damage anka 8 left arm",
    aliases=("d",),
    reword=_reword_damage,
    short={
        "WHO takes|take N damage": "damage WHO N",
        "N damage to WHO": "damage WHO N",
        "hit WHO for N": "damage WHO N",
        "WHO hits WHOM for N": "damage WHOM N",
    },
)
def _damage(reader: Reader) -> Action:
    return _with_damage_words(reader, Damage(reader.whom(), reader.number("the Damage")))


@verb(
    "cond WHO CONDITION [N|-N|off]",
    "Gain or shed stacks of a Condition, with all that follows. The verb may be left out.",
    "g3 st2",
    "cond anka stunned -1",
    "c g1-3 prone",
    aliases=("c", "condition"),
    reword=lambda reader, old: read_conditions(reader, old.who),
    short={
        "WHO is|are CONDITION": "cond WHO CONDITION",
        "WHO is|are CONDITION N": "cond WHO CONDITION N",
        "WHO stops|stop CONDITION": "cond WHO CONDITION off",
        "CONDITION WHO": "cond WHO CONDITION",
        "WHO gets|get|gains|gain N CONDITION": "cond WHO CONDITION N",
        "WHO not CONDITION": "cond WHO CONDITION off",
        "remove WHO CONDITION": "cond WHO CONDITION off",
        "remove CONDITION from WHO": "cond WHO CONDITION off",
    },
)
def cond(reader: Reader) -> Action:
    return read_conditions(reader, reader.whom(then=reader.rules.condition_words))


def read_conditions(reader: Reader, handles: tuple[str, ...]) -> Action:
    """Take the rest of the line as Conditions to gain or shed."""
    changes = [_read_condition(reader)]
    while reader.next:
        reader.take(",")
        changes.append(_read_condition(reader))
    return ChangeConditions(handles, tuple(changes))


def _read_condition(reader: Reader) -> tuple[str, int]:
    """Take a Condition, and give its key and the change in its stacks."""
    token = reader.next
    joined = token and token.is_bare and re.fullmatch(r"(-?)([^\W\d]+)([+-]?[0-9]+)?", token.key)
    if token and joined and (joined[1] or joined[3]):
        # `bl2` is two words, and `-bl` is `bl -1`.
        parts = (joined[2], joined[1] + (joined[3] or "1"))
        reader.tokens[reader.at : reader.at + 1] = [token._replace(text=p, key=p) for p in parts]
    key = reader.match(reader.rules.condition_words)
    if key is None:
        word = squash(reader.next.text) if reader.next else ""
        rulesets = reader.grammar.rulesets.values()
        homes = [each.title for each in rulesets if each.condition_words.whole(word)]
        if reader.next and homes:
            raise Refusal(
                f"{in_quotes(reader.next.text)} is a Condition of the {listed(homes)} rules,"
                f" not of {reader.rules.title}."
            )
        reader.unknown("Condition", reader.rules.condition_words.labels)
    if reader.take("off"):
        return key, -MAX_STACKS
    number = reader.take(r"[+-]?[0-9]+")
    stacks = number_in(number[0], "The stacks", -MAX_STACKS, MAX_STACKS) if number else 1
    return key, stacks or -MAX_STACKS


@verb(
    "wield WHO WEAPON [and WEAPON]",
    "Say what is in hand. An attack takes that, unless it says “with”.",
    "wield anka axe",
)
def _wield(reader: Reader) -> Action:
    handles = reader.whom_or_active()
    weapons = [read_weapon_of(reader, handles[0])]
    if reader.keyword("and", ",") or reader.next:
        weapons.append(read_weapon_of(reader, handles[0]))
    return Wield(handles, tuple(weapons))


@verb("engage WHO WHO", "Note that these are in melee with each other.", "engage anka g1,g2")
def _engage(reader: Reader) -> Action:
    ones = reader.whom()
    reader.keyword("with")
    return Engage(ones, reader.whom(explicit=True))


@verb("disengage WHO", "Note that WHO is in melee no longer. No rule applies.", "disengage anka")
def _disengage(reader: Reader) -> Action:
    handles = reader.whom()
    if not any(reader.encounter.combatants[handle].engaged for handle in handles):
        raise Refusal(f"{reader.encounter.name_of(handles[0])} is not Engaged.")
    return Disengage(handles)


@verb(
    "reveal WHO",
    "One who is secret, due or just added appears on the players' screen. What it did in secret"
    " stays so.",
    "reveal g1",
)
def _reveal(reader: Reader) -> Action:
    named = reader.whom(anyone=True)
    everyone, now = reader.encounter.combatants, reader.encounter.round
    # One who has only just been added is not on the players' screen yet.
    handles = tuple(h for h in named if everyone[h].unseen or 0 < everyone[h].arrived == now)
    if not handles:
        raise Refusal(f"{reader.encounter.name_of(named[0])} is not secret.")
    return Reveal(handles)


VERBS = [wounds, _heal, _damage, cond, _wield, _engage, _disengage, _reveal]
