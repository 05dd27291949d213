"""Events as headlines to read at a glance: who, what, how much and what is left."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby

from wfrp_tracker.model.encounter import Encounter
from wfrp_tracker.model.events import (
    Advice,
    Attacked,
    ConditionChanged,
    Counted,
    Event,
    Flow,
    Harmed,
    Healed,
    Invoked,
    Opposed,
    Rolled,
    StatusChanged,
    Tested,
    Turn,
    sum_of,
)
from wfrp_tracker.model.text import Line, Span, counted, listed, plain, shown, signed
from wfrp_tracker.views.log import Log
from wfrp_tracker.views.phrases import arithmetic, as_die, bracketed, cn_of, overcasts

_NOTHING: Span = ("", "")
_SIDE_COUNTS = ("Advantage", "Channelled")


@dataclass(eq=False, repr=False)
class Headline:
    """Its `tests` and `sums` are the working. One that `is_a_rule` parts two rounds."""

    who: Span
    what: Line
    amount: Span = _NOTHING
    left: Span = _NOTHING
    tests: list[Tested] = field(default_factory=list)
    sums: list[str] = field(default_factory=list)
    is_a_rule: bool = False

    @property
    def is_plain(self) -> bool:
        return bool(self.who[0]) and not (self.amount[0] or self.tests or self.sums)

    @property
    def sentence(self) -> str:
        figures = (text for text, _ in (self.amount, self.left) if text)
        return ", ".join([f"{self.who[0]} {plain(self.what)}".strip(), *figures])


def headlines(encounter: Encounter, events: Sequence[Event]) -> list[Headline]:
    log, found = Log(encounter), []
    joined = [e.who for e in events if isinstance(e, StatusChanged) and e.status == "joined"]
    if joined:
        names = listed(map(encounter.name_of, joined))
        found.append(Headline(_NOTHING, [(f"{names} {'join' if joined[1:] else 'joins'}", "dim")]))
    for _, exchange in groupby(events, lambda event: event.exchange):
        found += _Exchange(log, list(exchange)).found
    return found


def working(log: Log, headline: Headline, width: int) -> list[str]:
    """Its Tests, a line each, and then its sums, as many to a line as fit."""
    tests = [_in_words(log, each, named=len(headline.tests) > 1) for each in headline.tests]
    sums = headline.sums[:1]
    for each in headline.sums[1:]:
        if len(joined := f"{sums[-1]} · {each}") <= width:
            sums[-1] = joined
        else:
            sums.append(each)
    return tests + sums


def _is_a_side_count(event: Counted) -> bool:
    return event.counter.rpartition(" ")[2] in _SIDE_COUNTS


def _in_words(log: Log, test: Tested, *, named: bool) -> str:
    who = f"{log.encounter.name_of(test.who)} " if named else ""
    rolled = "calls it" if test.roll is None else f"rolls {as_die(test.roll)}"
    if test.base is None:
        needed = f" for {test.skill}"
    else:
        why = arithmetic((("", test.base), *test.modifiers)) if test.modifiers else ""
        needed = f" on {shown(test.target)} ({f'{test.skill} {why}'.strip()})"
    changes = "".join(f", with {signed(n)} {label}" for label, n in test.sl_modifiers)
    return f"{who}{rolled}{needed}: {log.view.margin(test.success, test.sl)}{changes}"


class _Exchange:
    """Tests and Advantage go under the result that they belong to."""

    def __init__(self, log: Log, events: Sequence[Event]) -> None:
        self.found: list[Headline] = []
        self._log = log
        self._attacking = any(isinstance(each, Attacked | Invoked) for each in events)
        self._drawn = any(isinstance(each, Opposed) and not each.winner for each in events)
        self._has_a_result = any(
            isinstance(each, Attacked | Opposed | Harmed | Invoked) for each in events
        )
        self._conditions = {e.condition for e in events if isinstance(e, ConditionChanged)}
        # The working gathers here until its result comes, and then under that.
        self._result = Headline(_NOTHING, [])
        self._hit: Attacked | None = None
        self._victim = ""
        settled = [
            n for n, each in enumerate(events) if isinstance(each, Attacked | Opposed | Invoked)
        ]
        for index, event in enumerate(events):
            self._contested = bool(settled) and index < settled[-1]
            self._take(event)

    def _take(self, event: Event) -> None:
        log, result = self._log, self._result
        match event:
            case Flow(what="round began"):
                self.found.append(
                    Headline(_NOTHING, [(f"Round {event.round}", "accent")], is_a_rule=True)
                )
            case Flow(what="fight ended"):
                self.found.append(
                    Headline(_NOTHING, [("The fight is over", "accent")], is_a_rule=True)
                )
            case Flow() | Turn(skipped_for="") | StatusChanged(status="joined"):
                pass
            case Tested() if self._hit and event.who == self._hit.who:
                result.tests.append(event)
            case Tested() if self._contested:
                if result.what:
                    self._result = Headline(_NOTHING, [])
                self._result.tests.append(event)
            case Tested():
                self._test(event)
            case Opposed() if not self._attacking:
                verb = {event.who: "beats ", "": "draws with "}.get(event.winner, "loses to ")
                by = f"by {event.net_sl} SL" if event.winner and event.net_sl is not None else ""
                self._tell(event.who, [(verb, ""), log.name(event.against)], (by, "strong"))
            case Opposed():
                pass
            case Attacked():
                self._attack(event)
            case Invoked():
                self._invocation(event)
            case Harmed():
                self._harm(event)
            case StatusChanged(status="dead") if event.who == self._victim:
                result.left = "dead", "bad"
                result.sums += [f"dies ({event.cause})"] if event.cause else []
            case Counted() if self._has_a_result and _is_a_side_count(event):
                whose = f"{log.encounter.name_of(event.who)}: " if event.who else ""
                result.sums.append(f"{whose}{event.counter} {event.before} → {event.after}")
            case Counted(cause=cause) if self.found and cause.lower() in self._conditions:
                self.found[-1].sums.append(f"{event.counter} {event.before} → {event.after}")
            case _:
                self.found.append(self._plain(event))

    def _tell(self, who: str, what: Line, amount: Span = _NOTHING) -> None:
        if self._result.what:
            self._result = Headline(_NOTHING, [])
        self._result.who, self._result.what, self._result.amount = self._log.name(who), what, amount
        self.found.append(self._result)

    def _test(self, test: Tested) -> None:
        verb, view = "passes" if test.success else "fails", self._log.view
        margin = view.margin(test.success, test.sl).removeprefix(verb).strip()
        skill = "a Test" if test.skill == "Test" else test.skill
        self._tell(test.who, [(f"{verb} {skill}", "")], (margin, "good" if test.success else "bad"))
        self._result.tests.append(test)
        self._result.sums += [test.outcome] if view.names_outcomes else []

    def _invocation(self, invoked: Invoked) -> None:
        test = next((each for each in self._result.tests if each.who == invoked.who), None)
        margin = self._log.view.margin(test.success, test.sl) if test else ""
        self._tell(
            invoked.who, self._log.invocation(invoked), (margin, "good" if invoked.works else "bad")
        )
        self._result.left = cn_of(invoked), ""
        self._result.sums += overcasts(invoked)

    def _attack(self, attack: Attacked) -> None:
        target = self._log.name(attack.against)
        if attack.hits:
            self._tell(attack.who, [("hits ", "strong"), target, (f", {attack.location}", "")])
        else:
            self._tell(attack.who, [("draws with " if self._drawn else "misses ", ""), target])
        self._hit = attack if attack.hits else None

    def _harm(self, harm: Harmed) -> None:
        hit, log = self._hit, self._log
        struck = hit and harm.location and (harm.by, harm.who) == (hit.who, hit.against)
        if not struck:
            where = harm.cause or harm.location or ""
            self._tell(harm.who, [("is hurt", ""), (bracketed(where), "dim")])
        elif self._result.amount != _NOTHING:
            self._tell(
                harm.by, [("hits ", "strong"), log.name(harm.who), (f", {harm.location}", "")]
            )
        result, self._victim = self._result, harm.who
        words = f"{harm.amount} {log.view.harm_words[harm.amount != 1]}"
        result.amount = words, "bad" if harm.amount else "dim"
        if harm.after is not None:
            result.left = f"{shown(harm.before)} → {shown(harm.after)}", ""
        if harm.terms:
            weapon = f"{hit.weapon} " if hit and struck else ""
            least = "" if sum_of(harm.terms) == harm.amount else f", but {harm.amount} at least"
            result.sums.insert(0, f"{weapon}{arithmetic(harm.terms)}{least}")

    def _plain(self, event: Event) -> Headline:
        log, handle = self._log, getattr(event, "who", "")
        who = log.name(handle) if handle else _NOTHING
        match event:
            case Counted():
                what: Line = [(event.counter, ""), (bracketed(event.cause), "dim")]
                by, now = signed(event.after - event.before), f"{event.before} → {event.after}"
                return Headline(who, what, (by, "strong"), (now, ""))
            case Healed():
                what = [("heals", ""), (bracketed(event.cause), "dim")]
                amount = counted(event.amount, "Wound")
                after = event.after
                now = "" if after is None else f"{shown(after - event.amount)} → {shown(after)}"
                return Headline(who, what, (amount, "good"), (now, ""))
            case Rolled() if handle:
                return Headline(
                    who, [(f"rolls for {event.what}", "")], (shown(event.total), "strong")
                )
            case Advice(offer=offer) if offer:
                return Headline(who, [(event.text, "warn")], sums=[offer])
        *what, (last, tone) = log.predicate(event)
        what.append((last.removesuffix("."), tone))
        if isinstance(event, ConditionChanged):
            what[-1] = what[-1][0], "dim"
        return Headline(who, what)
