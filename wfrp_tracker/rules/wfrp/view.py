"""What the screen shows of a WFRP fight, and what its menus offer."""

from collections.abc import Callable, Iterator, Sequence

from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import CriticalWound, Did, Harmed, Tested
from wfrp_tracker.model.step import Step
from wfrp_tracker.model.text import Line, counted, shown, signed
from wfrp_tracker.rules.abilities.numbers import numbers_of
from wfrp_tracker.rules.attack_picks import common_picks
from wfrp_tracker.rules.choice import Choice
from wfrp_tracker.rules.rulebook import PRONE, STUNNED, SURPRISED, UNCONSCIOUS
from wfrp_tracker.rules.ruleset import Column, Pick
from wfrp_tracker.rules.scene import Scene
from wfrp_tracker.rules.wfrp import advantage, fortune, injury
from wfrp_tracker.rules.wfrp.abilities import ABILITIES
from wfrp_tracker.rules.wfrp.attack_plan import ATTACK_WORDS
from wfrp_tracker.rules.wfrp.condition_table import BLEEDING, BROKEN, ENTANGLED, FATIGUED, POISONED
from wfrp_tracker.rules.wfrp.data import AIMING, DEFENDING, EFFORT, POINTS
from wfrp_tracker.rules.wfrp.editions import edition
from wfrp_tracker.rules.wfrp.recovery import HIDDEN

_ADVANTAGE = Column(
    "Adv", 3, lambda _, c: (f"+{c.advantage}" if c.advantage else "", "good"), for_players=True
)
_MARKS = {HIDDEN: "hidden", AIMING: "aiming", DEFENDING: "defending", EFFORT: "effort"}
DEEDS: dict[str, Callable[[Did], str]] = {
    "defend": lambda did: f"is on the defensive: {signed(did.amount or 0)} to defend",
    "aim": lambda did: f"aims: {signed(did.amount or 0)} on the next shot",
    "first": lambda did: f"will go first in round {did.amount}",
    "leave": lambda _: "leaves the melee",
    "hide": lambda _: "hides",
    "unhide": lambda _: "is no longer hidden",
    "rest": lambda did: f"rests for {counted(did.amount or 0, 'hour')}",
    "strike back": lambda did: f"strikes back ({did.thing})",
    "ward": lambda _: "shrugs the blow off",
    "lie": lambda did: f"lies at 0 Wounds: round {did.amount} of {did.thing} before Unconscious",
}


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
    found = [f"Crit {combatant.critical_wounds}"] if combatant.critical_wounds else []
    found += ["afraid"] if combatant.fears else []
    return found + [word for mark, word in _MARKS.items() if mark in combatant.marks]


def details(scene: Scene, combatant: Combatant) -> list[Line]:
    profile, now = combatant.profile, numbers_of(scene, combatant.handle)
    numbers: Line = [("TB ", "dim"), (shown(now.bonus("t")), "")]
    numbers += [("  SB ", "dim"), (shown(now.bonus("s")), "")]
    numbers += [("  M ", "dim"), (shown(now.movement), "")]
    if now.movement is not None:
        numbers.append((f" ({_pace(combatant, now.movement)})", "dim"))
    build = [profile.size.title()] if profile.size != "average" else []
    if profile.minion:
        build.append("Minion")
    lines: list[Line] = [numbers, [(", ".join(build), "")]] if build else [numbers]
    if points := [
        (key.title(), combatant.points[key]) for key in POINTS if key in combatant.points
    ]:
        lines.append([(" · ".join(f"{key} {n}" for key, n in points), "")])
    if combatant.critical_wounds:
        lines.append([(counted(combatant.critical_wounds, "Critical Wound"), "bad")])
    if combatant.wounds == 0 and combatant.status == "in":
        count, limit = combatant.marks.get(injury.AT_ZERO, 0), shown(now.bonus("t"))
        lines.append([(f"At 0 Wounds for {count} of {limit} round ends", "bad")])
    return lines + [[(fear.described(scene.encounter), "warn")] for fear in combatant.fears]


def _pace(combatant: Combatant, movement: int) -> str:
    held = combatant.conditions
    if held.keys() & {SURPRISED, UNCONSCIOUS, ENTANGLED}:
        return "no Move"
    if PRONE in held:
        return f"crawl {movement / 2:g}"
    if STUNNED in held:
        return f"walk {movement}, run {2 * movement}: halved"
    return f"walk {2 * movement}, run {4 * movement}"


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
    awake = UNCONSCIOUS not in held
    for key, rule in edition(scene).conditions.items():
        if key not in held:
            continue
        line = f"recover {who} {key}"
        if rule.recovery and awake and not (key == BROKEN and combatant.engaged):
            found.append(
                Choice(f"{rule.recovery} Test against {key.title()}", f"{line} {{}}", "die")
            )
        active = scene.encounter.active
        if key in (BLEEDING, POISONED) and active and active != combatant.handle:
            label = f"{scene[active].name}'s Heal Test against {key.title()}"
            found.append(Choice(label, f"{line} by {scene.encounter.word_for(active)} {{}}", "die"))
        if combatant.points.get("resolve"):
            found.append(Choice(f"Spend Resolve on {key.title()}", f"resolve {who} {key}"))
    if PRONE in held and awake and combatant.wounds != 0:
        found.append(Choice("Stand up", f"stand {who}"))
    if FATIGUED in held or not awake:
        found.append(Choice("Rest for some hours", f"rest {who} {{}}", "number"))
    return found


def attack_picks(scene: Scene, attacker: Combatant) -> list[Pick]:
    defences = {"the better one": "", "Melee": "parry", "Dodge": "dodge", "none": "unopposed"}
    switches = ("charge", "flank", "aimed", "offhand", "alone", *ABILITIES.words)
    return common_picks(scene, attacker.handle, defences, ATTACK_WORDS | ABILITIES.words, switches)


def second_thoughts(scene: Scene, step: Step) -> list[Choice]:
    """What a PC could still do about this step."""
    involved = (e.who for e in step.events if isinstance(e, Tested | Harmed | CriticalWound))
    pcs = [
        scene[h] for h in dict.fromkeys(involved) if h in scene.everyone and scene[h].side == "pc"
    ]
    return [choice for pc in pcs for choice in _second_thoughts_of(scene, step, pc)]


def _second_thoughts_of(scene: Scene, step: Step, pc: Combatant) -> Iterator[Choice]:
    who = scene.encounter.word_for(pc.handle)

    def choice(label: str, short: str, line: str) -> Choice:
        return Choice(f"{pc.name}: {label}", line, short=f"{pc.name}: {short}", pressing=True)

    if pc.points.get("fortune") and (test := fortune.own_test(step, pc.handle)):
        if fortune.can_reroll(step, test):
            yield choice("reroll with Fortune", "reroll", f"fortune {who} {{}}")._replace(
                asks="die"
            )
        yield choice("+1 SL with Fortune", "+1 SL", f"fortune {who} sl")._replace(pressing=False)
    wounds = fortune.critical_wounds(step, pc.handle)
    if any(fortune.can_deflect(scene.encounter, each) for each in wounds):
        yield choice("deflect the Critical Wound", "deflect", f"deflect {who}")
    if pc.points.get("fate") and pc.status == "dead":
        yield choice("cheat death with Fate", "Fate", f"fate {who}")
    elif pc.points.get("fate") and pc.wounds == 0 and fortune.last_blow_on(step, pc.handle):
        yield choice("cancel the blow with Fate", "Fate", f"fate {who}")
