"""What is in an encounter, not marked secret, and yet has never been before the players' eyes."""

from wfrp_tracker.encounter.history import History
from wfrp_tracker.model.encounter import Effect
from wfrp_tracker.model.events import EffectChanged, Invoked


def only_prepared(history: History) -> set[str]:
    """Those who were dropped before a fight started, or have been added since the last ended."""
    phase, here, waiting = "setup", set[str](), set[str]()
    for step in history.steps:
        change = step.change
        for handle, fields in change.combatants.items():
            if fields is None:
                here.discard(handle)
            elif "handle" in fields:
                here.add(handle)
                waiting.add(handle)
        phase = change.encounter.get("phase", phase)
        if waiting and phase in ("turn", "round_end"):
            waiting -= here
    return waiting - here if phase == "setup" else waiting


def given_in_secret(history: History, handle: str, effect: Effect) -> bool:
    for step in reversed(history.steps):
        for event in step.events:
            if not isinstance(event, EffectChanged):
                continue
            if event.who == handle and event.effect.text == effect.text:
                castings = (each for each in step.events if isinstance(each, Invoked))
                return any(each.audience != "table" for each in (event, *castings))
    return False
