"""Words events as headlines to read at a glance: who, what, how much and what is left."""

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
from wfrp_tracker.model.text import Line, Span, number_or_dash, pluralise, signed, text_of_line
from wfrp_tracker.views.log import Log
from wfrp_tracker.views.phrases import (
    arithmetic,
    as_d100,
    bracketed,
    casting_details,
    casting_number_text,
)

_NOTHING: Span = ("", "")
# A change in one of these goes under the result that caused it, and has no headline.
_INCIDENTAL_COUNTERS = ("Advantage", "Channelled")


@dataclass(eq=False, repr=False)
class Headline:
    """One result, such as “Anka | hits Goblin 1, head | 7 Wounds | 11 → 4”."""

    who: Span
    what: Line
    amount: Span = _NOTHING
    left: Span = _NOTHING
    # The working that is shown under it.
    tests: list[Tested] = field(default_factory=list)
    sums: list[str] = field(default_factory=list)
    # It is drawn as a line across the log, as between two rounds.
    is_a_divider: bool = False

    @property
    def has_only_words(self) -> bool:
        """Whether it names someone, and has neither an amount nor any working."""
        return bool(self.who[0]) and not (self.amount[0] or self.tests or self.sums)

    @property
    def sentence(self) -> str:
        figures = (text for text, _ in (self.amount, self.left) if text)
        return ", ".join([f"{self.who[0]} {text_of_line(self.what)}".strip(), *figures])


def headlines(encounter: Encounter, events: Sequence[Event]) -> list[Headline]:
    """The headlines of one step's events. Everyone who joins shares the first."""
    log, found = Log(encounter), []
    joined = [
        event.who
        for event in events
        if isinstance(event, StatusChanged) and event.status == "joined"
    ]
    if joined:
        found.append(Headline(_NOTHING, [(log.joining(joined), "dim")]))
    for _, exchange in groupby(events, lambda event: event.exchange):
        found += _ExchangeHeadlines(log, list(exchange)).headlines
    return found


def working(log: Log, headline: Headline, width: int) -> list[str]:
    """The lines under a headline: one for each Test, then its sums, as many to a line as fit."""
    tests = [_test_in_words(log, test, named=len(headline.tests) > 1) for test in headline.tests]
    sums = headline.sums[:1]
    for next_sum in headline.sums[1:]:
        if len(joined := f"{sums[-1]} · {next_sum}") <= width:
            sums[-1] = joined
        else:
            sums.append(next_sum)
    return tests + sums


def _is_incidental(event: Counted) -> bool:
    return event.counter.rpartition(" ")[2] in _INCIDENTAL_COUNTERS


def _test_in_words(log: Log, test: Tested, *, named: bool) -> str:
    who = f"{log.encounter.name_of(test.who)} " if named else ""
    rolled = "calls it" if test.roll is None else f"rolls {as_d100(test.roll)}"
    if test.base is None:
        needed = f" for {test.skill}"
    else:
        why = arithmetic((("", test.base), *test.modifiers)) if test.modifiers else ""
        needed = f" on {number_or_dash(test.target)} ({f'{test.skill} {why}'.strip()})"
    changes = "".join(f", with {signed(amount)} {label}" for label, amount in test.sl_modifiers)
    return f"{who}{rolled}{needed}: {log.view.margin(test.success, test.sl)}{changes}"


class _ExchangeHeadlines:
    """Makes the headlines of one exchange. Tests and Advantage go under their result."""

    def __init__(self, log: Log, events: Sequence[Event]) -> None:
        self.headlines: list[Headline] = []
        self._log = log
        self._attacking = any(isinstance(event, Attacked | Invoked) for event in events)
        self._drawn = any(isinstance(event, Opposed) and not event.winner for event in events)
        self._has_a_result = any(
            isinstance(event, Attacked | Opposed | Harmed | Invoked) for event in events
        )
        self._conditions = {
            event.condition for event in events if isinstance(event, ConditionChanged)
        }
        # The working gathers here until its result comes, and then under that.
        self._result = Headline(_NOTHING, [])
        # The latest attack, if it hit, and the handle of whoever was last harmed.
        self._hit: Attacked | None = None
        self._victim = ""
        verdicts = [
            index
            for index, event in enumerate(events)
            if isinstance(event, Attacked | Opposed | Invoked)
        ]
        for index, event in enumerate(events):
            self._add_event(event, verdict_to_come=bool(verdicts) and index < verdicts[-1])

    def _add_event(self, event: Event, *, verdict_to_come: bool) -> None:
        log, result = self._log, self._result
        match event:
            case Flow(what="round began"):
                self.headlines.append(
                    Headline(_NOTHING, [(f"Round {event.round}", "accent")], is_a_divider=True)
                )
            case Flow(what="fight ended"):
                self.headlines.append(
                    Headline(_NOTHING, [("The fight is over", "accent")], is_a_divider=True)
                )
            case Flow() | Turn(skipped_for="") | StatusChanged(status="joined"):
                pass
            case Tested() if self._hit and event.who == self._hit.who:
                result.tests.append(event)
            case Tested() if verdict_to_come:
                if result.what:
                    self._result = Headline(_NOTHING, [])
                self._result.tests.append(event)
            case Tested():
                self._add_test(event)
            case Opposed() if not self._attacking:
                verb = {event.who: "beats ", "": "draws with "}.get(event.winner, "loses to ")
                by = f"by {event.net_sl} SL" if event.winner and event.net_sl is not None else ""
                self._add_result(event.who, [(verb, ""), log.name(event.against)], (by, "strong"))
            case Opposed():
                pass
            case Attacked():
                self._add_attack(event)
            case Invoked():
                self._add_invocation(event)
            case Harmed():
                self._add_harm(event)
            case StatusChanged(status="dead") if event.who == self._victim:
                result.left = "dead", "bad"
                result.sums += (
                    [f"{log.name(event.who)[0]} dies ({event.cause})"] if event.cause else []
                )
            case Counted() if self._has_a_result and _is_incidental(event):
                whose = f"{log.encounter.name_of(event.who)}: " if event.who else ""
                result.sums.append(f"{whose}{event.counter} {event.before} → {event.after}")
            case Counted(cause=cause) if self.headlines and cause.lower() in self._conditions:
                self.headlines[-1].sums.append(f"{event.counter} {event.before} → {event.after}")
            case _:
                self.headlines.append(self._lone_headline(event))

    def _add_result(self, who: str, what: Line, amount: Span = _NOTHING) -> None:
        """Add a headline, with any working that has gathered for it."""
        if self._result.what:
            self._result = Headline(_NOTHING, [])
        self._result.who, self._result.what, self._result.amount = self._log.name(who), what, amount
        self.headlines.append(self._result)

    def _add_test(self, test: Tested) -> None:
        verb, view = "passes" if test.success else "fails", self._log.view
        margin = view.margin(test.success, test.sl).removeprefix(verb).strip()
        skill = "a Test" if test.skill == "Test" else test.skill
        self._add_result(
            test.who, [(f"{verb} {skill}", "")], (margin, "good" if test.success else "bad")
        )
        self._result.tests.append(test)
        self._result.sums += [test.outcome] if view.names_outcomes else []

    def _add_invocation(self, invoked: Invoked) -> None:
        test = next((own for own in self._result.tests if own.who == invoked.who), None)
        margin = self._log.view.margin(test.success, test.sl) if test else ""
        self._add_result(
            invoked.who, self._log.invocation(invoked), (margin, "good" if invoked.works else "bad")
        )
        self._result.left = casting_number_text(invoked), ""
        self._result.sums += casting_details(invoked)

    def _add_attack(self, attack: Attacked) -> None:
        target = self._log.name(attack.against)
        if attack.hits:
            self._add_result(
                attack.who, [("hits ", "strong"), target, (f", {attack.location}", "")]
            )
        else:
            self._add_result(
                attack.who, [("draws with " if self._drawn else "misses ", ""), target]
            )
        self._hit = attack if attack.hits else None

    def _add_harm(self, harm: Harmed) -> None:
        """Put harm on the headline of the hit that caused it, or else give it one of its own."""
        hit, log = self._hit, self._log
        is_from_the_hit = hit and harm.location and (harm.by, harm.who) == (hit.who, hit.against)
        if not is_from_the_hit:
            where = harm.cause or harm.location or ""
            self._add_result(harm.who, [("is hurt", ""), (bracketed(where), "dim")])
        elif self._result.amount != _NOTHING:
            self._add_result(
                harm.by, [("hits ", "strong"), log.name(harm.who), (f", {harm.location}", "")]
            )
        result, self._victim = self._result, harm.who
        words = f"{harm.amount} {log.view.harm_words[harm.amount != 1]}"
        result.amount = words, "bad" if harm.amount else "dim"
        if harm.after is not None:
            result.left = f"{number_or_dash(harm.before)} → {number_or_dash(harm.after)}", ""
        if harm.terms:
            weapon = f"{hit.weapon} " if hit and is_from_the_hit else ""
            least = "" if sum_of(harm.terms) == harm.amount else f", but {harm.amount} at least"
            result.sums.insert(0, f"{weapon}{arithmetic(harm.terms)}{least}")

    def _lone_headline(self, event: Event) -> Headline:
        """The headline of an event that is no part of an attack or a Test."""
        log, handle = self._log, getattr(event, "who", "")
        who = log.name(handle) if handle else _NOTHING
        match event:
            case Counted():
                what: Line = [(event.counter, ""), (bracketed(event.cause), "dim")]
                by, now = signed(event.after - event.before), f"{event.before} → {event.after}"
                return Headline(who, what, (by, "strong"), (now, ""))
            case Healed():
                what = [("heals", ""), (bracketed(event.cause), "dim")]
                amount = pluralise(event.amount, "Wound")
                after = event.after
                now = (
                    ""
                    if after is None
                    else f"{number_or_dash(after - event.amount)} → {number_or_dash(after)}"
                )
                return Headline(who, what, (amount, "good"), (now, ""))
            case Rolled() if handle:
                return Headline(
                    who, [(f"rolls for {event.what}", "")], (number_or_dash(event.total), "strong")
                )
            case Advice(offer=offer) if offer:
                return Headline(who, [(event.text, "warn")], sums=[offer])
        *what, (last, tone) = log.predicate(event)
        what.append((last.removesuffix("."), tone))
        if isinstance(event, ConditionChanged):
            what[-1] = what[-1][0], "dim"
        return Headline(who, what)
