"""What there is to do for the party once a fight is over."""

from contextlib import suppress

from wfrp_tracker.engine.choice import Choice
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import in_quotes
from wfrp_tracker.session.live_party import is_saved, party_names
from wfrp_tracker.ui import looking_up
from wfrp_tracker.ui.fight_state import FightState


def care_choices(state: FightState) -> list[Choice]:
    """The ways to look after the party: naming Criticals, treating, sleeping and resting."""
    encounter = state.tracker.encounter
    party = [encounter.combatants[pc.handle] for pc in encounter.party]
    rest = [
        Choice("Sleep", "sleep"),
        Choice("Rest for days…", "days {} ask", "number", what="how many days"),
    ]
    treatments = state.tracker.game.view.care(state.scene, party)
    return [*looking_up.choices_for(state, party), *treatments, *rest] if party else []


def save_choices(state: FightState) -> list[Choice]:
    """The choice to save the party, unless it is already saved just as it is."""
    tracker = state.tracker
    if not tracker.encounter.living_pcs:
        return []
    if state.cached(
        "party saved", lambda: is_saved(tracker.library, tracker.rules.game, tracker.history)
    ):
        return []
    return [Choice("Save the party", "party save")]


def unsaved_party_warning(state: FightState) -> str:
    """The warning for leaving a finished fight whose party has not been saved, if one is due."""
    tracker = state.tracker
    if state.demo or tracker.encounter.phase != "over" or not party_names(tracker.history):
        return ""
    with suppress(Refusal):
        choices = save_choices(state)
        if choices and not tracker.confirmation_for(choices[0].line):
            title = in_quotes(tracker.journal.header.title)
            return f"The party was not saved as {title} left it: open that, and save it."
    return ""
