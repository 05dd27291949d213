"""Weapons that must be reloaded: an Extended Test, which anything else interrupts."""

from wfrp_tracker.engine import memory
from wfrp_tracker.engine.abilities.ability import Question, ask
from wfrp_tracker.engine.abilities.stats import stats_of
from wfrp_tracker.engine.action import ForEach
from wfrp_tracker.engine.combat.combatant_state import add_to_counter
from wfrp_tracker.engine.combat.hands import in_hand, weapon_named
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.wfrp.rules.data import EFFORT
from wfrp_tracker.games.wfrp.rules.free_attacks import spend_the_action
from wfrp_tracker.games.wfrp.rules.skill_tests import judge, target_for, using_a_weapon
from wfrp_tracker.games.wfrp.rules.weapons import skill_for
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import Did, Terms
from wfrp_tracker.model.profile import Weapon
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import Text, as_token

# What the Test to reload is about.
RELOAD = "reload"
# What a shooter remembers for the fight, each followed by a weapon's name: that it is empty, the
# SL so far towards reloading it, and the shots since it was loaded.
_EMPTY, _LOADING, _FIRED = "empty ", "loading ", "fired "


class Loading(Question):
    """What it takes to load a weapon."""

    # The SL of the Extended Test. With none, loading is free.
    sl_needed: int = 0
    shots_a_load: int = 1


def _loading_of(scene: Scene, handle: str, weapon: Weapon) -> Loading:
    return ask(Loading(), stats_of(scene, handle).of_weapon(weapon))


def empty_weapons(combatant: Combatant) -> list[str]:
    """The names of the combatant's weapons that must be reloaded."""
    empty = memory.recall_all(combatant, "fight", _EMPTY)
    return [name for name in empty if name not in combatant.weapons_lost]


def is_out_of_ammunition(combatant: Combatant, weapon: Weapon) -> bool:
    """Whether the weapon's shots are counted, and none is left."""
    return bool(weapon.ammunition) and weapon.ammunition not in combatant.counters


def progress(scene: Scene, handle: str, weapon: Weapon) -> tuple[int, int]:
    """The SL gathered so far to reload a weapon, and the SL that it takes."""
    goal = _loading_of(scene, handle, weapon).sl_needed
    return memory.recall(scene[handle], "fight", _LOADING + weapon.name), goal


def line_to_reload(scene: Scene, handle: str, name: str) -> str:
    return f"reload {scene.encounter.word_for(handle)} with {as_token(name)}"


def fire(scene: Scene, handle: str, weapon: Weapon) -> None:
    """Count a shot, which may leave the weapon empty. Warn if it was empty already."""
    if is_out_of_ammunition(scene[handle], weapon):
        scene.warn(handle, f"shoots although they have no {weapon.ammunition} left.")
    elif weapon.ammunition:
        add_to_counter(scene, handle, weapon.ammunition, -1)
    loading = _loading_of(scene, handle, weapon)
    if not loading.sl_needed:
        return
    if weapon.name in empty_weapons(scene[handle]):
        line = line_to_reload(scene, handle, weapon.name)
        scene.warn(handle, f"fires the {weapon.name}, which was not reloaded: {line}")
    memory.count(scene, handle, "fight", _FIRED + weapon.name)
    if memory.recall(scene[handle], "fight", _FIRED + weapon.name) >= loading.shots_a_load:
        memory.remember(scene, handle, "fight", _EMPTY + weapon.name)


def interrupt(scene: Scene, handle: str) -> None:
    """Lose all progress towards reloading."""
    for name in memory.recall_all(scene[handle], "fight", _LOADING):
        memory.remember(scene, handle, "fight", _LOADING + name, 0)
        scene.emit(Did(handle, "reload interrupted", thing=name))


def _roll_to_reload(scene: Scene, handle: str, weapon: Weapon, modifiers: Terms) -> None:
    skill = skill_for(scene[handle], weapon)
    with_it = using_a_weapon(scene, handle, weapon)
    target = target_for(scene, handle, skill, modifiers, about=RELOAD, attack=with_it)
    result = judge(scene).roll(scene, target)
    scene.mark(handle, EFFORT, 0)
    so_far, goal = progress(scene, handle, weapon)
    total = max(0, so_far + result.sl)
    memory.remember(scene, handle, "fight", _LOADING + weapon.name, total if total < goal else 0)
    if total < goal:
        scene.emit(Did(handle, "reloading", total, f"{goal} SL for the {weapon.name}"))
        return
    memory.remember(scene, handle, "fight", _EMPTY + weapon.name, 0)
    memory.remember(scene, handle, "fight", _FIRED + weapon.name, 0)
    scene.emit(Did(handle, "reloaded", thing=weapon.name))


class Reload(ForEach, kind="wfrp.reload"):
    """Make one roll of the Extended Test to reload."""

    # If empty, it is the one that has been fired; or the one in hand, if several have.
    weapon: Text = ""
    modifiers: Terms = ()

    def carry_out_for(self, scene: Scene, handle: str) -> None:
        weapons = (*in_hand(scene, handle), *stats_of(scene, handle).weapons)
        candidates = [weapon_named(scene, handle, self.weapon)] if self.weapon else weapons
        fired = memory.recall_all(scene[handle], "fight", _FIRED)
        if weapon := next((each for each in candidates if each.name in fired), None):
            spend_the_action(scene, handle)
            _roll_to_reload(scene, handle, weapon, self.modifiers)
        elif any(_loading_of(scene, handle, each).sl_needed for each in candidates):
            raise Refusal(f"{scene[handle].name}'s {self.weapon or 'weapon'} is loaded already.")
        else:
            what = f"{self.weapon} has no" if self.weapon else "weapons have no"
            raise Refusal(f"{scene[handle].name}'s {what} Reload rating, so loading is free.")
