"""The verbs for what happens to a combatant in any game."""

import re

from wfrp_tracker.language.vocabulary import Vocabulary
from wfrp_tracker.language.words import number_in
from wfrp_tracker.model.events import StatusChanged
from wfrp_tracker.model.refusal import MAX_NUMBER, MAX_STACKS, Refusal
from wfrp_tracker.model.text import listed, quoted, squash
from wfrp_tracker.rules import engagement
from wfrp_tracker.rules.changes import must_hold
from wfrp_tracker.rules.registry import RULESETS
from wfrp_tracker.rules.scene import Scene
from wfrp_tracker.rules.verbs.fields import LOCATION_WORDS
from wfrp_tracker.rules.verbs.verb import Action, Reader, for_each, verb

_NO_ARMOUR = Vocabulary({"noarmour": True}, {"noarmor": True, "noap": True})
_INJURY_DICE = {"crit": 100}


@verb(
    "wounds WHO -N|+N",
    "Wounds lost or healed outright, with all that follows. The verb may be left out.",
    "g3 -6",
    "wounds anka +2",
)
def wounds(reader: Reader) -> Action:
    return read_wounds(reader, reader.whom())


def read_wounds(reader: Reader, handles: list[str]) -> Action:
    change = reader.take(r"([+-])([0-9]+)")
    if change is None:
        if reader.next and reader.next.key.isdigit():
            number = reader.next.text
            raise Refusal(f"Lost or healed? Type -{number} or +{number}.")
        reader.missing("-N for Wounds lost, or +N for Wounds healed")
    amount = number_in(change[2], "The number of Wounds", 1)
    while reader.named_die(_INJURY_DICE):
        continue
    act = reader.rules.play.heal if change[1] == "+" else reader.rules.play.wound
    return for_each(handles, lambda scene, handle: act(scene, handle, amount))


@verb("heal WHO N|full", "Heal Wounds, up to the full number.", "heal anka 3", "heal pcs full")
def _heal(reader: Reader) -> Action:
    handles = reader.whom()
    amount = MAX_NUMBER if reader.keyword("full") else reader.number("the number of Wounds", 1)
    return for_each(handles, lambda scene, handle: scene.rules.play.heal(scene, handle, amount))


@verb(
    "damage WHO N [LOCATION] [noarmour]",
    "Damage, less the Toughness Bonus and armour: on the body unless said.",
    "d g3 9",
    "damage anka 8 left arm",
    aliases=("d",),
)
def _damage(reader: Reader) -> Action:
    handles, amount = reader.whom(), reader.number("the Damage")
    location, armoured = None, True
    while True:
        if where := reader.match(LOCATION_WORDS):
            location = where
        elif reader.match(_NO_ARMOUR):
            armoured = False
        elif reader.next and reader.next.key.isalpha() and reader.next.value is None:
            reader.unknown("location", LOCATION_WORDS.labels)
        elif not reader.named_die(_INJURY_DICE):
            break
    damage = reader.rules.play.damage
    return for_each(handles, lambda s, who: damage(s, who, amount, location or "body", armoured))


@verb(
    "cond WHO CONDITION [N|-N|off]",
    "Gain or shed stacks of a Condition, with all that follows. The verb may be left out.",
    "g3 st2",
    "cond anka stunned -1",
    "c g1-3 prone",
    aliases=("c", "condition"),
)
def cond(reader: Reader) -> Action:
    return read_conditions(reader, reader.whom(then=reader.rules.condition_words))


def read_conditions(reader: Reader, handles: list[str]) -> Action:
    changes = [_read_condition(reader)]
    while reader.next:
        reader.take(",")
        changes.append(_read_condition(reader))

    def act(scene: Scene) -> None:
        for key, stacks in changes:
            if stacks < 0 and not any(key in scene[handle].conditions for handle in handles):
                must_hold(scene, handles[0], key)
            for handle in handles:
                _change_stacks(scene, handle, key, stacks)

    return act


def _read_condition(reader: Reader) -> tuple[str, int]:
    token = reader.next
    joined = token and token.is_plain and re.fullmatch(r"(-?)([^\W\d]+)([+-]?[0-9]+)?", token.key)
    if token and joined and (joined[1] or joined[3]):
        # `bl2` is two words, and `-bl` is `bl -1`.
        parts = (joined[2], joined[1] + (joined[3] or "1"))
        reader.tokens[reader.at : reader.at + 1] = [token._replace(text=p, key=p) for p in parts]
    key = reader.match(reader.rules.condition_words)
    if key is None:
        word = squash(reader.next.text) if reader.next else ""
        homes = [r.title for r in RULESETS.values() if r.condition_words.whole(word)]
        if reader.next and homes:
            raise Refusal(
                f"{quoted(reader.next.text)} is a Condition of the {listed(homes)} rules,"
                f" not of {reader.rules.title}."
            )
        reader.unknown("Condition", reader.rules.condition_words.labels)
    if reader.take("off"):
        return key, -MAX_STACKS
    number = reader.take(r"[+-]?[0-9]+")
    stacks = number_in(number[0], "The stacks", -MAX_STACKS, MAX_STACKS) if number else 1
    return key, stacks or -MAX_STACKS


def _change_stacks(scene: Scene, handle: str, key: str, stacks: int) -> None:
    condition, held = scene.rules.conditions[key], scene[handle].conditions.get(key, 0)
    if stacks < 0:
        scene.rules.play.shed_condition(scene, handle, key, -stacks)
    elif held + stacks > MAX_STACKS:
        raise Refusal(f"{MAX_STACKS} stacks is the limit, and {scene[handle].name} has {held}.")
    elif held == condition.most:
        scene.remark(handle, f"is already {condition.name}.")
    else:
        scene.rules.play.gain_condition(scene, handle, key, stacks)


@verb("engage WHO WHO", "Note that these are in melee with each other.", "engage anka g1,g2")
def _engage(reader: Reader) -> Action:
    ones = reader.whom()
    reader.keyword("with")
    others = reader.whom(explicit=True)
    if set(ones) & set(others):
        raise Refusal("Nobody can be Engaged with themselves.")

    def engage(scene: Scene, handle: str) -> None:
        for each in (scene[h] for h in (handle, *others)):
            if not engagement.can_be_engaged(each):
                raise Refusal(f"{each.name} is not fighting, and cannot be Engaged.")
        for other in others:
            engagement.engage(scene, handle, other)
        scene.remark(handle, f"is Engaged with {listed(scene[other].name for other in others)}.")

    return for_each(ones, engage)


@verb("disengage WHO", "Note that WHO is in melee no longer. No rule applies.", "disengage anka")
def _disengage(reader: Reader) -> Action:
    handles = reader.whom()
    if not any(reader.encounter.combatants[handle].engaged for handle in handles):
        raise Refusal(f"{reader.encounter.name_of(handles[0])} is not Engaged.")

    def disengage(scene: Scene, handle: str) -> None:
        engagement.disengage(scene, handle)
        scene.remark(handle, "is no longer Engaged.")

    return for_each(handles, disengage)


@verb(
    "reveal WHO",
    "A secret combatant appears on the players' screen. What it did in secret stays so.",
    "reveal g1",
)
def _reveal(reader: Reader) -> Action:
    named = reader.whom(anyone=True)
    handles = [handle for handle in named if reader.encounter.combatants[handle].secret]
    if not handles:
        raise Refusal(f"{reader.encounter.name_of(named[0])} is not secret.")

    def reveal(scene: Scene, handle: str) -> None:
        scene.change(handle, secret=False)
        scene.emit(StatusChanged(handle, "revealed"))

    return for_each(handles, reveal)


VERBS = [wounds, _heal, _damage, cond, _engage, _disengage, _reveal]
