"""What the players may know of an effect, in this fight and in the next."""

from wfrp_tracker.encounter.catching_up import lasting_state
from wfrp_tracker.encounter.history import History
from wfrp_tracker.model.encounter import Combatant, Effect, Shown
from wfrp_tracker.model.events import EffectChanged, Invoked


def shown_as(history: History, handle: str, effect: Effect) -> Shown:
    """How much of an effect on that combatant the players are told."""
    encounter, magic = history.encounter, effect.magic
    if effect.shown:
        return effect.shown
    if not effect.injury and _given_in_secret(history, handle, effect):
        return "never"
    if not magic:
        return ""
    if caster := encounter.anyone(magic.by):
        return "unnamed" if caster.side == "foe" or caster.secret else ""
    # It was cast in another fight, and earlier releases did not record by which side.
    friends = (each for each in encounter.in_order if each.side != "foe")
    is_known = any(spell.name == effect.text for each in friends for spell in each.profile.spells)
    return "" if is_known else "unnamed"


def for_another_fight(history: History, pc: Combatant) -> Combatant:
    """What travels with a PC. Each effect records how it is shown, as its caster stays behind."""
    effects = (e.but(shown=shown_as(history, pc.handle, e)) for e in pc.effects)
    return lasting_state(pc.but(effects=tuple(effects)))


def _given_in_secret(history: History, handle: str, effect: Effect) -> bool:
    for step in reversed(history.steps):
        for event in step.events:
            if not isinstance(event, EffectChanged):
                continue
            if event.who == handle and event.effect.text == effect.text:
                castings = (each for each in step.events if isinstance(each, Invoked))
                return any(each.audience != "table" for each in (event, *castings))
    return False
