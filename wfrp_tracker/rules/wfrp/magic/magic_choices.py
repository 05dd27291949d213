"""What the turn bar and the menu offer a wizard or a priest."""

from collections.abc import Iterator, Sequence

from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import Invoked
from wfrp_tracker.model.refusal import MAX_NUMBER
from wfrp_tracker.model.spell import Spell
from wfrp_tracker.model.step import Step
from wfrp_tracker.model.text import quote
from wfrp_tracker.rules.action import action_from
from wfrp_tracker.rules.choice import Choice
from wfrp_tracker.rules.engagement import can_be_engaged
from wfrp_tracker.rules.overcasting import DURATION, SPARE, can_take_more_targets
from wfrp_tracker.rules.scene import Scene
from wfrp_tracker.rules.spells import is_helpful, is_hostile, running, spell_of
from wfrp_tracker.rules.turn import also_on
from wfrp_tracker.rules.wfrp.condition_table import CORE
from wfrp_tracker.rules.wfrp.magic import channelling, dispelling
from wfrp_tracker.rules.wfrp.magic.casting import freed_by
from wfrp_tracker.rules.wfrp.magic.invoking import Invoke
from wfrp_tracker.rules.wfrp.magic.lores import lore_of

_MOST_TO_OFFER, _WORTH_CHANNELLING = 8, 5


def _invoke(scene: Scene, actor: Combatant, spell: Spell, target: Combatant | None) -> Choice:
    on_another = target and target is not actor and "you" not in spell.tags
    at = f" at {scene.encounter.word_for(target.handle)}" if target and on_another else ""
    verb, label = _verb_for(spell), spell.name
    if spell.art == "spell" and channelling.gathered_for(actor, spell) >= (spell.cn or MAX_NUMBER):
        label += " (ready)"
    elif spell.art == "spell" and freed_by(scene, actor.handle, spell):
        label += " (free)"
    elif target and not on_another:
        label += " (self)"
    return Choice(label, f"{verb} {quote(spell.name.lower())}{at} {{}}", "die")


def _channel(actor: Combatant, spell: Spell) -> Choice:
    so_far = channelling.gathered_for(actor, spell)
    label = f"Channel {spell.name} {so_far}/{spell.cn}"
    return Choice(label, f"channel {quote(spell.name.lower())} {{}}", "die", seldom=True)


def for_the_turn(
    scene: Scene, actor: Combatant, target: Combatant | None
) -> tuple[list[Choice], ...]:
    """What is under way; what suits the target, missiles first; and the rest."""
    if not actor.profile.spells:
        return [], [], _dispels(scene, actor)
    under_way, suited, rest = list[Choice](), list[Choice](), list[Choice]()
    held, at_a_foe = channelling.gathered(actor), bool(target and target.is_enemy_of(actor))
    spells = sorted(
        actor.profile.spells, key=lambda each: ("missile" not in each.tags, each.cn or 0)
    )
    for spell in spells:
        suits = target and (
            not is_helpful(scene.rules, spell) if at_a_foe else not is_hostile(scene.rules, spell)
        )
        choice = _invoke(scene, actor, spell, actor if at_a_foe and not suits else target)
        if spell.name == held.spell and held.total >= held.cn:
            under_way.append(choice)
        else:
            (suited if suits else rest).append(choice)
            if spell.name == held.spell:
                under_way.append(_channel(actor, spell))
            elif spell.art == "spell" and (spell.cn or 0) > 1:
                is_hard = suits and (spell.cn or 0) >= _WORTH_CHANNELLING
                (suited if is_hard else rest).append(_channel(actor, spell))
    return under_way, suited, _dispels(scene, actor) + rest


def _dispels(scene: Scene, actor: Combatant) -> list[Choice]:
    if not dispelling.is_a_wizard(scene, actor.handle):
        return []
    found = []
    for (by, name), magic in running(scene).items():
        if magic.art == "spell" and by in scene.everyone and scene[by].is_enemy_of(actor):
            label = f"Dispel {name} {dispelling.progress(actor, by, name)}/{magic.cn}"
            found.append(Choice(label, f"dispel {quote(name.lower())} {{}}", "die", seldom=True))
    return found


def for_the_menu(scene: Scene, each: Combatant) -> list[Choice]:
    who, found = scene.encounter.word_for(each.handle), []
    for spell in each.profile.spells:
        verb = _verb_for(spell)
        line = f"{verb} {quote(spell.name.lower())} by {who} "
        found.append(Choice(f"{verb.title()} {spell.name}", line, "more"))
    if channelling.gathered(each).total:
        found.append(Choice("Interrupt the channelling", f"interrupt {who} {{}}", "die"))
    if any(spell.art == "prayer" for spell in each.profile.spells):
        found.append(Choice("Sin +1", f"count {who} sin +1"))
    return [
        *found,
        Choice("Spells and prayers: give one", "spells"),
        Choice("Test against Corruption", f"corruption {who} ", "more"),
        Choice("Reroll for 1 Corruption", f"darkdeal {who} {{}}", "die"),
    ]


def second_thoughts(scene: Scene, step: Step) -> Iterator[Choice]:
    """After a spell that has worked: who could have opposed it, and what its caster could add."""
    invoked = next((each for each in step.events if isinstance(each, Invoked) and each.works), None)
    if not (invoked and step.id and invoked.who in scene.everyone):
        return
    said, fix = action_from(step.action), f"fix step={step.id}"
    assert isinstance(said, Invoke)
    spell = spell_of(scene[said.who], said.art, said.spell) or Spell(said.spell, said.art)

    def choice(label: str, line: str) -> Choice:
        return Choice(label, line, "die" if "{}" in line else "", short=label, pressing=True)

    # The bar shows those nearest to the turn's own, so the likeliest come last.
    first = scene.encounter.anyone(next(iter(invoked.targets), "")) or scene[said.who]
    unspent = any(what in (DURATION, SPARE) for what, _ in invoked.spent)
    if "area" in spell.tags or (unspent and can_take_more_targets(spell)):
        others = [
            h
            for h in scene.fighting()
            if h not in invoked.targets and not scene[h].is_enemy_of(first)
        ]
        others = [h for h in others if scene[h].lost or spell.changes or "heal" not in spell.tags]
        yield from also_on(scene, step, others[:_MOST_TO_OFFER])
    rider = "" if "rider" in said.words else lore_of(scene, said.who, spell).rider
    if rider and (rider not in CORE or first.is_enemy_of(scene[said.who])):
        yield choice(f"Add {rider.title()}", f"{fix} rider")
    if said.art == "spell" and not said.dispeller:
        for each in dispelling.who_could(scene, said.who):
            line = f"dispel by {scene.encounter.word_for(each)} step={step.id} {{}}"
            yield choice(f"{scene[each].name}: dispel", line)


def healing(scene: Scene, party: Sequence[Combatant]) -> list[Choice]:
    """Between fights: each healing spell or prayer, on each who is hurt."""
    word_for = scene.encounter.word_for
    return [
        Choice(
            f"{spell.name}: {patient.name}",
            f"{_verb_for(spell)} {quote(spell.name.lower())} at {word_for(patient.handle)}"
            f" by {word_for(caster.handle)} {{}}",
            "die",
        )
        for caster in filter(can_be_engaged, party)
        for spell in caster.profile.spells
        if "heal" in spell.tags
        for patient in party
        if patient.lost
        and patient.status == "in"
        and (patient is caster or "you" not in spell.tags)
    ]


def _verb_for(spell: Spell) -> str:
    return "pray" if spell.art == "prayer" else "cast"
