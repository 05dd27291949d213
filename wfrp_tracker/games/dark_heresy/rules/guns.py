"""Ammunition, jams and reloading."""

from dataclasses import dataclass

from wfrp_tracker.engine import memory
from wfrp_tracker.engine.abilities.ability import Question, ask, tagged
from wfrp_tracker.engine.abilities.attack_moments import ShootsWhileEngaged
from wfrp_tracker.engine.abilities.stats import abilities_with, stats_of
from wfrp_tracker.engine.action import ForEach
from wfrp_tracker.engine.combat.hands import weapon_named
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.dark_heresy.rules.actions import Length, spend
from wfrp_tracker.games.dark_heresy.rules.data import is_full_game
from wfrp_tracker.games.dark_heresy.rules.skill_tests import JUDGE, target_for
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import Did, Terms
from wfrp_tracker.model.profile import Weapon
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import Text

_LOADING = "loading "


def fired(weapon: Weapon) -> str:
    return f"fired from {weapon.name}"


def jammed(weapon: Weapon) -> str:
    return f"jammed {weapon.name}"


def rounds_left(combatant: Combatant, weapon: Weapon) -> int | None:
    clip = weapon.qualities.get("clip")
    return None if clip is None else max(0, clip - combatant.marks.get(fired(weapon), 0))


def guns_of(combatant: Combatant) -> list[Weapon]:
    """That in hand first."""
    kept = (each for each in combatant.profile.weapons if each.name not in combatant.weapons_lost)
    guns = (each for each in kept if each.ranged)
    return sorted(guns, key=lambda each: each.name not in combatant.wielding)


@dataclass
class ReadyToFire(Question):
    """Whether a weapon's qualities let it fire just now."""

    scene: Scene
    owner: Combatant
    weapon: Weapon
    # What stops it, in words to follow its name.
    why_not: str = ""


def why_not_fire(scene: Scene, handle: str, weapon: Weapon) -> str:
    """What stops the weapon from firing, such as “is recharging”. Empty if nothing does."""
    qualities = stats_of(scene, handle).of_weapon(weapon)
    return ask(ReadyToFire(scene, scene[handle], weapon), qualities).why_not


def jam(scene: Scene, handle: str, weapon: Weapon) -> None:
    scene.mark(handle, jammed(weapon), 1)
    scene.emit(Did(handle, "jam", thing=weapon.name))


def fire(scene: Scene, handle: str, weapon: Weapon, rounds: int) -> None:
    marks = scene[handle].marks
    if jammed(weapon) in marks:
        cure = "unjam" if is_full_game(scene) else "reload"
        scene.warn(handle, f"fires a jammed {weapon.name}: “{cure}” clears it.")
    if "clip" in weapon.qualities:
        scene.mark(handle, fired(weapon), marks.get(fired(weapon), 0) + rounds)


def time_to_reload(scene: Scene, weapon: Weapon) -> Length:
    return "half" if is_full_game(scene) and "reloadhalf" in weapon.qualities else "full"


def reload(scene: Scene, handle: str, name: str = "") -> None:
    """In the quick-start it refills and clears every gun. In the full game, one takes its time."""
    guns = [weapon_named(scene, handle, name)] if name else guns_of(scene[handle])
    if not (guns and guns[0].ranged):
        raise Refusal(f"{scene[handle].name} has no such ranged weapon to reload.")
    gun = next((each for each in guns if fired(each) in scene[handle].marks), guns[0])
    if not is_full_game(scene):
        spend(scene, handle, "full")
        for each in guns:
            scene.mark(handle, fired(each), 0)
            scene.mark(handle, jammed(each), 0)
        scene.emit(Did(handle, "reload"))
        return
    if jammed(gun) in scene[handle].marks:
        line = f"unjam {scene.encounter.word_for(handle)}"
        raise Refusal(f"{scene[handle].name}'s {gun.name} is jammed.", first=line)
    spend(scene, handle, time_to_reload(scene, gun), "reload")
    done = memory.recall(scene[handle], "fight", _LOADING + gun.name) + 1
    goal = gun.qualities.get("reload") or 1
    memory.remember(scene, handle, "fight", _LOADING + gun.name, done % goal)
    if done < goal:
        scene.emit(Did(handle, "reloading", done, f"{goal} full actions for the {gun.name}"))
    else:
        scene.mark(handle, fired(gun), 0)
        scene.emit(Did(handle, "reload"))


class Reload(ForEach, kind="dh.reload"):
    weapon: Text = ""

    def carry_out_for(self, scene: Scene, handle: str) -> None:
        reload(scene, handle, self.weapon)


def jammed_gun(combatant: Combatant) -> Weapon | None:
    return next((each for each in guns_of(combatant) if jammed(each) in combatant.marks), None)


def unjam(scene: Scene, handle: str, modifiers: Terms = ()) -> None:
    """The rounds in its clip are lost."""
    gun = jammed_gun(scene[handle])
    if gun and JUDGE.roll(scene, target_for(scene, handle, "bs", modifiers)).success:
        scene.mark(handle, jammed(gun), 0)
        scene.mark(handle, fired(gun), gun.qualities.get("clip") or 0)
        scene.emit(Did(handle, "unjam", thing=gun.name))


def is_too_long_for_melee(scene: Scene, handle: str, weapon: Weapon) -> bool:
    """The Engaged may fire only pistols."""
    if not (weapon.ranged and scene[handle].engaged):
        return False
    return not tagged(abilities_with(scene, handle, weapon), ShootsWhileEngaged)
