"""What the attacks of both games share: the line that asks for one, and where a blow lands."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple

from wfrp_tracker.language.tokens import quote
from wfrp_tracker.language.vocabulary import Vocabulary
from wfrp_tracker.language.words import Words
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import Terms
from wfrp_tracker.model.profile import LOCATIONS, Location, Weapon
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import signed
from wfrp_tracker.rules.d100 import DIFFICULTIES
from wfrp_tracker.rules.ruleset import Pick
from wfrp_tracker.rules.scene import Scene
from wfrp_tracker.rules.verbs.fields import LOCATION_WORDS
from wfrp_tracker.rules.verbs.tests import read_modifier, with_modifier
from wfrp_tracker.rules.verbs.verb import Reader
from wfrp_tracker.rules.verbs.weapons import sounds_ranged, write_weapon

UNARMED = Weapon("bare hands")
LocationTable = Sequence[tuple[int, Location]]
"""The highest roll for each location, rising."""


class Attack(NamedTuple):
    attacker: str
    target: str
    weapon: Weapon
    words: frozenset[str] = frozenset()
    modifiers: Terms = ()
    called: Location | None = None
    at: Location | None = None
    also: tuple[str, ...] = ()


class AttackWord(NamedTuple):
    """Of the words in one `group`, only the last counts. `only` is `melee` or `ranged`."""

    about: str
    group: str = ""
    only: str = ""
    in_full: str = ""


def range_words(ranges: Mapping[str, int]) -> dict[str, AttackWord]:
    return {
        word: AttackWord(f"{signed(points)} at this range", "range", "ranged")
        for word, points in ranges.items()
    }


def location_at(table: LocationTable, roll: int) -> Location:
    return next(location for highest, location in table if roll <= highest)


def read_attack(
    reader: Reader,
    known: Mapping[str, AttackWord],
    dice: Mapping[str, int],
    weapons_of: Callable[[Combatant], Sequence[Weapon]],
    *,
    bursts: bool = False,
) -> Attack:
    in_full = {each.in_full: word for word, each in known.items() if each.in_full}
    vocabulary = Vocabulary({word: word for word in (*known, "by", "with")}, in_full)
    attack = Attack(reader.encounter.active or "", reader.who(then=vocabulary), UNARMED)
    attack = attack._replace(attacker=_attacker_ahead(reader) or attack.attacker)
    if not attack.attacker:
        raise Refusal("It is nobody's turn: say who attacks, with “by WHO”.")
    weapons = weapons_of(reader.encounter.combatants[attack.attacker])
    attack = attack._replace(weapon=weapons[0] if weapons else UNARMED)
    while True:
        bare = "def" if "roll" in reader.dice else "roll"
        wants_more = bare == "roll" or len(reader.dice.get("def", ())) <= len(attack.also)
        if reader.named_die(dice) or (wants_more and reader.die(bare)):
            continue
        if (sl := reader.named_sl()) is not None:
            reader.give(bare, sl)
        elif (where := reader.named("called")) is not None:
            attack = attack._replace(called=_location(where))
        elif (where := reader.named("at")) is not None:
            attack = attack._replace(at=_location(where))
        elif bursts and (others := reader.named("also")) is not None:
            attack = attack._replace(also=(*attack.also, *reader.about(others).whom(explicit=True)))
        elif reader.keyword("by"):
            reader.who(explicit=True)
        elif reader.keyword("with"):
            by_name = Vocabulary({each.name: each for each in reversed(weapons)})
            attack = attack._replace(weapon=reader.choose("weapon", by_name))
        elif (word := reader.match(vocabulary) or "") in known:
            rivals = {
                w for w, each in known.items() if each.group and each.group == known[word].group
            }
            attack = attack._replace(words=attack.words - rivals | {word})
        elif word:
            raise Refusal(f"Type “{word}” in full.")
        elif modifier := read_modifier(reader):
            attack = attack._replace(modifiers=with_modifier(attack.modifiers, modifier))
        elif reader.next and reader.next.key.isalpha() and reader.next.value is None:
            reader.unknown("attack word", known)
        else:
            break
    kind = "ranged" if attack.weapon.ranged else "melee"
    for word in sorted(attack.words):
        if known[word].only not in ("", kind):
            name = attack.weapon.name
            who = reader.encounter.word_for(attack.attacker)
            cure = f"set {who} weapon={write_weapon(attack.weapon.but(ranged=True))}"
            cause = f"“{word}” is for {known[word].only} attacks, and {name} is {kind}."
            raise Refusal(cause, first=cure * (kind == "melee" and sounds_ranged(attack.weapon)))
    return attack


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


def check_parties(scene: Scene, attack: Attack) -> None:
    attacker = scene[attack.attacker]
    for each in (attacker, *(scene[handle] for handle in (attack.target, *attack.also))):
        if each.status != "in":
            state = "is dead" if each.status == "dead" else "has left the fight"
            raise Refusal(
                f"{each.name} {state}.", first=f"back {scene.encounter.word_for(each.handle)}"
            )
    if attack.attacker in (attack.target, *attack.also):
        raise Refusal(f"{attacker.name} is the attacker: name someone else as the target.")
    if "unconscious" in attacker.conditions:
        raise Refusal(f"{attacker.name} is Unconscious, and cannot attack.")


def flat_damage(scene: Scene, handle: str, weapon: Weapon) -> int:
    """The weapon's number with SB added in, or a refusal that says what is missing."""
    if weapon.damage is None:
        name = "Weapon" if weapon is UNARMED else weapon.name
        line = f"set {scene.encounter.word_for(handle)} weapon={name}:"
        raise Refusal(
            f"{scene[handle].name} has no weapon with a known Damage: {line}…", first=line
        )
    return weapon.damage + (scene.need_bonus(handle, "s") if weapon.plus_sb else 0)


def weapon_to_use(weapons: Sequence[Weapon], engaged: bool) -> Weapon:
    """In the forecast: the first, or when Engaged the first for melee."""
    return next((each for each in weapons if not (engaged and each.ranged)), weapons[0])


def lacks_to_attack(
    combatant: Combatant, weapons: Sequence[Weapon], known: Collection[str]
) -> list[str]:
    """What the forecast would have to guess, given which characteristics are known."""
    used = [weapon_to_use(weapons, engaged) for engaged in (False, True) if weapons]
    needs = {
        "Wounds": combatant.profile.max_wounds is not None,
        "T": "t" in known,
        "WS": "ws" in known,
        "BS": "bs" in known or not any(each.ranged for each in used),
        "a weapon": bool(used) and all(each.damage is not None for each in used),
        "S": "s" in known or not any(each.plus_sb for each in used),
    }
    return [what for what, has in needs.items() if not has]


def common_picks(
    weapons: Sequence[Weapon],
    defences: Mapping[str, str],
    words: Mapping[str, AttackWord],
    switches: Sequence[str],
) -> list[Pick]:
    """The attack form's questions. One with a single answer is a switch."""
    arms = {f"{each.name} {each.formula}": f"with {quote(each.name)}" for each in weapons[1:]}
    first = f"{weapons[0].name} {weapons[0].formula}" if weapons else UNARMED.name
    ranges = {word: word for word, each in words.items() if each.group == "range"}
    difficulties = {f"{name} {signed(n)}": name for name, n in DIFFICULTIES.items() if n}
    return [
        Pick("Weapon", {first: ""} | arms),
        Pick("Defence", defences),
        Pick("Range", {"normal": ""} | ranges),
        Pick("Called", {"no called shot": ""} | {at: f"called={quote(at)}" for at in LOCATIONS}),
        Pick("Difficulty", {"challenging +0": ""} | difficulties),
        *(Pick(word, {words[word].about: word}) for word in switches),
    ]
