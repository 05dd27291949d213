"""The circumstances of an attack: the words that name them, and what they add to its Tests."""

from wfrp_tracker.engine.abilities.ability import AttackWord, tagged
from wfrp_tracker.engine.abilities.attack_moments import Attack, CoversAnArea, Engulfs
from wfrp_tracker.engine.abilities.stats import stats_of
from wfrp_tracker.engine.combat import places
from wfrp_tracker.engine.combat.areas import CAUGHT
from wfrp_tracker.engine.combat.attacking import Circumstance, circumstance_modifiers, range_words
from wfrp_tracker.engine.combat.engagement import outnumbering
from wfrp_tracker.engine.combat.target_numbers import trained_total
from wfrp_tracker.engine.rulebook import STUNNED, SURPRISED, UNCONSCIOUS
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.wfrp.rules import advantage, movement, size
from wfrp_tracker.games.wfrp.rules.ability_registry import ABILITIES
from wfrp_tracker.games.wfrp.rules.condition_table import BROKEN, FIRST_STRIKE_ON_SURPRISED
from wfrp_tracker.games.wfrp.rules.data import AIMING, MODIFIERS, OUTNUMBERING, RANGES
from wfrp_tracker.games.wfrp.rules.editions import edition
from wfrp_tracker.games.wfrp.rules.weapons import (
    abilities_to_parry,
    abilities_to_strike,
    furthest_aim,
    has_range_bands,
    lacks_the_skill,
    longest_shot,
    serves_in_melee,
    skill_for,
)
from wfrp_tracker.model.events import Terms
from wfrp_tracker.model.profile import Weapon
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import signed

# The groups of ranged weapon that anyone may use, on Ballistic Skill.
_SHOT_UNTRAINED = ("crossbow", "throwing")
# The labels of modifiers that a rule or a talent looks for.
DARK, CRAMPED, REACH, INTO_MELEE, GROUP = "darkness", "no room", "reach", "into melee", "a group"
_BANDS = frozenset({*RANGES, "normal"})
# The words of attacks that are not the turn's Action, and so never make a charge by themselves.
_NO_CHARGE = frozenset({"free", "offhand", "fleeing", "deathblow"})
CIRCUMSTANCES = {
    "cover=soft": Circumstance("soft cover", -10, -10, "behind a hedge", "cover"),
    "cover=medium": Circumstance("medium cover", -20, -20, "behind a fence", "cover"),
    "cover=hard": Circumstance("hard cover", -30, -30, "behind a wall", "cover"),
    "dark": Circumstance(DARK, -20, -30, "in darkness"),
    "fog": Circumstance("fog", 0, -20, "into fog or shadow"),
    "moved": Circumstance("moved", 0, -10, "on a shot, in a round with a Move"),
    "mud": Circumstance("mud", -10, -10, "in mud or heavy rain"),
    "below": Circumstance("from below", -10, -10, "from below"),
    "storm": Circumstance("storm", -20, -20, "in a storm"),
    "deep": Circumstance("deep going", -30, -30, "in deep snow or water, and on the Dodge"),
    "cramped": Circumstance(CRAMPED, -20, 0, "with a long weapon in a tight space"),
    "reach": Circumstance(REACH, -10, 0, "against a longer weapon (optional)"),
    "intomelee": Circumstance(INTO_MELEE, 0, -20, "at one Engaged; a near miss hits their foe"),
    "group=3": Circumstance(GROUP, 0, 20, "at a group of 3 to 6: name whom it hits", "group"),
    "group=7": Circumstance(GROUP, 0, 40, "at a group of 7 to 12", "group"),
    "group=13": Circumstance(GROUP, 0, 60, "at a group of 13 or more", "group"),
}
ATTACK_WORDS = {
    "charge": AttackWord("+1 Advantage before the roll, unless already Engaged", only="melee"),
    "parry": AttackWord("the target defends with Melee", "defence"),
    "dodge": AttackWord("the target defends with Dodge", "defence"),
    "unopposed": AttackWord("the target does not defend", "defence"),
    "alone": AttackWord("no outnumbering"),
    "flank": AttackWord(f"{signed(MODIFIERS['flank'])} from the flank or rear"),
    "aimed": AttackWord(f"{signed(MODIFIERS[AIMING])} on a shot, for an Action spent aiming"),
    "offhand": AttackWord(f"{signed(MODIFIERS['off hand'])} with the off hand"),
    **range_words(RANGES),
    "normal": AttackWord("no modifier for range, whatever the distance", "range", "ranged"),
    "critical": AttackWord("a called-out SL was a Critical", "double"),
    "fumble": AttackWord("a called-out SL was a Fumble", "double"),
    "free": AttackWord("a free attack that the attacker has, at its cost"),
    CAUGHT: AttackWord("no Test: these are in a Blast that has gone astray", only="ranged"),
    "deathblow": AttackWord("on to another foe, after a hit on a smaller one", only="melee"),
    **{word: each.word for word, each in CIRCUMSTANCES.items()},
}


def settle_circumstances(scene: Scene, attack: Attack, *, may_charge: bool) -> Attack:
    """The attack with its words complete and checked, before anything is paid or rolled.

    Range, a charge, cover and the rest are all words. Whatever the tracker can tell for itself is
    added here, and every later rule and ability only reads them.
    """
    # Breath, a Stomp and their like are never anything but free attacks.
    if attack.weapon in stats_of(scene, attack.attacker).special_attacks:
        attack = attack._replace(words=attack.words | {"free"})
    _check_the_words(scene, attack)
    if scene[attack.attacker].place is None:
        return attack
    if attack.weapon.ranged:
        return _shot_from_its_place(scene, attack)
    is_the_action = may_charge and not (attack.granted or attack.words & _NO_CHARGE)
    is_free_to = is_the_action and not attack.was_engaged
    if is_free_to and movement.would_be_a_charge(scene, attack.attacker, attack.target):
        return attack._replace(words=attack.words | {"charge"})
    return attack


def _shot_from_its_place(scene: Scene, attack: Attack) -> Attack:
    """The shot with the words for a Move and for its range. A band that the GM typed stands."""
    shooter, weapon = scene[attack.attacker], attack.weapon
    yards = places.gap(shooter, scene[attack.target])
    if tagged(stats_of(scene, shooter.handle).of_weapon(weapon), Engulfs):
        if yards and yards > (reach := furthest_aim(scene, shooter.handle, weapon) or yards):
            scene.warn("", f"{weapon.name} carries {reach} yd at most, and this is {yards}.")
        return attack
    if movement.has_moved(scene, shooter.handle):
        attack = attack._replace(words=attack.words | {"moved"})
    # A pistol in melee has no band.
    if yards is None or attack.words & _BANDS or attack.target in shooter.engaged:
        return attack
    if longest_shot(weapon):
        return at_range(scene, attack, yards)
    line = f"set {scene.encounter.word_for(shooter.handle)} weapon={weapon.as_typed}:range50"
    scene.preview.outlook.append(f"{yards} yd, but the {weapon.name} has no range, as in: {line}.")
    return attack


def at_range(scene: Scene, attack: Attack, yards: int) -> Attack:
    """The shot with the band for that distance. Past the last band it warns, and uses that one."""
    weapon = attack.weapon
    if not (longest := longest_shot(weapon)):
        raise Refusal(f"{weapon.name} has no range, such as range50.")
    if yards > longest:
        scene.warn("", f"The {weapon.name} carries {longest} yd at most, and this is {yards}.")
    return attack._replace(words=attack.words - _BANDS | {range_band(weapon, yards)})


def range_band(weapon: Weapon, yards: int) -> str:
    """The attack word for a shot at that distance."""
    usual = weapon.qualities.get("range")
    if not (usual and has_range_bands(weapon)):
        return "normal"
    bands = {"pointblank": usual / 10, "short": usual / 2, "normal": usual, "long": 2 * usual}
    return next((band for band, up_to in bands.items() if yards <= up_to), "extreme")


def _check_the_words(scene: Scene, attack: Attack) -> None:
    """Refuse the word of an ability that neither side has, and targets that cannot be reached."""
    said = sorted(attack.words & ABILITIES.words.keys())
    for word in said:
        needed = ABILITIES.by_attack_word[word]
        held = abilities_to_strike(scene, attack) + abilities_to_parry(scene, attack.target)
        if not any(isinstance(each, needed) for each in held):
            names = f"{scene[attack.attacker].name} nor {scene[attack.target].name}"
            raise Refusal(f"“{word}” takes {needed.name}, which neither {names} has here.")
    if attack.also and not any(ABILITIES.words[word].second_target for word in said):
        qualities = stats_of(scene, attack.attacker).of_weapon(attack.weapon)
        if not tagged(qualities, CoversAnArea):
            name = attack.weapon.name
            raise Refusal(f"{name} hits one target: it has no Blast, and covers no area.")


def warn_of_slips(scene: Scene, attack: Attack) -> None:
    """Warn of what the rules forbid but the GM may allow."""
    attacker, weapon, words = attack.attacker, attack.weapon, attack.words
    combatant = scene[attacker]
    for condition in (STUNNED, SURPRISED, BROKEN):
        if condition in combatant.conditions:
            bars = scene.rules.conditions[condition].bars
            scene.warn(attacker, f"attacks although {condition.title()} ({bars}).")
    if attack.was_engaged and not serves_in_melee(scene, attacker, weapon):
        scene.warn(attacker, "shoots while Engaged, which takes a Pistol.")
    if "aimed" in words and not weapon.ranged:
        scene.warn(attacker, "gains nothing by aiming, which helps only shots.")
    if "charge" in words and attack.was_engaged:
        scene.warn(attacker, "earns nothing for a charge while Engaged.")
    needs_training = weapon.ranged and weapon.group not in _SHOT_UNTRAINED
    if (
        needs_training
        and lacks_the_skill(combatant, weapon)
        and not trained_total(combatant, skill_for(combatant, weapon))
    ):
        scene.warn(attacker, f"shoots without the skill for a {weapon.group} weapon.")


def cannot_miss(scene: Scene, attack: Attack) -> bool:
    """Whether the target is Unconscious, and in melee or (in the Core rules) at point blank."""
    point_blank = "pointblank" in attack.words and edition(scene).helpless_to_shots
    within_reach = point_blank or not attack.weapon.ranged
    return within_reach and UNCONSCIOUS in scene[attack.target].conditions


def modifiers_to_hit(scene: Scene, attack: Attack) -> Terms:
    """All that the GM, the attack's words and the state of the fight add to a blow or a shot."""
    terms = [(name, MODIFIERS[name]) for name in _named_modifiers(scene, attack)]
    terms += circumstance_modifiers(attack, CIRCUMSTANCES)
    terms += (_shot_modifiers if attack.weapon.ranged else _melee_modifiers)(scene, attack)
    return (*attack.modifiers, *terms)


def modifiers_for_an_area(attack: Attack) -> Terms:
    """What is added to Breath and its like, which take no account of any one target."""
    return attack.modifiers + circumstance_modifiers(attack, CIRCUMSTANCES)


def modifiers_to_dodge(attack: Attack) -> Terms:
    """What the attack's words add to a Dodge against it."""
    deep = CIRCUMSTANCES["deep"]
    return ((deep.label, deep.melee),) if "deep" in attack.words else ()


def bonus_without_sl(scene: Scene, attack: Attack) -> int:
    """A shot's bonus for a large target or a group. One that passes only through it has +0 SL."""
    said = circumstance_modifiers(attack, CIRCUMSTANCES)
    for_a_group = sum(points for label, points in said if label == GROUP)
    return max(0, size.modifier_to_be_shot(scene, attack.target)) + for_a_group


def size_label(scene: Scene, handle: str) -> str:
    """The name of a shot's modifier for that target's Size."""
    return f"{scene[handle].profile.size} target"


def _named_modifiers(scene: Scene, attack: Attack) -> list[str]:
    """The keys of `MODIFIERS` that apply."""
    attacker, target, words = scene[attack.attacker], scene[attack.target], attack.words
    names = []
    if attack.called and not cannot_miss(scene, attack):
        names.append("called shot")
    names += sorted(words & {"flank", "fleeing"})
    # One who spent an Action on it has the bonus from that stance already.
    if "aimed" in words and attack.weapon.ranged and AIMING not in attacker.marks:
        names.append(AIMING)
    if "offhand" in words:
        names.append("off hand")
    if attack.charges and not advantage.system(scene).rewards_charging:
        names.append("charge")
    if target.grapples and attack.attacker not in target.grapples:
        held = advantage.held_by(scene, attack.target)
        is_losing = any(advantage.held_by(scene, other) > held for other in target.grapples)
        names.append("grappled" if is_losing else "grappling")
    if not attack.weapon.ranged:
        if attacker.mount and size.steps_larger(scene, attacker.mount, attack.target) > 0:
            names.append("from the saddle")
        if target.mount and size.steps_larger(scene, target.mount, attack.attacker) > 0:
            names.append("at a rider")
    return names


def _shot_modifiers(scene: Scene, attack: Attack) -> list[tuple[str, int]]:
    """The modifiers for range and Size."""
    terms = [(f"{word} range", RANGES[word]) for word in attack.words if word in RANGES]
    if for_size := size.modifier_to_be_shot(scene, attack.target):
        terms.append((size_label(scene, attack.target), for_size))
    if for_size <= 0 and size.steps_in_combat(scene, attack.target, attack.attacker) > 0:
        terms.append(("smaller", MODIFIERS["smaller"]))
    return terms


def _melee_modifiers(scene: Scene, attack: Attack) -> list[tuple[str, int]]:
    """The modifiers for outnumbering, the target's Conditions, and Size."""
    target, words = scene[attack.target], attack.words
    terms = []
    if "alone" not in words and (odds := outnumbering(scene, attack.target, attack.attacker)):
        terms.append((f"{odds + 1} to 1", OUTNUMBERING[odds]))
    for condition in target.conditions:
        if rule := edition(scene).conditions.get(condition):
            bonus = rule.to_be_hit + (rule.to_be_flanked if "flank" in words else 0)
            if condition == SURPRISED and SURPRISED not in target.marks:
                bonus += FIRST_STRIKE_ON_SURPRISED
            if bonus:
                terms.append((f"{condition.title()} target", bonus))
    if size.steps_in_combat(scene, attack.target, attack.attacker) > 0:
        terms.append(("smaller", MODIFIERS["smaller"]))
    return terms
