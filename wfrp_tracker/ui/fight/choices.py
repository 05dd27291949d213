"""What the bar above the command line offers."""

from typing import NamedTuple

from wfrp_tracker.engine.action import ForEach
from wfrp_tracker.engine.choice import Choice
from wfrp_tracker.engine.dice import REACTION, ROLL_IT, SKIP
from wfrp_tracker.engine.encounter.copies import foe_to_vary
from wfrp_tracker.engine.encounter.suggestions import is_a_rout, is_decided, likeliest_target
from wfrp_tracker.engine.encounter.turns import up_next
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.registry import view_of
from wfrp_tracker.games.shared.turn import is_by_a_mob
from wfrp_tracker.model.encounter import Combatant, Encounter
from wfrp_tracker.model.events import Turn
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.step import Step
from wfrp_tracker.model.text import Line, stem_and_number
from wfrp_tracker.ui import between_fights, looking_up
from wfrp_tracker.ui.fight_state import FightState
from wfrp_tracker.ui.keys import ACCEPT, DECLINE
from wfrp_tracker.ui.text_layout import short_name
from wfrp_tracker.views.mending import ways_to_mend

ROLL_THE_REST = "??"
_MORE, _MEND = Choice("More…", "menu"), Choice("Mend…", "mend")
_VERDICTS = Choice("^X Decline", DECLINE, pressing=True), Choice("^O Accept", ACCEPT, pressing=True)
_LONGEST_NAME = 14
_MOST_TURNS_TO_PASS = 4
NEXT_FIGHT = Choice("Next fight…", "onward")


class Bar(NamedTuple):
    """The row of choices above the command line."""

    title: Line
    choices: list[Choice]
    # The choice that bare dice carry out, until the GM moves to another.
    usual: Choice | None = None
    # What ↑ and ↓ move between: the targets, the rows of a sheet, or the steps.
    up_down_hint: Line | None = None


def bar_of(state: FightState) -> Bar:
    """The bar as it stands, worked out once for each state of the screen."""
    cursors = state.selected, state.picked_step, state.sheet_cursor, state.has_moved
    key = "bar", cursors, len(state.declined_offers), state.passed_over
    bar = state.cached(key, lambda: _build_bar(state))
    return bar._replace(choices=[*_VERDICTS, *bar.choices]) if state.proposals else bar


def chosen_choice(state: FightState) -> Choice | None:
    """The choice that the GM has moved to, which Enter then carries out."""
    return next(
        (choice for choice in bar_of(state).choices if choice.label == state.chosen_label), None
    )


def current_choice(state: FightState) -> Choice | None:
    """The choice that is marked on the bar: the GM's own, or else the usual one."""
    return chosen_choice(state) or bar_of(state).usual


def verb_of(state: FightState, choice: Choice) -> str:
    """The name of the verb that reads the choice's line; empty if the line is refused."""
    try:
        return state.tracker.parse(choice.filled(""))[0]
    except Refusal:
        return ""


def move_along_bar(state: FightState, by: int) -> None:
    """Move the mark one choice to the right, or with −1 to the left."""
    choices, now = bar_of(state).choices, current_choice(state)
    # With no mark yet, → goes to the turn's first choice, and ← to the pressing one before it.
    # Once they have acted, what is pressing is all that is likely to be wanted.
    own = next((at for at, choice in enumerate(choices) if not choice.pressing), 0)
    own = 0 if state.action_is_spent and not is_decided(state.scene) else own
    at = choices.index(now) + by if now else own + min(by, 0)
    state.chosen_label = choices[max(0, min(at, len(choices) - 1))].label


def turn_has_just_come(state: FightState) -> bool:
    latest = state.tracker.history.steps[-1:]
    return any(isinstance(event, Turn) for step in latest for event in step.events)


def _build_bar(state: FightState) -> Bar:
    history, encounter = state.tracker.history, state.tracker.encounter
    if state.picked_step:
        return _mending_bar(state, history.steps[history.index_of(state.picked_step)])
    if state.sheet_rows:
        return _sheet_bar(state)
    if state.offers:
        offer = state.current_offer
        ways = [] if offer.done else [Choice("Apply it", offer.line), Choice("Skip it", SKIP)]
        return Bar([("Due now", "accent")], [*ways, _MORE], up_down_hint=[("row", "dim")])
    if encounter.under_way:
        return _turn_bar(state)
    return _between_fights_bar(state)


def _between_fights_bar(state: FightState) -> Bar:
    """The bar before a fight has started, or once it is over."""
    encounter = state.tracker.encounter
    adding = [Choice("Add…", "form"), Choice("Library…", "library"), Choice("Import…", "import")]
    start = [Choice("Start the fight", "start")] if encounter.order else []
    sheet = [Choice("Party sheet…", "party")] if encounter.living_pcs else []
    if encounter.phase == "over":
        after = [
            *between_fights.care_choices(state),
            *between_fights.save_choices(state),
            *sheet,
            NEXT_FIGHT,
        ]
        after.sort(key=lambda choice: not choice.pressing)
        after += [Choice("Sum it up", "report"), *start, _MORE]
        return Bar([("Fight over", "accent")], after, after[0] if after[0].asks == "die" else None)
    if not (encounter.living_pcs or state.tracker.preview("add party").refusal):
        adding.insert(0, Choice("Add the party", "add party"))
    foe = foe_to_vary(state.scene, state.selected)
    if not (foe and has_both_sides(encounter)):
        return Bar([("Setting up", "accent")], [*adding, *start, *sheet, _MORE])
    preparing = [
        Choice("Danger…", f"forecast {encounter.word_for(foe.handle)}"),
        Choice("Distance…", "distance {}", "number", what="how many yards apart"),
    ]
    return Bar([("Setting up", "accent")], [*start, *preparing, *adding, *sheet, _MORE])


def has_both_sides(encounter: Encounter) -> bool:
    """Whether the party's side and the foes each have someone in the fight."""
    return len({each.side == "foe" for each in encounter.in_order if each.status == "in"}) == 2


def _second_thoughts(state: FightState) -> tuple[list[Choice], list[Choice]]:
    """What may still be done about the last step: the pressing choices, and the rest."""
    thoughts = state.second_thoughts
    is_a_new_turn = turn_has_just_come(state)
    thoughts = [
        choice._replace(
            label=choice.short, pressing=choice.pressing and not (choice.fades and is_a_new_turn)
        )
        for choice in thoughts
    ]
    return [choice for choice in thoughts if choice.pressing], [
        choice for choice in thoughts if not choice.pressing
    ]


def _turn_bar(state: FightState) -> Bar:
    """The bar for the active combatant: the game's choices, between any second thoughts."""
    scene, active = state.scene, state.active
    pressing, later = _second_thoughts(state)
    is_won, turn_choices = is_decided(scene), [*choices_of_the_turn(state)]
    usual = None if is_won else _usual_choice(state)
    if usual and usual.lead_in:
        turn_choices.insert(0, usual)
    is_their_own = usual and "next" not in usual.lead_in
    title: Line = [(active.name, active.side)] if active else [("Nobody can act", "dim")]
    if is_won or is_a_rout(scene):
        turn_choices.insert(0, Choice("End the fight", "end fight"))
    elif active and state.action_is_spent:
        title.append((" ✓", "dim"))
    elif active and not is_their_own and (limits := what_they_cannot_do(state, active)):
        title.append((" ✓", "dim") if usual else (f" is {limits}", "warn"))
    if state.passed_over:
        pressing.append(Choice(f"Back to {state.passed_over}", "undo", pressing=True))
    pressing += looking_up.choices_for_our_result(state)
    later += looking_up.choices_for(state, scene.encounter.living_pcs)
    later += [Choice("Wait", "wait")] if turn_choices and up_next(scene) else []
    target = usual and (state.after(*usual.lead_in) or state).target
    target_hint: Line | None = [("at ", "dim"), (target.name, target.side)] if target else None
    return Bar(title, [*pressing, *turn_choices, *later, _MEND, _MORE], usual, target_hint)


def choices_of_the_turn(state: FightState) -> list[Choice]:
    active = state.active
    if not (active and active.status == "in"):
        return []
    turn = state.tracker.game.view.turn
    return state.cached(("turn", state.selected), lambda: turn(state.scene, active, state.target))


def _usual_choice(state: FightState, turns_to_pass: int = _MOST_TURNS_TO_PASS) -> Choice | None:
    """The likeliest choice that takes a die, so that a turn is only its dice and Enter.

    It may lead in with what needs no die: getting up, coming into range, or passing a spent turn.
    """
    offered, active = choices_of_the_turn(state), state.active
    with_a_die = [choice for choice in offered if choice.asks == "die"]
    if not active:
        return None
    if state.action_is_spent or is_a_helpless_npc(state.scene, active):
        if free := next((choice for choice in with_a_die if choice.free), None):
            return free
        return _choice_of_the_next(state, turns_to_pass)
    first = first_choice(state)
    is_fleeing = state.scene.rules.play.is_fleeing(state.scene, active.handle)
    if first and first.may_lead_in and not is_fleeing:
        ahead = _ready_after(state, first.line)
        then = ahead and first_choice(ahead)
        if then and then.asks == "die" and not isinstance(then.action, ForEach):
            return then.led_in_by(first)
    if first and first.closes_in:
        return next((choice for choice in with_a_die if choice.closes_in), None)
    return next(iter(with_a_die), None)


def _choice_of_the_next(state: FightState, turns_to_pass: int) -> Choice | None:
    """The usual choice of whoever acts next, led in by passing the turn."""
    ahead = _ready_after(state, "next") if turns_to_pass else None
    if not (ahead and ahead.active):
        return None
    theirs, name = _usual_choice(ahead, turns_to_pass - 1), ahead.active.name
    if theirs is None:
        return None
    if "next" not in theirs.lead_in:
        name = stem_and_number(name)[0] if is_by_a_mob(theirs.action) else name
        theirs = theirs._replace(label=f"{short_name(name, _LONGEST_NAME)}: {theirs.label}")
    return theirs._replace(lead_in=("next", *theirs.lead_in))


def first_choice(state: FightState) -> Choice | None:
    return next((choice for choice in choices_of_the_turn(state) if not choice.pressing), None)


def is_a_helpless_npc(scene: Scene, combatant: Combatant) -> bool:
    """Whether the GM plays the combatant, whose Conditions leave it nothing to roll or run for."""
    is_barred = any(rule.bars for rule, _ in scene.rules.held_conditions(combatant))
    if (
        combatant.side == "pc"
        or not is_barred
        or scene.rules.play.is_fleeing(scene, combatant.handle)
    ):
        return False
    offered = view_of(scene).turn(scene, combatant, likeliest_target(scene, combatant))
    return not any(choice.asks == "die" or choice.pressing for choice in offered)


def _ready_after(state: FightState, line: str) -> FightState | None:
    """The state after that line, if it would leave the GM nothing to see to but a turn."""
    ahead = state.after(line)
    if ahead and not (ahead.sheet_rows or ahead.offers or is_decided(ahead.scene)):
        return ahead
    return None


def what_they_cannot_do(state: FightState, combatant: Combatant) -> str:
    """What the combatant's Conditions forbid, in words."""
    held = state.tracker.rules.held_conditions(combatant)
    return "; ".join(
        f"{condition.name}: {condition.bars}" for condition, _ in held if condition.bars
    )


def _sheet_bar(state: FightState) -> Bar:
    """The bar for the die under the cursor, while dice are due."""
    row, pending = state.sheet_rows[state.sheet_cursor], state.tracker.pending
    pressing, later = _second_thoughts(state)
    if state.sheet_is_done:
        usual = _choice_of_the_next(state, _MOST_TURNS_TO_PASS)
        ways = [*pressing, *filter(None, [usual]), *later, _MORE]
        return Bar([("Dice", "accent"), (" ✓", "dim")], ways, usual, [("change one", "dim")])
    typed = Choice("Type the die", "{}", "die")
    choices = [typed] if pending and row.face is not None else [typed, Choice("Roll it", ROLL_IT)]
    if not pending or row.due.about == REACTION:
        choices.append(Choice("No reaction" if pending else "Skip it", SKIP))
    choices.append(Choice("Roll all", ROLL_THE_REST))
    later += [Choice("Drop it", "undo")] if pending else [_MORE]
    return Bar([("Dice", "accent")], pressing + choices + later, typed, [("row", "dim")])


def _mending_bar(state: FightState, step: Step) -> Bar:
    """The bar for a step that is picked in the log."""
    ways = ways_to_mend(state.tracker.encounter, step)
    usual = ways[0] if step.dice else None
    return Bar([(f"Step {step.id}", "accent")], ways, usual, [("step", "dim")])


def marked_handle(state: FightState) -> str:
    """Whom the screen points at: the selection, or else the target of the bar's usual choice."""
    if state.selected:
        return state.selected
    usual = bar_of(state).usual if state.tracker.encounter.under_way else None
    target = ((usual and state.after(*usual.lead_in)) or state).target
    return target.handle if target else ""
