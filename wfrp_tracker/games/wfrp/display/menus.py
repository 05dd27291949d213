"""What the menus offer in a WFRP fight: for a combatant, after a step, and between fights."""

from collections.abc import Iterator, Sequence

from wfrp_tracker.engine.abilities.ability import tagged
from wfrp_tracker.engine.abilities.kinds import Usable
from wfrp_tracker.engine.abilities.stats import abilities_of, has
from wfrp_tracker.engine.action import action_from
from wfrp_tracker.engine.amend import amendable_test, can_reroll
from wfrp_tracker.engine.choice import Choice, also_on, sparing
from wfrp_tracker.engine.combat.areas import is_in_range
from wfrp_tracker.engine.combat.engagement import can_be_engaged
from wfrp_tracker.engine.combat.overcasting import DURATION, SPARE, can_take_more_targets
from wfrp_tracker.engine.combat.places import is_laid_out
from wfrp_tracker.engine.combat.spells import spell_of
from wfrp_tracker.engine.combat.target_numbers import most_skilled_at
from wfrp_tracker.engine.rulebook import PRONE, STUNNED, UNCONSCIOUS
from wfrp_tracker.engine.ruleset import Pick
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.shared.display import common_attack_picks, struck_by_an_area
from wfrp_tracker.games.wfrp.magic_choices import verb_for
from wfrp_tracker.games.wfrp.rules import advantage, fortune
from wfrp_tracker.games.wfrp.rules.aftermath import has_a_test_due
from wfrp_tracker.games.wfrp.rules.condition_table import BLEEDING, BROKEN, CORE, FATIGUED, POISONED
from wfrp_tracker.games.wfrp.rules.editions import edition
from wfrp_tracker.games.wfrp.rules.healing import CanOperate, injury_awaiting, why_not_treat
from wfrp_tracker.games.wfrp.rules.magic import channelling, dispelling
from wfrp_tracker.games.wfrp.rules.magic.invoking import Invoke
from wfrp_tracker.games.wfrp.rules.magic.lores import lore_of
from wfrp_tracker.games.wfrp.rules.recovery import HIDDEN, best_to_stop_bleeding
from wfrp_tracker.games.wfrp.rules.situation import ATTACK_WORDS, CIRCUMSTANCES
from wfrp_tracker.games.wfrp.turn import WfrpTurn
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import CriticalWound, Harmed, Invoked, StatusChanged, Tested
from wfrp_tracker.model.spell import Spell
from wfrp_tracker.model.step import Step
from wfrp_tracker.model.text import as_token

# The events that a player may want to spend a point on.
_WORTH_A_SECOND_THOUGHT = Tested | Harmed | CriticalWound | StatusChanged
_MOST_EXTRA_TARGETS_OFFERED = 8


# A combatant's menu


def choices(scene: Scene, combatant: Combatant) -> list[Choice]:
    """The entries of a combatant's menu, whoever's turn it is."""
    who = scene.encounter.word_for(combatant.handle)
    points = advantage.held_by(scene, combatant.handle)
    entries = [Choice("Advantage +1", f"adv {who}")]
    if points:
        entries += [
            Choice("Advantage −1", f"adv {who} -1"),
            Choice("Advantage to 0", f"adv {who} 0"),
        ]
    entries += _recoveries(scene, combatant)
    for what, cost in advantage.system(scene).spends.items():
        if cost <= points:
            entries.append(Choice(f"Spend {cost} Advantage: {what}", f"spend {who} {what}"))
    entries += [Choice("Go on the defensive", f"defend {who}"), Choice("Aim", f"aim {who}")]
    if combatant.engaged and WfrpTurn(scene, combatant).may_leave_melee:
        entries += [Choice("Retreat from melee", f"retreat {who}"), Choice("Flee", f"flee {who}")]
    if HIDDEN in combatant.marks:
        entries.append(Choice("Stop hiding", f"unhide {who}"))
    else:
        entries.append(Choice("Hide", f"hide {who}"))
    entries += _rarer_actions(scene, combatant) + _magic(scene, combatant)
    if edition(scene).psychology:
        entries.append(Choice("Suffer Fear", f"fear {who} {{}}", "number"))
        entries.append(Choice("Suffer Terror", f"terror {who} {{}}", "number"))
    if combatant.points:
        entries.append(Choice("Refill Fortune and Resolve", f"refill {who}"))
    return entries


def _rarer_actions(scene: Scene, combatant: Combatant) -> list[Choice]:
    """The entries for gear, abilities, mounts, injury and healing."""
    who = scene.encounter.word_for(combatant.handle)
    entries = list(WfrpTurn(scene, combatant).gear())
    for ability in tagged(abilities_of(scene, combatant.handle), Usable):
        line = f"use {who} {ability.name.lower()}"
        if ability.used_on == "one":
            entries.append(Choice(ability.name, f"{line} on ", "more"))
        elif not ability.why_not(scene, combatant.handle, ""):
            entries.append(Choice(ability.name, line))
    if combatant.mount or combatant.rider:
        entries.append(Choice("Dismount", f"dismount {who}"))
    else:
        entries.append(Choice("Mount", f"mount {who} on ", "more"))
    entries += [Choice("Sprint", f"sprint {who} {{}}", "die")]
    entries += [Choice("Take a Critical Wound", f"crit {who} {{}}", "die")]
    if combatant.lost:
        entries.append(Choice("Be treated", f"treat {who} by ", "more"))
        entries.append(Choice("Drink a Healing Draught", f"draught {who}"))
    return [*entries, Choice("Fall some yards", f"fall {who} {{}}", "number")]


def _recoveries(scene: Scene, combatant: Combatant) -> list[Choice]:
    """The entries for each way to be rid of the Conditions that the combatant has."""
    who, held = scene.encounter.word_for(combatant.handle), combatant.conditions
    entries = []
    awake = UNCONSCIOUS not in held
    for key, rule in edition(scene).conditions.items():
        if key not in held:
            continue
        line = f"recover {who} {key}"
        if rule.recovery_skill and awake and not (key == BROKEN and combatant.engaged):
            entries.append(
                Choice(f"{rule.recovery_skill} Test against {key.title()}", f"{line} {{}}", "die")
            )
        active = scene.encounter.active
        if key in (BLEEDING, POISONED) and active and active != combatant.handle:
            label = f"{scene[active].name}'s Heal Test against {key.title()}"
            entries.append(
                Choice(label, f"{line} by {scene.encounter.word_for(active)} {{}}", "die")
            )
        if combatant.points.get("resolve"):
            entries.append(Choice(f"Spend Resolve on {key.title()}", f"resolve {who} {key}"))
    if PRONE in held and awake and combatant.wounds != 0:
        entries.append(Choice("Stand up", f"stand {who}"))
    if FATIGUED in held or not awake:
        entries.append(Choice("Rest for some hours", f"rest {who} {{}}", "number"))
    return entries


def _magic(scene: Scene, combatant: Combatant) -> list[Choice]:
    """The entries for spells, prayers and Corruption."""
    who = scene.encounter.word_for(combatant.handle)
    entries = []
    for spell in combatant.profile.spells:
        verb = verb_for(spell)
        line = f"{verb} {as_token(spell.name.lower())} by {who} "
        entries.append(Choice(f"{verb.title()} {spell.name}", line, "more"))
    if channelling.gathered(combatant).total:
        entries.append(Choice("Interrupt the channelling", f"interrupt {who} {{}}", "die"))
    if any(spell.art == "prayer" for spell in combatant.profile.spells):
        entries.append(Choice("Sin +1", f"count {who} sin +1"))
    return [
        *entries,
        Choice("Spells and prayers: give one", "spells"),
        Choice("Test against Corruption", f"corruption {who} ", "more"),
        Choice("Reroll for 1 Corruption", f"darkdeal {who} {{}}", "die"),
    ]


# The attack dialog


def attack_picks(scene: Scene, attacker: Combatant) -> list[Pick]:
    """What the attack dialog lets the GM choose, each with the words that it adds to the line."""
    defences = {"the better one": "", "Melee": "parry", "Dodge": "dodge", "none": "unopposed"}
    switches = ("charge", "flank", "aimed", "offhand", "alone", "free")
    cover, situations = {"none": ""}, {"nothing more": ""}
    for word, circumstance in CIRCUMSTANCES.items():
        if circumstance.group == "cover":
            cover[circumstance.label] = word
        else:
            situations[circumstance.word.about] = word
    return [
        *common_attack_picks(scene, attacker.handle, defences, ATTACK_WORDS, switches),
        Pick("Cover", cover),
        Pick("Situation", situations),
    ]


# After a step


def second_thoughts(scene: Scene, step: Step) -> list[Choice]:
    """What a PC, or a wizard, could still do about this step."""
    involved = (event.who for event in step.events if isinstance(event, _WORTH_A_SECOND_THOUGHT))
    offers: list[Choice] = []
    for handle in dict.fromkeys(involved):
        if scene.is_a_player(handle):
            offers += _second_thoughts_of(scene, step, scene[handle])
    if step.id and step.verb == "attack" and is_laid_out(scene.encounter):
        offers += sparing(scene, step, struck_by_an_area(scene, step))
    return [*offers, *_second_thoughts_on_a_spell(scene, step)]


def _second_thoughts_of(scene: Scene, step: Step, pc: Combatant) -> Iterator[Choice]:
    """The ways in which a PC could spend Fortune, armour or Fate on this step."""
    who = scene.encounter.word_for(pc.handle)

    def choice(label: str, short: str, line: str) -> Choice:
        return Choice(
            f"{pc.name}: {label}",
            line,
            short=f"{pc.name}: {short}",
            pressing=True,
            spent_by=pc.handle,
        )

    if pc.points.get("fortune") and (test := amendable_test(step, pc.handle)):
        if can_reroll(step, test):
            reroll = choice("reroll with Fortune", "reroll", f"fortune {who} {{}}")
            yield reroll._replace(asks="die", fades=True)
        yield choice("+1 SL with Fortune", "+1 SL", f"fortune {who} sl")._replace(pressing=False)
    wounds = fortune.critical_wounds(step, pc.handle)
    if any(fortune.can_deflect(scene.encounter, wound) for wound in wounds):
        yield choice("deflect the Critical Wound", "deflect", f"deflect {who}")
    if pc.points.get("fate") and pc.status == "dead":
        yield choice("cheat death with Fate", "Fate", f"fate {who}")
    elif pc.points.get("fate") and pc.wounds == 0 and fortune.last_blow_on(step, pc.handle):
        yield choice("cancel the blow with Fate", "Fate", f"fate {who}")


def _second_thoughts_on_a_spell(scene: Scene, step: Step) -> Iterator[Choice]:
    """What may still be done about a spell that has worked: more targets, a rider, a dispel."""
    worked = (event for event in step.events if isinstance(event, Invoked) and event.works)
    invoked = next(worked, None)
    if not (invoked and step.id and invoked.who in scene.everyone):
        return
    declared = action_from(step.action)
    assert isinstance(declared, Invoke)
    caster = scene[declared.who]
    spell = spell_of(caster, declared.art, declared.spell) or Spell(declared.spell, declared.art)
    first_target = scene.encounter.anyone(next(iter(invoked.targets), "")) or caster

    def choice(label: str, line: str) -> Choice:
        return Choice(label, line, "die" if "{}" in line else "", short=label, pressing=True)

    # The bar shows those nearest to the turn's own, so the likeliest come last.
    has_spare_overcasts = any(what in (DURATION, SPARE) for what, _ in invoked.spent)
    if "area" in spell.tags and first_target.place is not None:
        yield from sparing(scene, step, invoked.targets)
    elif "area" in spell.tags or (has_spare_overcasts and can_take_more_targets(spell)):
        only_heals = "heal" in spell.tags and not spell.changes
        others = [
            handle
            for handle in scene.fighting()
            if handle not in invoked.targets
            and not scene[handle].is_enemy_of(first_target)
            and (scene[handle].lost or not only_heals)
            and is_in_range(scene, caster.handle, spell, handle)
        ]
        yield from also_on(scene, step, others[:_MOST_EXTRA_TARGETS_OFFERED])

    rider = "" if "rider" in declared.words else lore_of(scene, declared.who, spell).rider
    is_a_condition = rider in CORE
    if rider and (not is_a_condition or first_target.is_enemy_of(caster)):
        yield choice(f"Add {rider.title()}", f"fix step={step.id} rider")

    if declared.art == "spell" and not declared.dispeller:
        for wizard in dispelling.who_could(scene, declared.who):
            line = f"dispel by {scene.encounter.word_for(wizard)} step={step.id} {{}}"
            yield choice(f"{scene[wizard].name}: dispel", line)


# Between fights


def care(scene: Scene, party: Sequence[Combatant]) -> list[Choice]:
    """What will not wait; any Tests that the fight has left; then the rest of the tending."""
    is_due = scene.encounter.phase == "over" and any(map(has_a_test_due, party))
    tests = [Choice("Aftermath", "aftermath", pressing=True)] if is_due else []
    tending = [
        *_first_aid(scene, party),
        *_care_by_skill(scene, party),
        *_care_by_magic(scene, party),
    ]
    urgent = [choice for choice in tending if choice.pressing]
    return [
        *_getting_their_breath(scene, party),
        *urgent,
        *tests,
        *(choice for choice in tending if not choice.pressing),
    ]


def _getting_their_breath(scene: Scene, party: Sequence[Combatant]) -> Iterator[Choice]:
    """Ending the Conditions that would pass within moments, and hamper every Test until then."""
    for key in (STUNNED, BROKEN):
        if shaken := [scene.encounter.word_for(pc.handle) for pc in party if key in pc.conditions]:
            line = f"cond {','.join(shaken)} {key} off"
            yield Choice(f"Shake off {key.title()}", line, pressing=True)


def _first_aid(scene: Scene, party: Sequence[Combatant]) -> Iterator[Choice]:
    """Stopping each one's Bleeding: by a Test, or on the GM's word if nobody can make one."""
    word_for, helper = scene.encounter.word_for, best_to_stop_bleeding(party)
    for patient in (each for each in party if BLEEDING in each.conditions):
        who = word_for(patient.handle)
        choice = Choice(f"Stop {patient.name}'s Bleeding", f"cond {who} bleeding off")
        if helper:
            by = f"by {word_for(helper[0].handle)} {helper[1]}".strip()
            label = f"Treat {patient.name}'s Bleeding"
            choice = Choice(label, f"recover {who} bleeding {by} {{}}", "die")
        yield choice._replace(pressing=True, helps=patient.handle)


def _care_by_skill(scene: Scene, party: Sequence[Combatant]) -> Iterator[Choice]:
    """What else the best healer can do. Poison will not wait."""
    healer = most_skilled_at("Heal", party)
    if not healer:
        return
    word_for = scene.encounter.word_for
    by_the_healer = f"by {word_for(healer.handle)} {{}}"
    for patient in party:
        who = word_for(patient.handle)
        if POISONED in patient.conditions:
            label, line = (
                f"Treat {patient.name}'s poison",
                f"recover {who} poisoned {by_the_healer}",
            )
            yield Choice(label, line, "die", pressing=True, helps=patient.handle)
        if injury_awaiting(patient, "surgery") and has(scene, healer.handle, CanOperate):
            yield Choice(f"Operate on {patient.name}", f"surgery {who} {by_the_healer}", "die")
    hurt = [word_for(patient.handle) for patient in party if not why_not_treat(scene, patient)]
    if hurt:
        yield Choice("Treat Wounds", f"treat {','.join(hurt)} {by_the_healer}", "die")


def _care_by_magic(scene: Scene, party: Sequence[Combatant]) -> Iterator[Choice]:
    """Each healing spell or prayer, on each who is hurt and whom it can reach."""
    word_for = scene.encounter.word_for
    hurt = [patient for patient in party if patient.lost and patient.status == "in"]
    for caster in filter(can_be_engaged, party):
        for spell in caster.profile.spells:
            if "heal" not in spell.tags:
                continue
            casting = f"{verb_for(spell)} {as_token(spell.name.lower())}"
            for patient in hurt:
                if patient is caster or "you" not in spell.tags:
                    line = f"{casting} at {word_for(patient.handle)} by {word_for(caster.handle)}"
                    yield Choice(f"{spell.name}: {patient.name}", f"{line} {{}}", "die")
