"""What the screen asks the GM before it carries a line out."""

from wfrp_tracker.engine.combat.places import is_laid_out
from wfrp_tracker.model.refusal import QuestionForGM
from wfrp_tracker.model.text import fold
from wfrp_tracker.ui.between_fights import what_will_not_wait
from wfrp_tracker.ui.fight.choices import has_both_sides
from wfrp_tracker.ui.fight.meaning import preview_of
from wfrp_tracker.ui.fight_state import FightState, OpenQuestion


def asks_first(state: FightState, line: str) -> bool:
    """Open any question that the line raises, and say whether there was one."""
    verb, question = state.tracker.parse(line, state.selected)
    asked, doubt = state.open_question, ""
    if (
        question
        and not (asked and asked.question.usual_answer)
        and (question.usual_answer or state.asks_for_dice)
    ):
        opening = OpenQuestion(question)
    elif asked:
        return False
    elif verb == "start" and _lacks_a_distance(state):
        example = f"40 {state.tracker.rules.unit_of_length}; Enter for no places"
        how_far = QuestionForGM("How far apart?", example, _line_for_a_distance)
        opening = OpenQuestion(how_far, line, skip_label="start, no places")
    elif verb == "party" and (doubt := state.tracker.confirmation_for(line)):
        opening = _are_you_sure("Save all the same?", "keeps the saved party", line)
    elif verb in ("sleep", "days") and (doubt := what_will_not_wait(state)):
        opening = _are_you_sure("Rest all the same?", "to see to it first", line)
    else:
        return False
    if preview_of(state, line).refusal:
        return False
    state.open_question, state.message = opening, [(f"{doubt}.", "warn")] if doubt else []
    return True


def _are_you_sure(text: str, what_esc_does: str, line: str) -> OpenQuestion:
    def line_for(said: str) -> str:
        return line if fold(said) in ("y", "yes") else ""

    return OpenQuestion(QuestionForGM(text, f"yes; Esc {what_esc_does}", line_for))


def _lacks_a_distance(state: FightState) -> bool:
    encounter = state.tracker.encounter
    return has_both_sides(encounter) and not is_laid_out(encounter)


def _line_for_a_distance(answer: str) -> str:
    """The line for an answer such as `40`, `40 yd` or `distance 40`; else an empty one."""
    if fold(answer).startswith("distance "):
        return answer
    return f"distance {answer}" if answer[:1].isdigit() else ""
