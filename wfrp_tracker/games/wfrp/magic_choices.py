"""What the turn bar and the menu offer a wizard or a priest."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wfrp_tracker.engine.action import action_from
from wfrp_tracker.engine.choice import Choice, also_on
from wfrp_tracker.engine.combat.engagement import can_be_engaged
from wfrp_tracker.engine.combat.overcasting import DURATION, SPARE, can_take_more_targets
from wfrp_tracker.engine.combat.spells import is_helpful, is_hostile, running_spells, spell_of
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.wfrp.rules.condition_table import CORE
from wfrp_tracker.games.wfrp.rules.magic import channelling, dispelling
from wfrp_tracker.games.wfrp.rules.magic.casting import Cast, freed_by
from wfrp_tracker.games.wfrp.rules.magic.invoking import Invoke
from wfrp_tracker.games.wfrp.rules.magic.lores import lore_of
from wfrp_tracker.games.wfrp.rules.magic.prayer import Pray
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import Invoked
from wfrp_tracker.model.refusal import MAX_NUMBER
from wfrp_tracker.model.spell import Spell
from wfrp_tracker.model.step import Step
from wfrp_tracker.model.text import as_token

_MOST_TO_OFFER = 8
# A spell with at least this CN is likelier to be channelled than cast outright.
_WORTH_CHANNELLING = 5


class MagicChoices(NamedTuple):
    """A caster's choices for a turn, in the three places that they take on the bar."""

    under_way: list[Choice]  # Channelling that has begun, or the spell that it has made ready.
    suited: list[Choice]  # What suits the target, missiles first.
    rest: list[Choice]


def for_the_turn(scene: Scene, actor: Combatant, target: Combatant | None) -> MagicChoices:
    """Every way in which the actor may cast, channel, pray or dispel now."""
    found = MagicChoices([], [], list(_dispels(scene, actor)))
    channelled, at_a_foe = channelling.gathered(actor), bool(target and target.is_enemy_of(actor))
    is_unsuited = is_helpful if at_a_foe else is_hostile
    for spell in sorted(actor.profile.spells, key=_missiles_first):
        suits = target is not None and not is_unsuited(scene.rules, spell)
        casting = cast_or_pray(scene, actor, spell, actor if at_a_foe and not suits else target)
        if spell.name == channelled.spell and channelled.total >= channelled.cn:
            found.under_way.append(casting)
            continue
        (found.suited if suits else found.rest).append(casting)
        if spell.name == channelled.spell:
            found.under_way.append(_channel(actor, spell))
        elif spell.art == "spell" and spell.cn and spell.cn > 1:
            is_likely = suits and spell.cn >= _WORTH_CHANNELLING
            (found.suited if is_likely else found.rest).append(_channel(actor, spell))
    return found


def _missiles_first(spell: Spell) -> tuple[bool, int]:
    return "missile" not in spell.tags, spell.cn or 0


def cast_or_pray(scene: Scene, actor: Combatant, spell: Spell, target: Combatant | None) -> Choice:
    """The choice to use that spell or prayer, on the target if it can go on another."""
    label, line = spell.name, f"{_verb_for(spell)} {as_token(spell.name.lower())}"
    action = (Pray if spell.art == "prayer" else Cast)(actor.handle, spell.name)
    if target and target is not actor and "you" not in spell.tags:
        line += f" at {scene.encounter.word_for(target.handle)}"
        action = action.but(targets=(target.handle,))
    if spell.art == "spell" and channelling.gathered_for(actor, spell) >= (spell.cn or MAX_NUMBER):
        label += " (ready)"
    elif spell.art == "spell" and freed_by(scene, actor.handle, spell):
        label += " (free)"
    elif target and not action.targets:
        label += " (self)"
    return Choice(label, f"{line} {{}}", "die", action=action)


def _channel(actor: Combatant, spell: Spell) -> Choice:
    label = f"Channel {spell.name} {channelling.gathered_for(actor, spell)}/{spell.cn}"
    line = f"channel {as_token(spell.name.lower())} {{}}"
    action = channelling.Channel(actor.handle, spell.name)
    return Choice(label, line, "die", seldom=True, action=action)


def _dispels(scene: Scene, actor: Combatant) -> Iterator[Choice]:
    """A wizard's choice to dispel each lasting spell of an enemy's."""
    if not dispelling.is_a_wizard(scene, actor.handle):
        return
    for (caster, name), magic in running_spells(scene).items():
        if magic.art == "spell" and caster in scene.everyone and scene[caster].is_enemy_of(actor):
            label = f"Dispel {name} {dispelling.progress(actor, caster, name)}/{magic.cn}"
            line = f"dispel {as_token(name.lower())} {{}}"
            action = dispelling.Dispel(actor.handle, name, caster)
            yield Choice(label, line, "die", seldom=True, action=action)


def for_the_menu(scene: Scene, combatant: Combatant) -> list[Choice]:
    """The entries about magic in a combatant's menu, whoever's turn it is."""
    who, found = scene.encounter.word_for(combatant.handle), []
    for spell in combatant.profile.spells:
        verb = _verb_for(spell)
        line = f"{verb} {as_token(spell.name.lower())} by {who} "
        found.append(Choice(f"{verb.title()} {spell.name}", line, "more"))
    if channelling.gathered(combatant).total:
        found.append(Choice("Interrupt the channelling", f"interrupt {who} {{}}", "die"))
    if any(spell.art == "prayer" for spell in combatant.profile.spells):
        found.append(Choice("Sin +1", f"count {who} sin +1"))
    return [
        *found,
        Choice("Spells and prayers: give one", "spells"),
        Choice("Test against Corruption", f"corruption {who} ", "more"),
        Choice("Reroll for 1 Corruption", f"darkdeal {who} {{}}", "die"),
    ]


def second_thoughts(scene: Scene, step: Step) -> Iterator[Choice]:
    """What may still be done about a spell that has worked: more targets, a rider, a dispel."""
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
    """The choices between fights to use each healing spell or prayer on each who is hurt."""
    word_for = scene.encounter.word_for
    return [
        Choice(
            f"{spell.name}: {patient.name}",
            f"{_verb_for(spell)} {as_token(spell.name.lower())} at {word_for(patient.handle)}"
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
