"""What the screen shows of a WFRP fight, and what its menus offer."""

from collections.abc import Iterator, Mapping, Sequence

from wfrp_tracker.engine.abilities.ability import ask, tagged
from wfrp_tracker.engine.abilities.kinds import Badges, Usable
from wfrp_tracker.engine.abilities.stats import abilities_of, abilities_with, stats_of
from wfrp_tracker.engine.amend import amendable_test, can_reroll
from wfrp_tracker.engine.choice import Choice
from wfrp_tracker.engine.combat.d100 import ignores_psychology
from wfrp_tracker.engine.combat.hands import UNARMED
from wfrp_tracker.engine.combat.target_numbers import best_target
from wfrp_tracker.engine.rulebook import ENTANGLED, PRONE, STUNNED, SURPRISED, UNCONSCIOUS
from wfrp_tracker.engine.ruleset import Pick
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.game import Column
from wfrp_tracker.games.shared.display import common_attack_picks
from wfrp_tracker.games.shared.turn import weapons_by_likelihood
from wfrp_tracker.games.wfrp.rules import advantage, fortune, injury, loading, movement, round_end
from wfrp_tracker.games.wfrp.rules.condition_table import BLEEDING, BROKEN, FATIGUED, POISONED
from wfrp_tracker.games.wfrp.rules.data import POINTS
from wfrp_tracker.games.wfrp.rules.defence import parry_forbidden_by, skill_to_parry
from wfrp_tracker.games.wfrp.rules.editions import edition
from wfrp_tracker.games.wfrp.rules.magic import magic_choices
from wfrp_tracker.games.wfrp.rules.recovery import HIDDEN
from wfrp_tracker.games.wfrp.rules.situation import ATTACK_WORDS, CIRCUMSTANCES
from wfrp_tracker.games.wfrp.rules.skill_tests import InAnAttack, target_for
from wfrp_tracker.games.wfrp.rules.weapon_abilities import abilities_to_parry
from wfrp_tracker.games.wfrp.rules.weapon_skills import skill_for
from wfrp_tracker.games.wfrp.turn import WfrpTurn
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import CriticalWound, Harmed, StatusChanged, Tested
from wfrp_tracker.model.step import Step
from wfrp_tracker.model.text import Line, listed, number_or_dash, pluralise

_BEFALLS = Tested | Harmed | CriticalWound | StatusChanged
_ADVANTAGE = Column(
    "Adv", 3, lambda _, c: (f"+{c.advantage}" if c.advantage else "", "good"), for_players=True
)


def columns(scene: Scene) -> Sequence[Column]:
    return [] if pools(scene) else [_ADVANTAGE]


def pools(scene: Scene) -> dict[str, int] | None:
    return advantage.system(scene).pools()


def headline(scene: Scene) -> Line:
    if not (both := pools(scene)):
        return []
    return [("Adv ", "dim"), (f"allies {both['allies']}", "pc"), (f" foes {both['foes']}", "foe")]


def tags(scene: Scene, combatant: Combatant) -> list[str]:
    found = [f"Crit {combatant.critical_wounds}"] if combatant.critical_wounds else []
    if found and combatant.wounds == 0 and round_end.has_too_many_criticals(scene, combatant):
        found = ["DYING" if UNCONSCIOUS in combatant.conditions else "dies if Unconscious", *found]
    found += ["grappling"] if combatant.grapples else []
    if combatant.marks:
        found += ["hidden"] if HIDDEN in combatant.marks else []
        found += ["unloaded"] if loading.unloaded(combatant) else []
        found += dict.fromkeys(ask(Badges(combatant), abilities_of(scene, combatant.handle)).words)
    if combatant.fears and not ignores_psychology(scene, combatant.handle):
        found.append("afraid")
    return [*filter(None, found)]


def details(scene: Scene, combatant: Combatant) -> list[Line]:
    profile, now = combatant.profile, stats_of(scene, combatant.handle)
    stats: Line = [("TB ", "dim"), (number_or_dash(now.bonus("t")), "")]
    stats += [("  SB ", "dim"), (number_or_dash(now.bonus("s")), "")]
    stats += [
        ("  M ", "dim"),
        (number_or_dash(stats_of(scene, combatant.mount or combatant.handle).movement), ""),
    ]
    if paces := movement.paces(scene, combatant.handle):
        stats.append((f" ({_pace(combatant, paces)})", "dim"))
    build = [profile.size.title()] if profile.size != "average" else []
    if profile.minion:
        build.append("Minion")
    lines: list[Line] = [stats, [(", ".join(build), "")]] if build else [stats]
    if points := [
        (key.title(), combatant.points[key]) for key in POINTS if key in combatant.points
    ]:
        lines.append([(" · ".join(f"{key} {n}" for key, n in points), "")])
    if combatant.critical_wounds:
        lines.append([(pluralise(combatant.critical_wounds, "Critical Wound"), "bad")])
    if combatant.wounds == 0 and combatant.status == "in":
        count, limit = combatant.marks.get(injury.AT_ZERO, 0), number_or_dash(now.bonus("t"))
        lines.append([(f"At 0 Wounds for {count} of {limit} round ends", "bad")])
    lines += [[(text, "warn")] for text in _state_of_things(scene, combatant)]
    return lines + [[(fear.described(scene.encounter), "warn")] for fear in combatant.fears]


def _state_of_things(scene: Scene, combatant: Combatant) -> Iterator[str]:
    if other := combatant.mount or combatant.rider:
        yield f"{'Rides' if combatant.mount else 'Ridden by'} {scene[other].name}"
    if combatant.grapples:
        yield f"Grappling {listed(scene[each].name for each in combatant.grapples)}"
    yield from (f"{name} is {how}" for name, how in combatant.weapons_lost.items())
    for weapon in stats_of(scene, combatant.handle).weapons:
        if weapon.name in loading.unloaded(combatant):
            so_far, goal = loading.progress(scene, combatant.handle, weapon)
            yield f"{weapon.name} is unloaded: {so_far} of {goal} SL"
    stances = (each for each in abilities_of(scene, combatant.handle) if each.kind == "stance")
    yield from (f"{each.name.capitalize()}: {each.about}" for each in stances)


def _pace(combatant: Combatant, paces: Mapping[str, int]) -> str:
    held, movement = combatant.conditions, paces["walk"] // 2
    if held.keys() & {SURPRISED, UNCONSCIOUS, ENTANGLED}:
        return "no Move"
    if PRONE in held:
        return f"crawl {movement / 2:g}"
    if STUNNED in held:
        return f"walk {movement}, run {paces['run'] // 2}: halved"
    return ", ".join(f"{how} {yards}" for how, yards in paces.items())


def choices(scene: Scene, combatant: Combatant) -> list[Choice]:
    who = scene.encounter.word_for(combatant.handle)
    points = advantage.held_by(scene, combatant.handle)
    found = [Choice("Advantage +1", f"adv {who}")]
    if points:
        found += [Choice("Advantage −1", f"adv {who} -1"), Choice("Advantage to 0", f"adv {who} 0")]
    found += _recoveries(scene, combatant)
    for what, cost in advantage.system(scene).spends.items():
        if cost <= points:
            found.append(Choice(f"Spend {cost} Advantage: {what}", f"spend {who} {what}"))
    found += [Choice("Go on the defensive", f"defend {who}"), Choice("Aim", f"aim {who}")]
    if combatant.engaged and WfrpTurn(scene, combatant).may_leave_melee:
        found += [Choice("Retreat from melee", f"retreat {who}"), Choice("Flee", f"flee {who}")]
    hidden = HIDDEN in combatant.marks
    found.append(
        Choice("Stop hiding", f"unhide {who}") if hidden else Choice("Hide", f"hide {who}")
    )
    found += _further(scene, combatant) + magic_choices.for_the_menu(scene, combatant)
    if edition(scene).psychology:
        found.append(Choice("Suffer Fear", f"fear {who} {{}}", "number"))
        found.append(Choice("Suffer Terror", f"terror {who} {{}}", "number"))
    if combatant.points:
        found.append(Choice("Refill Fortune and Resolve", f"refill {who}"))
    return found


def _further(scene: Scene, combatant: Combatant) -> list[Choice]:
    """What is seldom wanted, or is wanted out of turn."""
    who, found = scene.encounter.word_for(combatant.handle), list(WfrpTurn(scene, combatant).gear())
    for each in tagged(abilities_of(scene, combatant.handle), Usable):
        line = f"use {who} {each.name.lower()}"
        if each.used_on == "one":
            found.append(Choice(each.name, f"{line} on ", "more"))
        elif not each.why_not(scene, combatant.handle, ""):
            found.append(Choice(each.name, line))
    if combatant.mount or combatant.rider:
        found.append(Choice("Dismount", f"dismount {who}"))
    else:
        found.append(Choice("Mount", f"mount {who} on ", "more"))
    found += [Choice("Sprint", f"sprint {who} {{}}", "die")]
    found += [Choice("Take a Critical Wound", f"crit {who} {{}}", "die")]
    if combatant.lost:
        found.append(Choice("Be treated", f"treat {who} by ", "more"))
        found.append(Choice("Drink a Healing Draught", f"draught {who}"))
    return [*found, Choice("Fall some yards", f"fall {who} {{}}", "number")]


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
    switches = ("charge", "flank", "aimed", "offhand", "alone", "free")
    picks = common_attack_picks(scene, attacker.handle, defences, ATTACK_WORDS, switches)
    cover = {each.label: word for word, each in CIRCUMSTANCES.items() if each.group == "cover"}
    rest = {each.word.about: word for word, each in CIRCUMSTANCES.items() if each.group != "cover"}
    return [
        *picks,
        Pick("Cover", {"none": ""} | cover),
        Pick("Situation", {"nothing more": ""} | rest),
    ]


def second_thoughts(scene: Scene, step: Step) -> list[Choice]:
    """What a PC, or a wizard, could still do about this step."""
    involved = (e.who for e in step.events if isinstance(e, _BEFALLS))
    pcs = (scene[each] for each in dict.fromkeys(involved) if scene.is_a_player(each))
    own = [choice for pc in pcs for choice in _second_thoughts_of(scene, step, pc)]
    return [*own, *magic_choices.second_thoughts(scene, step)]


def _second_thoughts_of(scene: Scene, step: Step, pc: Combatant) -> Iterator[Choice]:
    who = scene.encounter.word_for(pc.handle)

    def choice(label: str, short: str, line: str) -> Choice:
        return Choice(f"{pc.name}: {label}", line, short=f"{pc.name}: {short}", pressing=True)

    if pc.points.get("fortune") and (test := amendable_test(step, pc.handle)):
        if can_reroll(step, test):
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


def figures(scene: Scene, handle: str) -> tuple[int | None, int | None]:
    """The targets that the combatant needs to attack and to defend, against nobody special."""
    combatant = scene[handle]
    weapon = next(iter(weapons_by_likelihood(scene, combatant)), UNARMED)
    striking = InAnAttack("attack", weapon, abilities_with(scene, handle, weapon), ())
    offence = target_for(scene, handle, skill_for(combatant, weapon), attack=striking).total
    if combatant.conditions.keys() & {UNCONSCIOUS, SURPRISED}:
        return None if UNCONSCIOUS in combatant.conditions else offence, None
    own = abilities_of(scene, handle)
    ways = [target_for(scene, handle, "Dodge", attack=InAnAttack("dodge", UNARMED, own, ()))]
    if not parry_forbidden_by(scene, handle):
        parry = InAnAttack("parry", UNARMED, abilities_to_parry(scene, handle), ())
        ways.append(target_for(scene, handle, skill_to_parry(scene, handle), attack=parry))
    return offence, best_target(ways).total
