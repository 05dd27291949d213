"""An attack's situation: the words that describe it, its range band, and its modifiers to hit."""

from collections.abc import Iterator

from wfrp_tracker.engine.abilities.ability import Abilities, AttackWord, tagged
from wfrp_tracker.engine.abilities.attack_moments import Attack, Engulfs, ShootsWhileEngaged
from wfrp_tracker.engine.abilities.stats import need_bonus, stats_of
from wfrp_tracker.engine.combat.areas import CAUGHT
from wfrp_tracker.engine.combat.attacking import circumstance_modifiers, range_words
from wfrp_tracker.engine.combat.engagement import outnumbering
from wfrp_tracker.engine.combat.places import gap
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.dark_heresy.rules import actions, conditions, data
from wfrp_tracker.model.events import Terms
from wfrp_tracker.model.profile import Weapon
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import signed

# The labels of the modifiers that other rules, or abilities, look for in a Test.
AIM, CALLED_SHOT, INTO_MELEE = "aim", "called shot", "into melee"
# How the label of outnumbering ends, as in "2 to 1".
TO_ONE = " to 1"
_POINT_BLANK_METRES = 3
_BANDS = frozenset({*data.RANGES, "normal"})

_BONUS = {word: signed(manoeuvre.bonus) for word, manoeuvre in data.MANOEUVRES.items()}
ATTACK_WORDS = {
    "charge": AttackWord(f"{_BONUS['charge']}, a full action; 4 metres at least", "way", "melee"),
    "allout": AttackWord(
        f"{_BONUS['allout']}, a full action; no reaction until their next turn", "way", "melee"
    ),
    "semi": AttackWord(
        f"{_BONUS['semi']}, a full action; one more hit for 2 degrees", "way", "ranged", "semi-auto"
    ),
    "auto": AttackWord(
        f"{_BONUS['auto']}, a full action; one more hit a degree", "way", "ranged", "full-auto"
    ),
    "aimed": AttackWord(f"{signed(data.AIM_BONUS['half'])} for a half action spent aiming first"),
    "alone": AttackWord("no outnumbering"),
    "dodge": AttackWord("the target reacts with Dodge", "reaction"),
    "parry": AttackWord("the target reacts with Parry", "reaction"),
    "noreact": AttackWord("the target keeps its reaction", "reaction"),
    "unopposed": AttackWord("the same as noreact", "reaction", same_as="noreact"),
    **range_words(data.RANGES),
    "normal": AttackWord("no modifier for range, whatever the distance", "range", "ranged"),
    "guarded": AttackWord(
        f"{_BONUS['guarded']}, a full action; +10 to react until they next act", "way", "melee"
    ),
    "dual": AttackWord("a full action: each of two weapons, at −20"),
    "intomelee": AttackWord("a miss by the −20 hits the target's opponent", only="ranged"),
    CAUGHT: AttackWord("no Test: these are in a Blast that has gone astray"),
    **{word: circumstance.word for word, circumstance in data.CIRCUMSTANCES.items()},
}


def with_a_range_band(scene: Scene, attack: Attack, metres: int | None) -> Attack:
    """The attack with the band for the `metres` that the GM gave, or else for the places.

    A band that the GM typed stands against the places. Past the last band it warns, and uses that.
    """
    shooter, weapon = attack.attacker, attack.weapon
    if metres is not None and "thrown" in weapon.qualities:
        need_bonus(scene, shooter, "s")
    usual = _usual_range(scene, shooter, weapon)
    if metres is None:
        metres = gap(scene[shooter], scene[attack.target])
        if metres is None or not usual or attack.words & {*_BANDS, CAUGHT}:
            return attack
    elif not usual:
        raise Refusal(f"{weapon.name} has no range, such as range30.")
    if metres > (longest := longest_shot(scene, shooter, weapon) or metres):
        scene.warn("", f"The {weapon.name} carries {longest} m at most, and this is {metres}.")
    band = range_band(scene, shooter, weapon, metres)
    return attack._replace(words=attack.words - _BANDS | {band})


def _usual_range(scene: Scene, handle: str, weapon: Weapon) -> int | None:
    if "range" not in weapon.qualities and "thrown" in weapon.qualities:
        return 3 * (stats_of(scene, handle).bonus("s") or 0)
    return weapon.qualities.get("range") if weapon.ranged else None


def _is_a_flame(scene: Scene, handle: str, weapon: Weapon) -> bool:
    return bool(tagged(stats_of(scene, handle).of_weapon(weapon), Engulfs))


def longest_shot(scene: Scene, handle: str, weapon: Weapon) -> int | None:
    """The most metres that a ranged weapon carries, if that is known."""
    usual = _usual_range(scene, handle, weapon)
    return usual and usual * (1 if _is_a_flame(scene, handle, weapon) else 4)


def range_band(scene: Scene, handle: str, weapon: Weapon, metres: int) -> str:
    """The attack word for a shot at that distance."""
    usual = _usual_range(scene, handle, weapon)
    if not usual or _is_a_flame(scene, handle, weapon):
        return "normal"
    if metres <= _POINT_BLANK_METRES:
        return "pointblank"
    if metres < usual / 2:
        return "short"
    if metres > 3 * usual:
        return "extreme"
    return "long" if metres > 2 * usual else "normal"


def modifiers_to_hit(scene: Scene, attack: Attack, abilities: Abilities) -> Terms:
    """What aiming, the kind of attack, the range and the target add to the attacker's Test."""
    attacker, words = scene[attack.attacker], attack.words
    terms: list[tuple[str, int]] = []
    if actions.AIMING in attacker.marks:
        terms.append((AIM, attacker.marks[actions.AIMING]))
    elif "aimed" in words:
        terms.append((AIM, data.AIM_BONUS["half"]))
    if attack.called:
        terms.append((CALLED_SHOT, data.CALLED_SHOT_PENALTY))
    terms += [manoeuvre for word, manoeuvre in data.MANOEUVRES.items() if word in words]
    terms += circumstance_modifiers(attack, data.CIRCUMSTANCES)
    is_a_pistol_in_melee = attacker.engaged and tagged(abilities, ShootsWhileEngaged)
    if not is_a_pistol_in_melee:
        terms += [
            (f"{band} range", points) for band, points in data.RANGES.items() if band in words
        ]
    # Suppressing fire is at a place: whoever is named first is no more its target than the rest.
    if "suppress" not in words:
        terms += _modifiers_for_the_target(scene, attack)
    return tuple((label, points) for label, points in terms if points)


def _modifiers_for_the_target(scene: Scene, attack: Attack) -> Iterator[tuple[str, int]]:
    """What the target's size, running, opponents and Conditions add."""
    target, is_a_shot = scene[attack.target], attack.weapon.ranged
    yield f"{data.SIZE_NAMES[target.profile.size]} target", 10 * data.steps_of_size(target)
    if actions.RUNNING in target.marks:
        yield "running target", data.AT_A_RUNNER["ranged" if is_a_shot else "melee"]
    if is_a_shot:
        if any(opponent != attack.attacker for opponent in target.engaged):
            yield INTO_MELEE, data.INTO_MELEE_PENALTY
    else:
        if "alone" not in attack.words:
            helpers = outnumbering(scene, attack.target, attack.attacker)
            yield f"{helpers + 1}{TO_ONE}", data.OUTNUMBERING[helpers]
        if any(opponent != attack.attacker for opponent in target.grapples):
            yield "grappling target", 20
    for condition, rule in conditions.held_by(target).items():
        yield f"{condition.title()} target", rule.to_be_shot if is_a_shot else rule.to_be_struck
