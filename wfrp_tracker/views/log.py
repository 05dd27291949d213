"""Events in words, with every sum shown, for the GM."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from wfrp_tracker.games.registry import RULESETS, game_of
from wfrp_tracker.model.encounter import Encounter
from wfrp_tracker.model.events import (
    Advice,
    Attacked,
    ConditionChanged,
    Counted,
    CriticalWound,
    Event,
    Flow,
    Fumbled,
    Harmed,
    Healed,
    Invoked,
    Mishap,
    Opposed,
    Remark,
    Rolled,
    StatusChanged,
    Tested,
    Turn,
    sum_of,
)
from wfrp_tracker.model.table import title_of_table
from wfrp_tracker.model.text import Line, Span, counted, listed, percent, shown, signed
from wfrp_tracker.rules.scene import Chance, Needs
from wfrp_tracker.views.phrases import (
    STATUS_WORDS,
    arithmetic,
    as_die,
    bracketed,
    cn_of,
    overcasts,
    plain_words,
    risk_of,
)

_FLOW = {
    "fight began": "The fight begins.",
    "round began": "Round {}",
    "dice due": "Round {} is at its end: dice are due.",
    "round ended": "Round {} ends.",
    "fight ended": "The fight is over.",
}


_INVOKING = {
    "spell": ("casts", "fails to cast"),
    "prayer": ("invokes", "fails to invoke"),
    "power": ("manifests", "fails to manifest"),
}


class Log:
    """Names are those that the combatants have now."""

    def __init__(self, encounter: Encounter) -> None:
        self.encounter = encounter
        self.view = game_of(RULESETS[encounter.rules]).view

    def paragraphs(self, events: Sequence[Event], *, turns: bool = True) -> list[Line]:
        """Each exchange starts a paragraph, as does each Test and each blow within it."""
        found: list[Line] = []
        for _, exchange in groupby(events, lambda event: event.exchange):
            for joining, group in groupby(exchange, _is_joining):
                if joining:
                    names = [self.encounter.name_of(e.who) for e in group if e.kind != "flow"]
                    found.append([(f"{listed(names)} {'join' if names[1:] else 'joins'}.", "dim")])
                else:
                    found += self._exchange(list(group), turns)
        return found

    def _exchange(self, events: Sequence[Event], turns: bool) -> list[Line]:
        found: list[Line] = []
        previous: Event | None = None
        blows = _blows(events)
        merged = {id(harm) for harm in blows.values()}
        drawn = any(isinstance(event, Opposed) and not event.winner for event in events)
        attacking = any(isinstance(event, Attacked | Invoked) for event in events)
        for event in events:
            quiet = not turns and isinstance(event, Turn) and not event.skipped_for
            # In an attack, the blow says who won and by how much.
            quiet |= attacking and isinstance(event, Opposed) and bool(event.winner)
            if isinstance(event, Tested) and (attacking or not self.view.names_outcomes):
                event = event.but(outcome="")
            if quiet or id(event) in merged or (drawn and isinstance(event, Attacked)):
                continue
            sentence = self._sentence(event, blows.get(id(event)))
            if previous is None or _starts_paragraph(previous, event):
                found.append(sentence)
            elif _same_subject(previous, event):
                text, tone = found[-1].pop()
                found[-1] += [(text.removesuffix("."), tone), (";", ""), *sentence[1:]]
            else:
                found[-1] += [(" ", ""), *sentence]
            previous = event
        return found

    def outlook(self, outlook: Iterable[Needs | Chance | str]) -> list[Line]:
        """A line for each Test that is still to be rolled, with its chance."""
        lines: list[Line] = [[]]
        for each in outlook:
            if isinstance(each, str):
                lines[-1].append((f"{each} ", "dim"))
            elif isinstance(each, Needs):
                typed = "" if each.typed is None else f", has {each.typed}"
                lines[-1] += [self.name(each.who), *self.needs(each), (f"{typed}. ", "")]
            else:
                lines[-1].append((f"{percent(each.share)} to {each.to}", "accent"))
                lines[-1] += [(", ", "dim"), risk_of(each)] if each.risk else []
                lines[-1].append((f", {percent(each.draw)} a draw. " if each.draw else ". ", "dim"))
                lines.append([])
        return [line for line in lines if line]

    def name(self, handle: str) -> Span:
        who = self.encounter.anyone(handle)
        return (who.name, who.side) if who else ("someone", "")

    def needs(self, test: Needs | Tested) -> Line:
        if test.base is None:
            return [(f" tests {test.skill}", "")]
        total = test.base + sum_of(test.modifiers)
        skill = "" if test.skill == "Test" else f"{test.skill} "
        sum_shown = f"{skill}{arithmetic((('', test.base), *test.modifiers))}"
        why = sum_shown if test.modifiers else skill.strip()
        return [(" needs ", ""), (shown(total), "strong"), (bracketed(why), "dim")]

    def _sentence(self, event: Event, blow: Harmed | None) -> Line:
        match event:
            case Flow(what="round began"):
                return [(f"── {_FLOW[event.what].format(event.round)} ──", "accent")]
            case Flow():
                return [(_FLOW[event.what].format(event.round), "dim")]
            case Tested():
                return self._test(event)
            case Opposed(winner=""):
                return [("Nobody wins.", "warn")]
            case Opposed():
                by = "" if event.net_sl is None else f" by {event.net_sl} SL"
                return [(f"{self.encounter.name_of(event.winner)} wins{by}.", "")]
            case Attacked():
                return self._attack(event, blow)
            case Counted():
                whose = f"{self.encounter.name_of(event.who)}: " if event.who else ""
                change = f"{event.counter} {event.before} → {event.after}{bracketed(event.cause)}."
                return [(whose + change, "dim")]
            case _ if not event.who:
                return self.predicate(event)
        return [self.name(event.who), (" ", ""), *self.predicate(event)]

    def predicate(self, event: Event) -> Line:
        match event:
            case Turn(skipped_for=""):
                return [("has the turn.", "dim")]
            case Turn():
                return [(f"loses the turn ({event.skipped_for}).", "warn")]
            case StatusChanged():
                words = f"{STATUS_WORDS[event.status]}{bracketed(event.cause)}."
                return [(words, "bad" if event.status == "dead" else "")]
            case Harmed():
                where = bracketed(event.cause or event.location or "")
                return [(f"is hurt{where}: " if where else "takes ", ""), *self._harm(event)]
            case Healed():
                now = "" if event.after is None else f", and has {event.after}"
                healed = counted(event.amount, "Wound")
                return [(f"heals {healed}", "good"), (f"{bracketed(event.cause)}{now}.", "")]
            case ConditionChanged():
                return self._condition(event)
            case CriticalWound() if event.table:
                row = f"{title_of_table(event.table)} {event.roll}, {event.result or 'to look up'}"
                return [("takes Critical damage", "bad"), (f": {row}.{_row_text(event)}", "")]
            case CriticalWound():
                return [
                    ("takes a Critical Wound", "bad"),
                    (f", {event.location}{_table_roll(event)}.{_row_text(event)}", ""),
                ]
            case Fumbled():
                roll = f": roll {as_die(event.roll)}" if event.roll else ""
                return [
                    ("fumbles", "bad"),
                    (f"{roll}{', ' if event.result else ''}{event.result}.{_row_text(event)}", ""),
                ]
            case Invoked():
                details = ", ".join(filter(None, (cn_of(event), *overcasts(event))))
                return [*self.invocation(event), (f"{bracketed(details)}.", "dim")]
            case Mishap():
                title, roll = title_of_table(event.table), _table_roll(event)
                return [
                    ("suffers a " if event.table.startswith("m") else "suffers ", ""),
                    (title, "bad"),
                    (f"{roll}.{_row_text(event)}", ""),
                ]
            case Rolled():
                faces = " + ".join(map(str, event.faces))
                lead = f"rolls for {event.what}" if event.who else event.what
                sum_shown = bracketed(faces) if faces != str(event.total) else ""
                return [(f"{lead}: ", ""), (shown(event.total), "strong"), (f"{sum_shown}.", "dim")]
            case Advice():
                offer = f": {event.offer}" if event.offer else ""
                return [(event.text + offer, "warn" if event.warning else "")]
            case Remark():
                return [(event.text, "")]
        return [(f"{plain_words(self.encounter, event)}.", "")]

    def invocation(self, event: Invoked) -> Line:
        does, fails = _INVOKING[event.art]
        line: Line = [(f"{does if event.works else fails} ", "strong" if event.works else "")]
        line.append((event.spell, "accent" if event.works else ""))
        if event.targets not in ((), (event.who,)):
            line.append((f" at {listed(map(self.encounter.name_of, event.targets), most=4)}", ""))
        return line

    def _test(self, test: Tested) -> Line:
        rolled = ", calls " if test.roll is None else f", rolls {as_die(test.roll)}: "
        changes = ", ".join(f"{signed(n)} {label}" for label, n in test.sl_modifiers)
        return [
            self.name(test.who),
            *self.needs(test),
            (rolled, ""),
            (self.view.margin(test.success, test.sl), "good" if test.success else "bad"),
            (f"{bracketed(changes)}{', ' if test.outcome else ''}{test.outcome}.", "dim"),
        ]

    def _attack(self, attack: Attacked, blow: Harmed | None) -> Line:
        line = [self.name(attack.who), (" hits " if attack.hits else " misses ", "")]
        line.append(self.name(attack.against))
        if not attack.hits:
            return [*line, (".", "")]
        times = f" ({attack.hits} hits)" if attack.hits > 1 else ""
        line.append((f"{times} with {attack.weapon}, {attack.location}", ""))
        return [*line, (": ", ""), *self._harm(blow)] if blow else [*line, (".", "")]

    def _harm(self, harm: Harmed) -> Line:
        total = sum_of(harm.terms)
        working = f"{arithmetic(harm.terms)} = " if harm.terms else ""
        if harm.terms and total != harm.amount:
            working += f"{shown(total)}, so "
        left = "" if harm.after is None else f" ({shown(harm.before)} → {shown(harm.after)})"
        amount = f"{harm.amount} {self.view.harm_words[harm.amount != 1]}"
        return [(working, ""), (amount, "bad" if harm.amount else "strong"), (f"{left}.", "")]

    def _condition(self, change: ConditionChanged) -> Line:
        known = RULESETS[self.encounter.rules].conditions.get(change.condition)
        name, cause = change.condition.title(), bracketed(change.cause)
        if not change.after:
            return [(f"is rid of {name}", "good"), (f"{cause}.", "")]
        colour = known.colour if known else "warn"
        if known and known.most == 1:
            return [("is ", ""), (name, colour), (f"{cause}.", "")]
        was = f"{change.before} → " if change.before else ""
        return [("has ", ""), (f"{name} {was}{change.after}", colour), (f"{cause}.", "")]


def _table_roll(event: CriticalWound | Mishap) -> str:
    if event.roll is None:
        return ""
    text = f": roll {as_die(event.roll)}"
    if event.modifier:
        sign, total = "+" if event.modifier > 0 else "−", max(1, event.roll + event.modifier)
        text += f" {sign} {abs(event.modifier)} = {total:02}"
    return f"{text}, {event.result or 'to look up'}"


def _row_text(event: CriticalWound | Fumbled | Mishap) -> str:
    return f" {event.text}" if event.text else ""


def _is_joining(event: Event) -> bool:
    return isinstance(event, StatusChanged) and event.status == "joined"


def _blows(events: Sequence[Event]) -> dict[int, Harmed]:
    """The first harm that each hit did, by the id of the hit: the two make one sentence."""
    found, hit = {}, None
    for event in events:
        if isinstance(event, Attacked):
            hit = event if event.hits else None
        elif isinstance(event, Tested):
            # The Test bears on the damage, so it is told first.
            hit = None
        elif hit and isinstance(event, Harmed) and (event.by, event.who) == (hit.who, hit.against):
            found[id(hit)], hit = event, None
    return found


def _same_subject(previous: Event, event: Event) -> bool:
    told = (Harmed, Healed, ConditionChanged, StatusChanged, CriticalWound)
    return isinstance(previous, told) and isinstance(event, told) and previous.who == event.who


def _starts_paragraph(previous: Event, event: Event) -> bool:
    if isinstance(previous, Flow):
        return previous.what != "round ended" or isinstance(event, Flow)
    if isinstance(event, Tested):
        return not isinstance(previous, Counted)
    return isinstance(event, Flow | Turn | Attacked) or isinstance(previous, Turn)
