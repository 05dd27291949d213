"""Guns: rates of fire, ammunition and reloading."""

from wfrp_tracker.engine import memory
from wfrp_tracker.engine.abilities.ability import Abilities, Question, ask, tagged
from wfrp_tracker.engine.abilities.attack_moments import Attack, CoversAnArea, ShootsWhileEngaged
from wfrp_tracker.engine.abilities.stats import abilities_with, stats_of
from wfrp_tracker.engine.action import ForEach
from wfrp_tracker.engine.combat.areas import CAUGHT
from wfrp_tracker.engine.combat.hands import weapon_named
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.dark_heresy.rules.actions import Length, spend_action
from wfrp_tracker.games.dark_heresy.rules.data import BURSTS, MANOEUVRES, is_full_game
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import Did
from wfrp_tracker.model.profile import Weapon
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import Text

# Remembered, with a gun's name: how many actions have gone into reloading it so far.
_LOADING = "loading "


class ReadyToFire(Question):
    """Whether a weapon's qualities let it fire just now."""

    scene: Scene
    owner: Combatant
    weapon: Weapon
    # What stops it, in words to follow its name.
    why_not: str = ""


def fired_mark(gun: Weapon) -> str:
    """The name of the mark that counts the rounds fired since the gun was last loaded."""
    return f"fired from {gun.name}"


def jammed_mark(gun: Weapon) -> str:
    """The name of the mark that is held while the gun is jammed."""
    return f"jammed {gun.name}"


def is_jammed(combatant: Combatant, gun: Weapon) -> bool:
    return jammed_mark(gun) in combatant.marks


def rounds_left(combatant: Combatant, gun: Weapon) -> int | None:
    """The rounds in the gun's clip, or None if it has no clip to count."""
    clip = gun.qualities.get("clip")
    return None if clip is None else max(0, clip - combatant.marks.get(fired_mark(gun), 0))


def guns_of(combatant: Combatant) -> list[Weapon]:
    """The ranged weapons that the combatant still has, with any in hand first."""
    guns = [
        weapon
        for weapon in combatant.profile.weapons
        if weapon.ranged and weapon.name not in combatant.weapons_lost
    ]
    return sorted(guns, key=lambda gun: gun.name not in combatant.wielding)


# Firing


def why_not_fire(scene: Scene, handle: str, weapon: Weapon) -> str:
    """What stops the weapon from firing, such as “is recharging”. Empty if nothing does."""
    qualities = stats_of(scene, handle).of_weapon(weapon)
    return ask(ReadyToFire(scene, scene[handle], weapon), qualities).why_not


def is_too_long_for_melee(scene: Scene, handle: str, weapon: Weapon) -> bool:
    """Whether the combatant is Engaged, and the weapon is a gun other than a pistol."""
    if not (weapon.ranged and scene[handle].engaged):
        return False
    return not tagged(abilities_with(scene, handle, weapon), ShootsWhileEngaged)


def rounds_to_fire(scene: Scene, attack: Attack, abilities: Abilities) -> int:
    """The rounds that the attack fires: 1, or a burst's rate, as far as the clip allows.

    An attack that the weapon cannot make is refused.
    """
    weapon, attacker = attack.weapon, scene[attack.attacker]
    is_a_burst = bool(attack.words & BURSTS)
    mode = "semi" if "semi" in attack.words else "auto"
    rate = weapon.qualities.get(mode) if is_a_burst else 1
    if not rate:
        raise Refusal(f"{weapon.name} has no {MANOEUVRES[mode].name} rate, such as {mode}3.")
    if is_a_burst and attack.called:
        raise Refusal("A burst cannot be a called shot.")
    needs_an_area = (attack.also and not is_a_burst) or CAUGHT in attack.words
    if needs_an_area and not tagged(abilities, CoversAnArea):
        raise Refusal("Only a semi or auto burst, a Blast or a Flame can hit others too.")
    if why := why_not_fire(scene, attacker.handle, weapon):
        raise Refusal(f"{attacker.name}'s {weapon.name} {why}.")
    left = rounds_left(attacker, weapon)
    if left == 0 and CAUGHT not in attack.words:
        raise Refusal(
            f"{attacker.name}'s {weapon.name} is empty.",
            first=f"reload {scene.encounter.word_for(attacker.handle)}",
        )
    return min(rate, left) if left else rate


def fire(scene: Scene, handle: str, weapon: Weapon, rounds: int) -> None:
    """Take the rounds from the weapon's clip, if it has one. A jam brings only a warning."""
    if is_jammed(scene[handle], weapon):
        cure = "unjam" if is_full_game(scene) else "reload"
        scene.warn(handle, f"fires a jammed {weapon.name}: “{cure}” clears it.")
    if "clip" in weapon.qualities:
        fired_before = scene[handle].marks.get(fired_mark(weapon), 0)
        scene.mark(handle, fired_mark(weapon), fired_before + rounds)


# Reloading


def time_to_reload(scene: Scene, gun: Weapon) -> Length:
    return "half" if is_full_game(scene) and "reloadhalf" in gun.qualities else "full"


class Reload(ForEach, kind="dh.reload"):
    """Spend an action on reloading."""

    # The gun's name. If empty, it is all their guns, or in the full game the first that was fired.
    weapon: Text = ""

    def carry_out_for(self, scene: Scene, handle: str) -> None:
        combatant = scene[handle]
        guns = [weapon_named(scene, handle, self.weapon)] if self.weapon else guns_of(combatant)
        if not (guns and guns[0].ranged):
            raise Refusal(f"{combatant.name} has no such ranged weapon to reload.")
        if is_full_game(scene):
            used = [gun for gun in guns if fired_mark(gun) in combatant.marks]
            _reload_in_the_full_game(scene, handle, used[0] if used else guns[0])
        else:
            _reload_in_the_quick_start(scene, handle, guns)


def _reload_in_the_quick_start(scene: Scene, handle: str, guns: list[Weapon]) -> None:
    """One full action refills the guns, and clears their jams."""
    spend_action(scene, handle, "full")
    for gun in guns:
        scene.mark(handle, fired_mark(gun), 0)
        scene.mark(handle, jammed_mark(gun), 0)
    scene.emit(Did(handle, "reload"))


def _reload_in_the_full_game(scene: Scene, handle: str, gun: Weapon) -> None:
    """A gun takes its own number of actions, and a jam must be cleared first."""
    if is_jammed(scene[handle], gun):
        line = f"unjam {scene.encounter.word_for(handle)}"
        raise Refusal(f"{scene[handle].name}'s {gun.name} is jammed.", first=line)
    spend_action(scene, handle, time_to_reload(scene, gun), "reload")
    done = memory.recall(scene[handle], "fight", _LOADING + gun.name) + 1
    needed = gun.qualities.get("reload") or 1
    memory.remember(scene, handle, "fight", _LOADING + gun.name, done % needed)
    if done < needed:
        scene.emit(Did(handle, "reloading", done, f"{needed} full actions for the {gun.name}"))
    else:
        scene.mark(handle, fired_mark(gun), 0)
        scene.emit(Did(handle, "reload"))
