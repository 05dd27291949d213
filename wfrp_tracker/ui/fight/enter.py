"""What Enter does on an empty line."""

from wfrp_tracker.engine.choice import Choice
from wfrp_tracker.engine.encounter.round_end import sheet_of
from wfrp_tracker.engine.encounter.suggestions import is_decided
from wfrp_tracker.engine.encounter.turns import up_next
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.model.events import Harmed
from wfrp_tracker.ui import between_fights, looking_up
from wfrp_tracker.ui.fight.choices import (
    NEXT_FIGHT,
    ROLL_THE_REST,
    bar_of,
    choices_of_the_turn,
    chosen_choice,
    first_choice,
    is_a_helpless_npc,
    turn_has_just_come,
)
from wfrp_tracker.ui.fight_state import FightState

_STEPS_LATELY = 40


def choice_for_enter(state: FightState) -> Choice | None:
    """What Enter does on an empty line, if anything."""
    encounter = state.tracker.encounter
    if asked := state.open_question:
        if usual := asked.question.usual_answer:
            return Choice(usual, asked.question.line_for(usual))
        return Choice(asked.skip_label, asked.waiting_line) if asked.skip_label else None
    if choice := chosen_choice(state):
        return choice
    if state.picked_step:
        return Choice("done", "mend")
    if state.offers:
        offer = state.current_offer
        return None if offer.done else Choice("apply it", offer.line)
    if any(map(state.waits_for_a_player, state.sheet_rows)):
        return None
    if state.tracker.pending:
        return Choice("roll the rest", ROLL_THE_REST)
    if encounter.phase == "round_end":
        rolling = any(row.face is None for row in state.sheet_rows)
        return Choice(
            "roll, and go on" if rolling else f"begin round {encounter.round + 1}", "next"
        )
    if not encounter.under_way:
        return _choice_after_the_fight(state)
    if is_decided(state.scene) and state.cached("is safe", lambda: _party_is_safe(state.scene)):
        return Choice("end the fight", "end fight")
    if only := only_choice_of_a_foe(state):
        return only._replace(
            label=f"{'move' if only.closes_in else only.verb_of_its_label.lower()}, and go on"
        )
    if up_next(state.scene):
        return Choice("next turn", "next")
    if state.cached("needs no sheet", lambda: _round_end_needs_no_sheet(state)):
        return Choice("roll, and go on", "next", lead_in=("next",))
    return Choice("end the round", "next")


def _round_end_needs_no_sheet(state: FightState) -> bool:
    """Whether the round's end has only the foes' dice, which the GM has left to the tracker."""
    ahead, is_a_player = state.after("next"), state.scene.is_a_player
    rows = ahead.sheet_rows if ahead else ()
    lately = (die for step in state.tracker.history.steps[-_STEPS_LATELY:] for die in step.dice)
    gm_rolls = any(die.how == "typed" and not is_a_player(die.who) for die in lately)
    return bool(rows) and not (gm_rolls or any(is_a_player(row.due.who) for row in rows))


def _party_is_safe(scene: Scene) -> bool:
    """Whether every PC is on their feet, and another round's end would hurt none of them."""
    pcs, is_down = scene.encounter.living_pcs, scene.rules.play.is_down
    if not pcs or any(map(is_down, pcs)):
        return False
    sheet = sheet_of(scene)
    hurt = [event.who for event in sheet.events if isinstance(event, Harmed)]
    return not any(
        map(scene.is_a_player, (*hurt, *(due.who for due in sheet.rows if not due.skill)))
    )


def waits_for_the_gm(state: FightState) -> bool:
    """Whether the last line has left a question, a die, an offer or a roll to look up."""
    is_asking = state.open_question or state.sheet_rows or state.offers
    return bool(is_asking or looking_up.lookup_to_ask(state))


def turn_is_done(state: FightState) -> bool:
    """Whether the active combatant has acted, with no free attack left and nothing to see to."""
    has_more = any(choice.free and choice.asks for choice in choices_of_the_turn(state))
    return state.action_is_spent and not (
        has_more or waits_for_the_gm(state) or is_decided(state.scene)
    )


def only_choice_of_a_foe(state: FightState) -> Choice | None:
    """The first choice of a foe whose turn has just come, if it must flee or has no die to roll."""
    active, scene, first = state.active, state.scene, first_choice(state)
    if not (active and first and active.side == "foe" and turn_has_just_come(state)):
        return None
    if scene.rules.play.is_fleeing(scene, active.handle):
        return first
    has_no_turn = state.action_is_spent or is_a_helpless_npc(scene, active) or is_decided(scene)
    return None if has_no_turn or first.asks or bar_of(state).usual else first


def _choice_after_the_fight(state: FightState) -> Choice | None:
    """The aftermath, saving the party, or the next fight. The demo has no party to save."""
    if state.tracker.encounter.phase != "over" or state.demo:
        return None
    due = [choice for choice in bar_of(state).choices if choice.pressing]
    choice = next(iter(due + between_fights.save_choices(state)), NEXT_FIGHT)
    return choice._replace(label=choice.label.lower().rstrip("…"))
