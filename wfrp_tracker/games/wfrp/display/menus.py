"""What the menus offer in a WFRP fight."""

from collections.abc import Iterator, Sequence

from wfrp_tracker.engine.abilities.ability import tagged
from wfrp_tracker.engine.abilities.kinds import Usable
from wfrp_tracker.engine.abilities.stats import abilities_of, has
from wfrp_tracker.engine.amend import amendable_test, can_reroll
from wfrp_tracker.engine.choice import Choice
from wfrp_tracker.engine.combat.target_numbers import most_skilled_at
from wfrp_tracker.engine.rulebook import PRONE, UNCONSCIOUS
from wfrp_tracker.engine.ruleset import Pick
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.shared.display import common_attack_picks
from wfrp_tracker.games.wfrp import magic_choices
from wfrp_tracker.games.wfrp.rules import advantage, fortune
from wfrp_tracker.games.wfrp.rules.condition_table import BLEEDING, BROKEN, FATIGUED, POISONED
from wfrp_tracker.games.wfrp.rules.editions import edition
from wfrp_tracker.games.wfrp.rules.healing import CanOperate, injury_awaiting, why_not_treat
from wfrp_tracker.games.wfrp.rules.recovery import HIDDEN
from wfrp_tracker.games.wfrp.rules.situation import ATTACK_WORDS, CIRCUMSTANCES
from wfrp_tracker.games.wfrp.turn import WfrpTurn
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import CriticalWound, Harmed, StatusChanged, Tested
from wfrp_tracker.model.step import Step

_BEFALLS = Tested | Harmed | CriticalWound | StatusChanged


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


def care(scene: Scene, party: Sequence[Combatant]) -> list[Choice]:
    """Bleeding and the like first, since they would not wait for a night."""
    if not (healer := most_skilled_at("Heal", party)):
        return []
    word_for, by = scene.encounter.word_for, f"by {scene.encounter.word_for(healer.handle)} {{}}"
    found = []
    for each in party:
        who = word_for(each.handle)
        for key in (BLEEDING, POISONED):
            if key in each.conditions and key in scene.rules.conditions:
                label = f"Treat {each.name}'s {key.title()}"
                found.append(Choice(label, f"recover {who} {key} {by}", "die"))
        if injury_awaiting(each, "surgery") and has(scene, healer.handle, CanOperate):
            found.append(Choice(f"Operate on {each.name}", f"surgery {who} {by}", "die"))
    if hurt := [word_for(each.handle) for each in party if not why_not_treat(scene, each)]:
        found.append(Choice("Treat Wounds", f"treat {','.join(hurt)} {by}", "die"))
    return found
