"""What the bar above the command line offers, and what Enter does on an empty line."""

from typing import NamedTuple

from wfrp_tracker.dice import REACTION, ROLL_IT, SKIP
from wfrp_tracker.encounter.outlook import is_decided
from wfrp_tracker.encounter.turns import up_next
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.step import Step
from wfrp_tracker.model.text import Line
from wfrp_tracker.rules.choice import Choice
from wfrp_tracker.ui import between_fights, looking_up
from wfrp_tracker.ui.fight_state import FightState
from wfrp_tracker.views.ways_to_mend import ways_to_mend

ROLL_THE_REST = "??"
_MORE, _MEND = Choice("More…", "menu"), Choice("Mend…", "mend")
_ONWARD = Choice("Next fight…", "onward")


class Bar(NamedTuple):
    """The row of choices above the command line."""

    title: Line
    choices: list[Choice]
    # The choice that bare dice carry out, until the GM moves to another.
    usual: Choice | None = None
    # What ↑ and ↓ move between: the targets, the rows of a sheet, or the steps.
    aside: Line | None = None


def bar_of(state: FightState) -> Bar:
    """The bar as it stands, worked out once for each state of the screen."""
    key = "bar", state.selected, state.picked, state.sheet_at, len(state.declined)
    return state.once(key, lambda: _bar(state))


def chosen(state: FightState) -> Choice | None:
    """The choice that the GM has moved to, which Enter then carries out."""
    return next((each for each in bar_of(state).choices if each.label == state.chosen), None)


def current(state: FightState) -> Choice | None:
    """The choice that is marked on the bar: the GM's own, or else the usual one."""
    return chosen(state) or bar_of(state).usual


def move(state: FightState, by: int) -> None:
    """Move the mark one choice to the right, or with −1 to the left."""
    choices, now = bar_of(state).choices, current(state)
    # With no mark yet, → goes to the turn's first choice, and ← to the pressing one before it.
    own = next((at for at, each in enumerate(choices) if not each.pressing), 0)
    at = choices.index(now) + by if now else own + min(by, 0)
    state.chosen = choices[max(0, min(at, len(choices) - 1))].label


def on_enter(state: FightState) -> Choice | None:
    """What Enter does on an empty line, if anything."""
    encounter = state.tracker.encounter
    if state.asked:
        return None
    if choice := chosen(state):
        return choice
    if state.picked:
        return Choice("done", "mend")
    if state.offers:
        offer = state.offer
        return None if offer.done else Choice("apply it", offer.line)
    if any(map(state.is_owed, state.rows)):
        return None
    if state.tracker.pending:
        return Choice("roll the rest", ROLL_THE_REST)
    if encounter.phase == "round_end":
        rolling = any(row.face is None for row in state.rows)
        return Choice(
            "roll, and go on" if rolling else f"begin round {encounter.round + 1}", "next"
        )
    if not encounter.under_way:
        return _after_the_fight(state)
    return Choice("next turn" if up_next(state.scene) else "end the round", "next")


def _after_the_fight(state: FightState) -> Choice | None:
    """Save the party, or go on to the next fight; but the demo's PCs are not the GM's party."""
    if state.tracker.encounter.phase != "over" or state.demo:
        return None
    choice = next(iter(between_fights.saving(state)), _ONWARD)
    return choice._replace(label=choice.label.lower().rstrip("…"))


def _bar(state: FightState) -> Bar:
    history, encounter = state.tracker.history, state.tracker.encounter
    if state.picked:
        return _mending(state, history.steps[history.index_of(state.picked)])
    if state.rows:
        return _sheet(state)
    if state.offers:
        offer = state.offer
        ways = [] if offer.done else [Choice("Apply it", offer.line), Choice("Skip it", SKIP)]
        return Bar([("Due now", "accent")], [*ways, _MORE], aside=[("row", "dim")])
    if encounter.under_way:
        return _turn(state)
    return _between_fights(state)


def _between_fights(state: FightState) -> Bar:
    """The bar before a fight has started, or once it is over."""
    encounter = state.tracker.encounter
    adding = [Choice("Add a combatant…", "form"), Choice("From the library…", "library")]
    start = [Choice("Start the fight", "start")] if encounter.order else []
    sheet = [Choice("Party sheet…", "party")] if encounter.living_pcs else []
    if encounter.phase == "over":
        after = [*between_fights.saving(state), *between_fights.care(state), *sheet, _ONWARD]
        return Bar(
            [("Fight over", "accent")], [*after, Choice("Sum it up", "report"), *start, _MORE]
        )
    if not (encounter.living_pcs or state.tracker.preview("add party").refusal):
        adding.insert(0, Choice("Add the party", "add party"))
    ready = len({each.side == "foe" for each in encounter.in_order}) == 2
    return Bar(
        [("Setting up", "accent")], [*(start + adding if ready else adding + start), *sheet, _MORE]
    )


def _second_thoughts(state: FightState) -> tuple[list[Choice], list[Choice]]:
    """What may still be done about the last step: the pressing choices, and the rest."""
    thoughts = state.once("thoughts", state.tracker.second_thoughts)
    thoughts = [each._replace(label=each.short) for each in thoughts]
    return [each for each in thoughts if each.pressing], [e for e in thoughts if not e.pressing]


def _turn(state: FightState) -> Bar:
    """The bar for the active combatant: the game's choices, between any second thoughts."""
    scene, rules, active, target = state.scene, state.tracker.rules, state.active, state.target
    first, later = _second_thoughts(state)
    over = is_decided(scene)
    own = rules.view.turn(scene, active, target) if active and active.status == "in" else []
    # Once the Action is spent, a free attack is likelier than another of the usual kind.
    likeliest = sorted(own, key=lambda each: not (each.free and state.action_is_spent))
    usual = None if over else next((each for each in likeliest if each.asks == "die"), None)
    title: Line = [(active.name, active.side)] if active else [("Nobody can act", "dim")]
    if over:
        own.insert(0, Choice("End the fight", "end fight"))
    elif active and not usual and (limits := limits_of(state, active)):
        title.append((f" is {limits}", "warn"))
    later += looking_up.choices_for(state, scene.encounter.living_pcs)
    later += [Choice("Wait", "wait")] if own and up_next(scene) else []
    aside: Line | None = [("at ", "dim"), (target.name, target.side)] if target and usual else None
    return Bar(title, [*first, *own, *later, _MEND, _MORE], usual, aside)


def limits_of(state: FightState, combatant: Combatant) -> str:
    """What the combatant's Conditions forbid, in words."""
    held = state.tracker.rules.held_conditions(combatant)
    return "; ".join(f"{each.name}: {each.bars}" for each, _ in held if each.bars)


def _sheet(state: FightState) -> Bar:
    """The bar for the die under the cursor, while dice are due."""
    row, pending = state.rows[state.sheet_at], state.tracker.pending
    first, later = _second_thoughts(state)
    typed = Choice("Type the die", "{}", "die")
    choices = [typed] if pending and row.face is not None else [typed, Choice("Roll it", ROLL_IT)]
    if not pending or row.due.about == REACTION:
        choices.append(Choice("No reaction" if pending else "Skip it", SKIP))
    choices.append(Choice("Roll all", ROLL_THE_REST))
    later += [Choice("Drop it", "undo")] if pending else [_MORE]
    return Bar([("Dice", "accent")], first + choices + later, typed, [("row", "dim")])


def _mending(state: FightState, step: Step) -> Bar:
    """The bar for a step that is picked in the log."""
    ways = ways_to_mend(state.tracker.encounter, step)
    usual = ways[0] if step.dice else None
    return Bar([(f"Step {step.id}", "accent")], ways, usual, [("step", "dim")])
