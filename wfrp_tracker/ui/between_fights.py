"""What there is to do for the party once a fight is over."""

from collections.abc import Iterator
from contextlib import suppress

from wfrp_tracker.engine.choice import Choice
from wfrp_tracker.engine.encounter.gear_actions import things_to_loot
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import in_quotes
from wfrp_tracker.session.live_party import is_saved, party_names
from wfrp_tracker.ui import looking_up
from wfrp_tracker.ui.fight_state import FightState

_MOST_TO_LOOT = 3


def care_choices(state: FightState) -> list[Choice]:
    """The ways to look after the party: the aftermath, Criticals, treatment, gear and rest."""
    encounter = state.tracker.encounter
    party = [encounter.combatants[pc.handle] for pc in encounter.party]
    rest = [
        Choice("Sleep", "sleep"),
        Choice("Rest for days…", "days {} ask", "number", what="how many days"),
    ]
    treatments = state.tracker.game.view.care(state.scene, party)
    choices = [*looking_up.choices_for(state, party), *treatments, *_gear_choices(state), *rest]
    return sorted(choices, key=lambda choice: not choice.pressing) if party else []


def what_will_not_wait(state: FightState) -> str:
    """A warning of any tending that should come before a night's rest, such as for Bleeding."""
    urgent = (each.label for each in care_choices(state) if each.pressing and each.helps)
    return next((f"This will not wait: {label}" for label in urgent), "")


def _gear_choices(state: FightState) -> Iterator[Choice]:
    """Looting one of each kind of fallen foe, for the selected PC or the first; and repairs."""
    scene, encounter = state.scene, state.tracker.encounter
    party = [pc.handle for pc in encounter.party]
    if not party:
        return
    taker = encounter.word_for(state.selected if state.selected in party else party[0])
    fallen = (each for each in encounter.in_order if each.side == "foe" and each.status != "out")
    with_loot = {
        foe.profile.name: foe
        for foe in fallen
        if scene.rules.play.is_down(foe) and things_to_loot(scene, foe.handle)
    }
    for foe in list(with_loot.values())[:_MOST_TO_LOOT]:
        line = f"give {taker} from {encounter.word_for(foe.handle)} "
        yield Choice(f"Loot {foe.name}…", line, "more")
    if damaged := [pc for pc in party if scene[pc].armour_lost or scene[pc].weapon_damage]:
        yield Choice("Repair gear", f"repair {','.join(map(encounter.word_for, damaged))}")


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
