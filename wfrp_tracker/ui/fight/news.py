"""What the screen says, above the bar, of a step that has just been done or undone."""

from wfrp_tracker.model.encounter import Encounter
from wfrp_tracker.model.events import Flow, StatusChanged, Turn
from wfrp_tracker.model.step import Step
from wfrp_tracker.model.text import Line, listed
from wfrp_tracker.session.tracker import Reply
from wfrp_tracker.ui.fight.choices import verb_of
from wfrp_tracker.ui.fight_state import FightState
from wfrp_tracker.views.headlines import headlines
from wfrp_tracker.views.phrases import bracketed

_MOST_UNDONE_TO_TELL = 3


def undo_in_words(state: FightState, reply: Reply) -> Line:
    """What an undo took back, or a redo brought back."""
    assert reply.entry
    encounter = state.tracker.encounter
    if reply.entry.old:
        return [(f", the mend of step {reply.entry.old[0].id}.", "")]
    step = reply.entry.new[0]
    joined = {
        handle: fields["name"]
        for handle, fields in step.change.combatants.items()
        if fields and "name" in fields
    }
    if step.verb == "add" and joined and "renewed" not in step.action:
        return [(f": {listed(joined.values())} joining.", "")]
    told = [
        headline.sentence
        for headline in headlines(encounter, step.events)
        if not headline.is_a_divider
    ]
    told[_MOST_UNDONE_TO_TELL:] = ["…"] if told[_MOST_UNDONE_TO_TELL:] else []
    if state.active and any(isinstance(event, Turn | Flow) for event in step.events):
        told.append(f"it is {state.active.name}'s turn, in round {encounter.round}")
    return [(f": {'; '.join(told)}.", "")] if told else []


def pcs_who_fell(state: FightState, before: Encounter) -> Line:
    """Word of each PC who has just gone down, since a mob's attacks would scroll it away."""
    is_down = state.tracker.rules.play.is_down
    stood = {pc.handle for pc in before.living_pcs if not is_down(pc)}
    fallen = (pc for pc in state.tracker.encounter.living_pcs if pc.status == "in" and is_down(pc))
    return [(f"{pc.name} is down. ", "bad") for pc in fallen if pc.handle in stood]


def pc_deaths(state: FightState, step: Step) -> Line:
    """Word of each PC who died in the step, since a long round's end would scroll it away."""
    said: Line = []
    dead = []
    for event in step.events:
        if isinstance(event, StatusChanged) and event.status == "dead":
            victim = state.scene[event.who]
            if victim.side == "pc" and victim.status == "dead":
                said.append((f"{victim.name} dies{bracketed(event.cause)}. ", "bad"))
                dead.append(victim)
    escape = state.tracker.game.view.verb_against_death
    if said and any(verb_of(state, each) == escape for each in state.second_thoughts):
        said.append((f"← offers {escape.title()}.", "accent"))
    elif said and any(escape not in pc.points for pc in dead):
        who = state.tracker.encounter.word_for(dead[0].handle)
        said.append((f"If they have {escape.title()}: set {who} {escape}=1", "dim"))
    return said
