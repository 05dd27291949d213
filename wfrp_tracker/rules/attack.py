"""What the attacks of both games share: what is declared, and where a blow lands."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import Terms
from wfrp_tracker.model.profile import Location, Weapon
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import Text, signed
from wfrp_tracker.rules.action import Action
from wfrp_tracker.rules.rulebook import UNCONSCIOUS
from wfrp_tracker.rules.scene import Scene

UNARMED = Weapon("bare hands")
LocationTable = Sequence[tuple[int, Location]]
"""The highest roll for each location, rising."""


class Attack(NamedTuple):
    """As it is made. `opposed` is whether the GM gave a die for the defence."""

    attacker: str
    target: str
    weapon: Weapon
    words: frozenset[str] = frozenset()
    modifiers: Terms = ()
    called: Location | None = None
    at: Location | None = None
    also: tuple[str, ...] = ()
    opposed: bool = False


class AttackWord(NamedTuple):
    """Of the words in one `group`, only the last counts. `only` is `melee` or `ranged`."""

    about: str
    group: str = ""
    only: str = ""
    in_full: str = ""


class DeclaredAttack(Action):
    """As it is stored. With no `weapon` named, it is the attacker's first."""

    attacker: Text
    target: Text
    weapon: Text = ""
    words: tuple[Text, ...] = ()
    modifiers: Terms = ()
    called: Location | None = None
    at: Location | None = None
    also: tuple[Text, ...] = ()
    opposed: bool = False

    def parties(self) -> Iterable[str]:
        return self.attacker, self.target, *self.also

    def made_with(
        self, scene: Scene, weapons: Sequence[Weapon], known: Mapping[str, AttackWord]
    ) -> Attack:
        named = [each for each in weapons if self.weapon in ("", each.name)]
        if self.weapon and not named:
            raise Refusal(f"{scene[self.attacker].name} has no {self.weapon}.")
        weapon = named[0] if named else UNARMED
        kind = "ranged" if weapon.ranged else "melee"
        for word in self.words:
            if (only := known[word].only if word in known else "other") not in ("", kind):
                cause = f"“{word}” is for {only} attacks, and {weapon.name} is {kind}."
                who = scene.encounter.word_for(self.attacker)
                cure = f"set {who} weapon={weapon.but(ranged=True).as_typed}"
                raise Refusal(
                    cause, first=cure if weapon.sounds_ranged and not weapon.ranged else ""
                )
        return Attack(
            self.attacker,
            self.target,
            weapon,
            frozenset(self.words),
            self.modifiers,
            self.called,
            self.at,
            self.also,
            self.opposed,
        )


def range_words(ranges: Mapping[str, int]) -> dict[str, AttackWord]:
    return {
        word: AttackWord(f"{signed(points)} at this range", "range", "ranged")
        for word, points in ranges.items()
    }


def location_at(table: LocationTable, roll: int) -> Location:
    return next(location for highest, location in table if roll <= highest)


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
    if UNCONSCIOUS in attacker.conditions:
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
