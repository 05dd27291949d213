"""The players' phones, as the GM's screen deals with them.

A die from a phone goes straight in. Anything else is a proposal, which the GM accepts or declines.
"""

import secrets
from collections import defaultdict
from collections.abc import Hashable
from urllib.parse import urlsplit

from wfrp_tracker.engine.choice import Choice
from wfrp_tracker.engine.dice import SKIP
from wfrp_tracker.model.encounter import Face
from wfrp_tracker.model.events import Advice
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.ui.fight import enter, submitting
from wfrp_tracker.ui.fight.meaning import PendingDice, line_for_a_row, meaning_of
from wfrp_tracker.ui.fight.phone_requests import Wanted, wanted_now
from wfrp_tracker.ui.fight_state import FightState, Proposal
from wfrp_tracker.ui.host import Host
from wfrp_tracker.views.as_a_player_knows import scene_as_known
from wfrp_tracker.views.own_choices import choices_for
from wfrp_tracker.web import address
from wfrp_tracker.web.keys import player_of
from wfrp_tracker.web.messages import STALE, Answer, Prompts, ToTheGM, ToTheServer
from wfrp_tracker.web.server_process import ServerProcess

_REFUSED = "That could not be done. Ask the GM."
_MOST_RESTARTS = 3


class Phones:
    """Runs the pages' server, tells it what each player is asked, and takes their answers."""

    def __init__(self, app: Host) -> None:
        self._app = app
        self.server = self._start(address.USUAL_PORT)
        self._restarts = 0
        self._wanted: dict[Hashable, Wanted] = {}
        # The token of each thing that is wanted, while it is open to an answer.
        self._tokens: dict[Hashable, str] = {}
        # The dice that wait for the GM to finish a line, since they would change what it means.
        self._held: dict[Hashable, tuple[Face, Advice]] = {}
        self._news: dict[str, str] = {}
        self._published: dict[str, Prompts] | None = None
        # The turn to pass once its Action is done, as the round and the PC's handle.
        self._turn_to_pass: tuple[int, str | None] | None = None

    @property
    def _state(self) -> FightState:
        return self._app.fight.state

    # The server

    def _start(self, port: int) -> ServerProcess:
        later = self._app.call_later
        return ServerProcess(
            address.EVERY_NETWORK,
            port,
            on_answer=lambda sent: later(self._receive, sent),
            on_change=lambda: later(self._server_changed),
        )

    def _server_changed(self) -> None:
        """Start a server that has died again, at the same address, so that the phones come back."""
        if self._app.phones is not self or not (self.server.has_ended and self.server.site):
            return
        if self._restarts < _MOST_RESTARTS:
            self.server.stop()
            self.server = self._start(urlsplit(self.server.site).port or 0)
            self._restarts, self._published = self._restarts + 1, None
        else:
            self._state.message = [("The players' page has stopped. To start it: web", "warn")]
        self._app.fight.redraw()

    # Asking

    def catch_up(self) -> None:
        """Take any die that was held, pass a finished turn, and tell the phones what is new."""
        self._see_what_is_wanted()
        while self._held and not _would_disturb_the_gm(self._state):
            self._take_a_held_die()
            self._see_what_is_wanted()
        self._pass_a_finished_turn()
        self._publish()

    def _see_what_is_wanted(self) -> None:
        """Forget whatever is no longer wanted, so that if it comes back it is a new request."""
        state = self._state
        self._wanted = wanted = state.cached("wanted of phones", lambda: wanted_now(state))
        self._held = {key: die for key, die in self._held.items() if key in wanted}
        for proposal in [each for each in state.proposals if each.answers not in wanted]:
            self._settle(proposal, "The fight has moved on, so that was dropped.")
        answered = {*self._held, *(proposal.answers for proposal in state.proposals)}
        self._tokens = {
            key: self._tokens.get(key) or secrets.token_hex(8)
            for key in wanted
            if key not in answered
        }
        state.dice_held = [(wanted[key].pc.name, face) for key, (face, _) in self._held.items()]

    def _publish(self) -> None:
        prompts: dict[str, Prompts] = defaultdict(Prompts)
        for key, token in self._tokens.items():
            pc, request, _, thought = self._wanted[key]
            own = prompts[player_of(pc)]
            if request is None:
                own = own.but(turn=token)
            elif thought:
                own = own.but(thoughts=(*own.thoughts, request.but(token=token)))
            else:
                own = own.but(dice=(*own.dice, request.but(token=token)))
            prompts[player_of(pc)] = own
        for player, news in self._news.items():
            prompts[player] = prompts[player].but(news=news)
        if prompts != self._published:
            self._published = dict(prompts)
            self.server.send(ToTheServer(self._published))

    # Answers

    def _receive(self, sent: ToTheGM) -> None:
        refusal = ""
        try:
            self._take(sent.player, sent.answer)
        except Refusal as why:
            refusal = str(why)
        self._app.fight.redraw()
        self.server.send(ToTheServer(reply_to=sent.number, refusal=refusal))

    def _take(self, player: str, answer: Answer) -> None:
        """Take an answer, or refuse it in words that are fit for the player to read."""
        key = next((key for key, token in self._tokens.items() if token == answer.token), None)
        if key is None or player_of(self._wanted[key].pc) != player:
            raise Refusal(STALE)
        pc, request, row, thought = self._wanted[key]
        if request and row is not None:
            is_declined = answer.decline and request.may_decline
            face, how = (
                (SKIP, "declines to roll") if is_declined else self._die_in(answer, request.sides)
            )
            self._held[key] = face, Advice(pc.handle, f"{how}, by phone")
            self._news[player] = "" if is_declined else f"You rolled {face}."
            return
        choice, takes_a_die = (
            (thought, bool(thought.asks)) if thought else self._choice_in(answer, pc.handle)
        )
        face, how = self._die_in(answer, 100) if takes_a_die else ("", "proposes that")
        lines = (*choice.lead_in, choice.filled(str(face)))
        remark = Advice(pc.handle, f"{how}, by phone") if face else None
        self._state.proposals.append(Proposal(pc, lines, remark, key))
        self._news[player] = f"{face and f'You rolled {face}. '}The GM has yet to accept it."

    def _die_in(self, answer: Answer, sides: int) -> tuple[Face, str]:
        """The answer's die, and the log's words for how it fell."""
        if answer.roll and answer.face is None:
            face = self._state.tracker.roll(sides)
            return face, f"taps to roll {face}"
        if answer.face is None or not 1 <= answer.face <= sides:
            raise Refusal(f"A d{sides} shows a number from 1 to {sides}.")
        return answer.face, f"types {answer.face}"

    def _choice_in(self, answer: Answer, handle: str) -> tuple[Choice, bool]:
        known = scene_as_known(self._state.tracker.history)
        for own in choices_for(known, handle, answer.target):
            if own.choice.label == answer.choice:
                return own.choice, own.takes_a_die
        raise Refusal("That choice is not open to you any more.")

    def _take_a_held_die(self) -> None:
        key, state = next(iter(self._held)), self._state
        (face, remark), row = self._held.pop(key), self._wanted[key].row
        assert row is not None
        self._tokens.pop(key, None)
        selected, state.sheet_cursor = state.selected, row
        die = PendingDice([face]) if state.tracker.pending else [line_for_a_row(state, row, face)]
        player = player_of(self._wanted[key].pc)
        if not submitting.send_for_a_player(self._app, die, remark):
            self._news[player] = _REFUSED
        # A half-typed line may be about whoever is selected.
        if state.editor.text and selected in ("", *state.tracker.encounter.combatants):
            state.selected = selected

    # Proposals

    def accept(self) -> None:
        """Carry out the first proposal. Its turn then passes by itself, once it is done."""
        state, proposal = self._state, self._state.proposals[0]
        turn = state.tracker.encounter.round, state.tracker.encounter.active
        is_a_turn = self._wanted[proposal.answers].request is None
        self._settle(proposal, "")
        if not submitting.send_for_a_player(self._app, proposal.lines, proposal.remark):
            self._news[player_of(proposal.pc)] = _REFUSED
        elif is_a_turn:
            self._turn_to_pass = turn

    def decline(self) -> None:
        self._settle(self._state.proposals[0], "The GM has declined that.")

    def _settle(self, proposal: Proposal, news: str) -> None:
        self._state.proposals.remove(proposal)
        self._news[player_of(proposal.pc)] = news

    def _pass_a_finished_turn(self) -> None:
        state, encounter = self._state, self._state.tracker.encounter
        if (
            self._turn_to_pass != (encounter.round, encounter.active)
            or state.tracker.history.undone
        ):
            self._turn_to_pass = None
        elif enter.turn_is_done(state) and not (state.editor.text or _would_disturb_the_gm(state)):
            self._turn_to_pass, said = None, state.message
            submitting.send(self._app, "next", echo=False)
            state.message = said + state.message
            self._see_what_is_wanted()


def _would_disturb_the_gm(state: FightState) -> bool:
    """Whether the GM is in the middle of something whose meaning a step would change."""
    if state.chosen_label or state.picked_step or state.open_question:
        return True
    text = state.editor.text
    try:
        return bool(text) and meaning_of(state, text) != text
    except Refusal:
        return True
