"""What the screen shows of a WFRP fight, and what its menus offer."""

from collections.abc import Sequence

from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.text import Line, counted, shown
from wfrp_tracker.rules.attack import common_picks
from wfrp_tracker.rules.ruleset import Choice, Column, Pick
from wfrp_tracker.rules.scene import Scene
from wfrp_tracker.rules.wfrp import advantage, injury, psychology
from wfrp_tracker.rules.wfrp.attack_plan import AIMING, DEFENDING
from wfrp_tracker.rules.wfrp.data import POINTS
from wfrp_tracker.rules.wfrp.editions import edition
from wfrp_tracker.rules.wfrp.qualities import quality_named, weapons_of
from wfrp_tracker.rules.wfrp.recovery import HIDDEN
from wfrp_tracker.rules.wfrp.skill_tests import EFFORT
from wfrp_tracker.rules.wfrp.verbs.combat import ATTACK_WORDS

_ADVANTAGE = Column(
    "Adv", 3, lambda _, c: (f"+{c.advantage}" if c.advantage else "", "good"), for_players=True
)
_MARKS = {HIDDEN: "hidden", AIMING: "aiming", DEFENDING: "defending", EFFORT: "effort"}


def columns(scene: Scene) -> Sequence[Column]:
    return [] if advantage.pooled(scene) else [_ADVANTAGE]


def pools(scene: Scene) -> dict[str, int] | None:
    if not advantage.pooled(scene):
        return None
    return {pool: scene.encounter.pools.get(pool, 0) for pool in advantage.POOLS}


def headline(scene: Scene) -> Line:
    if not (both := pools(scene)):
        return []
    return [("Adv ", "dim"), (f"allies {both['allies']}", "pc"), (f" foes {both['foes']}", "foe")]


def tags(scene: Scene, combatant: Combatant) -> list[str]:
    found = [f"Crit {combatant.critical_wounds}"] * bool(combatant.critical_wounds)
    found += ["afraid"] * bool(combatant.fears)
    return found + [word for mark, word in _MARKS.items() if mark in combatant.marks]


def details(scene: Scene, combatant: Combatant) -> list[Line]:
    profile = combatant.profile
    numbers: Line = [("TB ", "dim"), (shown(profile.bonus("t")), "")]
    numbers += [("  SB ", "dim"), (shown(profile.bonus("s")), "")]
    numbers += [("  M ", "dim"), (shown(profile.movement), "")]
    if profile.movement is not None:
        numbers.append((f" ({_pace(combatant, profile.movement)})", "dim"))
    build = [profile.size.title()] * (profile.size != "average") + ["Minion"] * profile.minion
    lines: list[Line] = [numbers, [(", ".join(build), "")]] if build else [numbers]
    if points := [
        (key.title(), combatant.points[key]) for key in POINTS if key in combatant.points
    ]:
        lines.append([(" · ".join(f"{key} {n}" for key, n in points), "")])
    if combatant.critical_wounds:
        lines.append([(counted(combatant.critical_wounds, "Critical Wound"), "bad")])
    if combatant.wounds == 0 and combatant.status == "in":
        count, limit = combatant.marks.get(injury.AT_ZERO, 0), shown(profile.bonus("t"))
        lines.append([(f"At 0 Wounds for {count} of {limit} round ends", "bad")])
    return lines + [[(psychology.describe(scene, fear), "warn")] for fear in combatant.fears]


def _pace(combatant: Combatant, movement: int) -> str:
    held = combatant.conditions
    if held.keys() & {"surprised", "unconscious", "entangled"}:
        return "no Move"
    if "prone" in held:
        return f"crawl {movement / 2:g}"
    if "stunned" in held:
        return f"walk {movement}, run {2 * movement}: halved"
    return f"walk {2 * movement}, run {4 * movement}"


def automated(name: str) -> bool:
    return quality_named(name) is not None or name.lower() in ("range", "fear", "terror")


def choices(scene: Scene, combatant: Combatant) -> list[Choice]:
    who, points = (
        scene.encounter.word_for(combatant.handle),
        advantage.held_by(scene, combatant.handle),
    )
    found = [Choice("Advantage +1", f"adv {who}")]
    if points:
        found += [Choice("Advantage −1", f"adv {who} -1"), Choice("Advantage to 0", f"adv {who} 0")]
    found += _recoveries(scene, combatant)
    if advantage.pooled(scene):
        for what, cost in (advantage.SPENDS | {"effort": 2}).items():
            if cost <= points:
                found.append(Choice(f"Spend {cost} Advantage: {what}", f"spend {who} {what}"))
    found += [Choice("Go on the defensive", f"defend {who}"), Choice("Aim", f"aim {who}")]
    if combatant.engaged:
        found += [Choice("Retreat from melee", f"retreat {who}"), Choice("Flee", f"flee {who}")]
    hidden = HIDDEN in combatant.marks
    found.append(
        Choice("Stop hiding", f"unhide {who}") if hidden else Choice("Hide", f"hide {who}")
    )
    if edition(scene).psychology:
        found.append(Choice("Suffer Fear", f"fear {who} {{}}", "number"))
        found.append(Choice("Suffer Terror", f"terror {who} {{}}", "number"))
    if combatant.points:
        found.append(Choice("Refill Fortune and Resolve", f"refill {who}"))
    return found


def _recoveries(scene: Scene, combatant: Combatant) -> list[Choice]:
    who, held, found = scene.encounter.word_for(combatant.handle), combatant.conditions, []
    awake = "unconscious" not in held
    for key, rule in edition(scene).conditions.items():
        if key not in held:
            continue
        line = f"recover {who} {key}"
        if rule.recovery and awake and not (key == "broken" and combatant.engaged):
            found.append(
                Choice(f"{rule.recovery} Test against {key.title()}", f"{line} {{}}", "die")
            )
        active = scene.encounter.active
        if key in ("bleeding", "poisoned") and active and active != combatant.handle:
            label = f"{scene[active].name}'s Heal Test against {key.title()}"
            found.append(Choice(label, f"{line} by {scene.encounter.word_for(active)} {{}}", "die"))
        if combatant.points.get("resolve"):
            found.append(Choice(f"Spend Resolve on {key.title()}", f"resolve {who} {key}"))
    if "prone" in held and awake and combatant.wounds != 0:
        found.append(Choice("Stand up", f"stand {who}"))
    if "fatigued" in held or not awake:
        found.append(Choice("Rest for some hours", f"rest {who} {{}}", "number"))
    return found


def attack_picks(scene: Scene, attacker: Combatant) -> list[Pick]:
    defences = {"the better one": "", "Melee": "parry", "Dodge": "dodge", "none": "unopposed"}
    switches = ("charge", "flank", "aimed", "offhand", "alone", "free")
    return common_picks(weapons_of(attacker), defences, ATTACK_WORDS, switches)
