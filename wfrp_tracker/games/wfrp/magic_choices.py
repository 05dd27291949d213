"""What a WFRP wizard or priest may do on their turn: cast, channel, pray or dispel."""

from collections.abc import Iterator
from typing import NamedTuple

from wfrp_tracker.engine.choice import Choice
from wfrp_tracker.engine.combat.areas import is_in_range
from wfrp_tracker.engine.combat.spells import is_helpful, is_hostile, running_spells
from wfrp_tracker.engine.encounter.suggestions import likeliest_to_help, share_of_wounds_lost
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.wfrp.rules import movement
from wfrp_tracker.games.wfrp.rules.magic import channelling, dispelling
from wfrp_tracker.games.wfrp.rules.magic.casting import Cast, freed_by
from wfrp_tracker.games.wfrp.rules.magic.prayer import Pray
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.refusal import MAX_NUMBER
from wfrp_tracker.model.spell import Spell
from wfrp_tracker.model.text import as_token

# A spell with at least this CN is likelier to be channelled than cast outright.
_WORTH_CHANNELLING = 5
# With this share of a friend's Wounds lost, healing them comes before all else.
_BADLY_HURT = 0.75


class MagicChoices(NamedTuple):
    """A caster's choices for a turn, in the three places that they take on the bar."""

    urgent: list[Choice]  # Channelling that has begun, a spell that is ready, urgent healing.
    suited: list[Choice]  # What suits the target, missiles first.
    rest: list[Choice]


def magic_choices(scene: Scene, actor: Combatant, target: Combatant | None) -> MagicChoices:
    """Every way in which the actor may cast, channel, pray or dispel now."""
    found = MagicChoices([], [], list(_dispels(scene, actor)))
    channelled, at_a_foe = channelling.gathered(actor), bool(target and target.is_enemy_of(actor))
    is_unsuited = is_helpful if at_a_foe else is_hostile
    for spell in sorted(actor.profile.spells, key=_missiles_first):
        suits = target is not None and not is_unsuited(scene.rules, spell)
        if target and suits and not _is_within_reach(scene, actor, spell, target):
            continue
        aim = target if suits or not at_a_foe else _friend_for(scene, actor, spell)
        casting = cast_or_pray(scene, actor, spell, aim)
        if aim and "heal" in spell.tags and share_of_wounds_lost(aim) >= _BADLY_HURT:
            found.urgent.append(casting)
            continue
        if spell.name == channelled.spell and channelled.total >= channelled.cn:
            found.urgent.append(casting)
            continue
        (found.suited if suits else found.rest).append(casting)
        if spell.name == channelled.spell:
            found.urgent.append(_channel(actor, spell))
        elif spell.art == "spell" and spell.cn and spell.cn > 1:
            is_likely = suits and spell.cn >= _WORTH_CHANNELLING
            (found.suited if is_likely else found.rest).append(_channel(actor, spell))
    return found


def _friend_for(scene: Scene, actor: Combatant, spell: Spell) -> Combatant:
    """The friend in reach whom a helpful spell is likeliest to be for. It may be the caster."""
    others = (scene[each] for each in scene.fighting() if each != actor.handle)
    friends = [
        other
        for other in ([] if "you" in spell.tags else others)
        if not other.is_enemy_of(actor) and _is_within_reach(scene, actor, spell, other)
    ]
    return likeliest_to_help([*friends, actor], spell) or actor


def _is_within_reach(scene: Scene, actor: Combatant, spell: Spell, target: Combatant) -> bool:
    """Whether the target is in range; or for a touch, near enough to go to."""
    if "touch" in spell.tags:
        return movement.can_get_to(scene, actor.handle, target.handle)
    return is_in_range(scene, actor.handle, spell, target.handle)


def _missiles_first(spell: Spell) -> tuple[bool, int]:
    return "missile" not in spell.tags, spell.cn or 0


def cast_or_pray(scene: Scene, actor: Combatant, spell: Spell, target: Combatant | None) -> Choice:
    """The choice to use that spell or prayer, on the target if it can go on another."""
    label, line = spell.name, f"{verb_for(spell)} {as_token(spell.name.lower())}"
    action = (Pray if spell.art == "prayer" else Cast)(actor.handle, spell.name)
    if target and target is not actor and "you" not in spell.tags:
        line += f" at {scene.encounter.word_for(target.handle)}"
        action = action.but(targets=(target.handle,))
    if spell.art == "spell" and channelling.gathered_for(actor, spell) >= (spell.cn or MAX_NUMBER):
        label += " (ready)"
    elif spell.art == "spell" and freed_by(scene, actor.handle, spell):
        label += " (free)"
    elif target and "you" in spell.tags:
        label += " (self)"
    is_for_a_friend = target and "you" not in spell.tags and not target.is_enemy_of(actor)
    helped = target.handle if target and is_for_a_friend else ""
    return Choice(label, f"{line} {{}}", "die", action=action, helps=helped)


def _channel(actor: Combatant, spell: Spell) -> Choice:
    label = f"Channel {spell.name} {channelling.gathered_for(actor, spell)}/{spell.cn}"
    line = f"channel {as_token(spell.name.lower())} {{}}"
    action = channelling.Channel(actor.handle, spell.name)
    return Choice(label, line, "die", shows_odds=False, action=action)


def _dispels(scene: Scene, actor: Combatant) -> Iterator[Choice]:
    """A wizard's choice to dispel each lasting spell of an enemy's."""
    if not dispelling.is_a_wizard(scene, actor.handle):
        return
    for (caster, name), magic in running_spells(scene).items():
        if magic.art == "spell" and caster in scene.everyone and scene[caster].is_enemy_of(actor):
            label = f"Dispel {name} {dispelling.progress(actor, caster, name)}/{magic.cn}"
            line = f"dispel {as_token(name.lower())} {{}}"
            action = dispelling.Dispel(actor.handle, name, caster)
            yield Choice(label, line, "die", shows_odds=False, action=action)


def verb_for(spell: Spell) -> str:
    """The verb that uses a spell or a prayer."""
    return "pray" if spell.art == "prayer" else "cast"
