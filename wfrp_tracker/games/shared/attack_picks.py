"""The questions of the attack form that both games ask."""

from collections.abc import Mapping, Sequence

from wfrp_tracker.engine.abilities.ability import AttackWord
from wfrp_tracker.engine.abilities.stats import stats_of
from wfrp_tracker.engine.combat.d100 import DIFFICULTIES
from wfrp_tracker.engine.ruleset import Pick
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.model.profile import LOCATIONS
from wfrp_tracker.model.text import as_token, signed


def common_picks(
    scene: Scene,
    attacker: str,
    defences: Mapping[str, str],
    words: Mapping[str, AttackWord],
    switches: Sequence[str],
) -> list[Pick]:
    """The attack form's questions. One with a single answer is a switch."""
    stats = stats_of(scene, attacker)
    weapons = (*stats.weapons, *stats.special_attacks, scene.rules.fists)
    arms = {f"{each.name} {each.formula}": f"with {as_token(each.name)}" for each in weapons}
    ranges = {word: word for word, each in words.items() if each.group == "range"}
    difficulties = {f"{name} {signed(n)}": name for name, n in DIFFICULTIES.items() if n}
    return [
        Pick("Weapon", {"what is in hand": ""} | arms),
        Pick("Defence", defences),
        Pick("Range", {"normal": ""} | ranges),
        Pick("Called", {"no called shot": ""} | {at: f"called={as_token(at)}" for at in LOCATIONS}),
        Pick("Difficulty", {"challenging +0": ""} | difficulties),
        *(Pick(word, {words[word].about: word}) for word in switches),
    ]
