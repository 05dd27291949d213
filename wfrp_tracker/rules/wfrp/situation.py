"""The words of an attack, and what they and the state of the fight add to its target."""

from wfrp_tracker.model.events import Terms
from wfrp_tracker.model.text import signed
from wfrp_tracker.rules.abilities.attack import Attack, AttackWord
from wfrp_tracker.rules.attack import range_words
from wfrp_tracker.rules.circumstances import Circumstance, terms_for
from wfrp_tracker.rules.engagement import outnumbering
from wfrp_tracker.rules.rulebook import SURPRISED
from wfrp_tracker.rules.scene import Scene
from wfrp_tracker.rules.wfrp import advantage, size
from wfrp_tracker.rules.wfrp.condition_table import FIRST_STRIKE_ON_SURPRISED
from wfrp_tracker.rules.wfrp.data import AIMING, MODIFIERS, OUTNUMBERING, RANGES
from wfrp_tracker.rules.wfrp.editions import edition

DARK, CRAMPED, REACH, INTO_MELEE, GROUP = "darkness", "no room", "reach", "into melee", "a group"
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
    "critical": AttackWord("a called-out SL was a Critical", "double"),
    "fumble": AttackWord("a called-out SL was a Fumble", "double"),
    "free": AttackWord("a free attack that the attacker has, at its cost"),
    "deathblow": AttackWord("on to another foe, after a hit on a smaller one", only="melee"),
    **{word: each.word for word, each in CIRCUMSTANCES.items()},
}


def size_label(scene: Scene, handle: str) -> str:
    return f"{scene[handle].profile.size} target"


def grace_of(scene: Scene, attack: Attack) -> int:
    """A shot that passes only through so much of its target has no SL."""
    said = terms_for(attack, CIRCUMSTANCES)
    for_a_group = sum(points for label, points in said if label == GROUP)
    return max(0, size.to_be_shot(scene, attack.target)) + for_a_group


def situation_of(scene: Scene, attack: Attack, helpless: bool) -> Terms:
    target, words = scene[attack.target], attack.words
    named = ["called shot"] if attack.called and not helpless else []
    if words:
        named += sorted(words & {"flank", "fleeing"})
        if "aimed" in words and attack.weapon.ranged and AIMING not in scene[attack.attacker].marks:
            named.append(AIMING)
        if "offhand" in words:
            named.append("off hand")
        if attack.charges and advantage.pooled(scene):
            named.append("charge")
    if target.grapples and attack.attacker not in target.grapples:
        behind = any(
            advantage.held_by(scene, other) > advantage.held_by(scene, attack.target)
            for other in target.grapples
        )
        named.append("grappled" if behind else "grappling")
    if not attack.weapon.ranged:
        named += _of_mounts(scene, attack)
    terms = [*((name, MODIFIERS[name]) for name in named), *terms_for(attack, CIRCUMSTANCES)]
    if attack.weapon.ranged:
        terms += [(f"{word} range", RANGES[word]) for word in words if word in RANGES]
        if for_size := size.to_be_shot(scene, attack.target):
            terms.append((size_label(scene, attack.target), for_size))
        if for_size <= 0 and size.steps_in_combat(scene, attack.target, attack.attacker) > 0:
            terms.append(("smaller", MODIFIERS["smaller"]))
        return tuple(terms)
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
    return tuple(terms)


def _of_mounts(scene: Scene, attack: Attack) -> list[str]:
    own, theirs, named = scene[attack.attacker].mount, scene[attack.target].mount, []
    if own and size.steps_larger(scene, own, attack.target) > 0:
        named.append("from the saddle")
    if theirs and size.steps_larger(scene, theirs, attack.attacker) > 0:
        named.append("at a rider")
    return named
