"""What there is to do for the party once a fight is over."""

from contextlib import suppress

from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import quoted
from wfrp_tracker.rules.choice import Choice
from wfrp_tracker.session.live_party import is_saved, party_names
from wfrp_tracker.ui import looking_up
from wfrp_tracker.ui.fight_state import FightState


def care(state: FightState) -> list[Choice]:
    """Naming Criticals, treating, sleeping and resting."""
    encounter = state.tracker.encounter
    party = [encounter.combatants[each.handle] for each in encounter.party]
    rest = [
        Choice("Sleep", "sleep"),
        Choice("Rest for days…", "days {} ask", "number", what="how many days"),
    ]
    own = state.tracker.rules.view.care(state.scene, party)
    return [*looking_up.choices_for(state, party), *own, *rest] if party else []


def saving(state: FightState) -> list[Choice]:
    """Nothing, if the saved party is just as these PCs are."""
    tracker = state.tracker
    if not tracker.encounter.living_pcs:
        return []
    if state.once(
        "party saved", lambda: is_saved(tracker.library, tracker.rules.game, tracker.history)
    ):
        return []
    return [Choice("Save the party", "party save")]


def unsaved(state: FightState) -> str:
    """A word on leaving a finished fight."""
    if (
        state.demo
        or state.tracker.encounter.phase != "over"
        or not party_names(state.tracker.history)
    ):
        return ""
    title = quoted(state.tracker.journal.header.title)
    with suppress(Refusal):
        if saving(state) and not state.tracker.confirmation_for(saving(state)[0].line):
            return f"The party was not saved as {title} left it: open that, and save it."
    return ""
