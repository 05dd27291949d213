"""The lines above the command line: the preview, or with nothing typed, what comes next."""

from wfrp_tracker.encounter.apply import Done
from wfrp_tracker.encounter.sheet import sheet_of
from wfrp_tracker.encounter.turns import up_next
from wfrp_tracker.model.text import Line, counted, listed
from wfrp_tracker.rules.registry import play_of, view_of
from wfrp_tracker.tracker import Preview
from wfrp_tracker.ui.fight.hints import hint
from wfrp_tracker.ui.fight_state import FightState
from wfrp_tracker.ui.layout import cut, wrap
from wfrp_tracker.ui.preview import preview_lines
from wfrp_tracker.views.log import Log


def prompt_lines(state: FightState, width: int, most: int) -> list[Line]:
    if state.preview:
        told = _with_answer(state, state.preview) or preview_lines(
            state.preview, refused=state.editor.selected
        )
        # A refusal that the preview did not foresee replaces it.
        paragraphs = [
            hint(state),
            state.message,
            *([] if state.editor.selected and state.message else told),
        ]
    else:
        thoughts = _second_thoughts(state)
        paragraphs = [
            hint(state),
            state.message,
            _limits(state),
            cut(thoughts, width - 2),
            _on_enter(state),
        ]
    if state.file_news:
        paragraphs.insert(
            0, [(state.file_news, "warn"), ("  Esc", "accent"), (" hides this.", "dim")]
        )
    lines = [part for each in paragraphs if each for part in wrap(each, width - 2)]
    if len(lines) > most > 0:
        lines[most - 1 :] = [[(f"… and {counted(len(lines) - most + 1, 'more line')}", "dim")]]
    return [[("┃ ", "accent" if state.preview else "faint"), *line] for line in lines[:most]]


def _with_answer(state: FightState, preview: Preview) -> list[Line]:
    """An answer on the sheet does nothing yet, so show what it will come to."""
    outcome = preview.outcome
    if not (state.sheet.rows and isinstance(outcome, Done)) or outcome.events:
        return []
    news = [event for event in sheet_of(outcome.scene).events if event not in state.sheet.events]
    return Log(outcome.scene.encounter).paragraphs(news)


def _limits(state: FightState) -> Line:
    """What the active combatant may not do."""
    scene = state.scene
    if not scene.encounter.active or scene[scene.encounter.active].status != "in":
        return []
    active = scene[scene.encounter.active]
    bars = [
        f"{each.name}: {each.bars}" for each, _ in scene.rules.held_conditions(active) if each.bars
    ]
    return [(active.name, active.side), (f" is {'; '.join(bars)}.", "warn")] if bars else []


def _second_thoughts(state: FightState) -> Line:
    lines = [each.line.removesuffix(" {}") for each in state.tracker.second_thoughts()]
    offers: Line = [span for line in lines for span in ((line, "strong"), (" · ", "dim"))]
    return [("A PC could still: ", "dim"), *offers[:-1]] if offers else []


def _on_enter(state: FightState) -> Line:
    scene, encounter = state.scene, state.tracker.encounter
    enter: Line = [("Enter: ", "accent")]
    if not encounter.under_way:
        again = "a new fight" if encounter.phase == "over" else "round 1"
        return [("start", "accent"), (f" begins {again}.", "")] if encounter.order else []
    if encounter.phase == "round_end":
        ask = f"Type a die, {view_of(scene).called_out}, ? or skip for the row. "
        how: Line = [(ask, "")] if state.open_rows else []
        if waiting := dict.fromkeys(scene[row.who].name for row in state.awaited_rows):
            return [*how, (f"Waiting for {listed(waiting, most=3)}.", "dim")]
        rest = "roll the rest, and " if state.open_rows else ""
        return [*how, *enter, (f"{rest}begin round {encounter.round + 1}.", "")]
    standing = {
        scene[h].side == "foe" for h in encounter.order if not play_of(scene).is_down(scene[h])
    }
    sides = {each.side == "foe" for each in encounter.combatants.values()}
    won: Line = (
        [("  One side is down: ", "dim"), ("end fight", "accent")] if standing < sides else []
    )
    if following := up_next(scene):
        return [*enter, (scene[following].name, scene[following].side), ("'s turn.", ""), *won]
    return [*enter, (f"the end of round {encounter.round}.", ""), *won]
