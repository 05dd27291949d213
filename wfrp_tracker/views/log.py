"""Words events as sentences for the GM, with every sum shown."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from wfrp_tracker.engine.scene import Chance, Needs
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
from wfrp_tracker.model.text import Line, Span, listed, number_or_dash, percent, pluralise, signed
from wfrp_tracker.views.phrases import (
    STATUS_WORDS,
    arithmetic,
    as_d100,
    bracketed,
    casting_details,
    casting_number_text,
    risk_text,
    simple_predicate,
)

_FLOW_SENTENCES = {
    "fight began": "The fight begins.",
    "round began": "Round {}",
    "dice due": "Round {} is at its end: dice are due.",
    "round ended": "Round {} ends.",
    "fight ended": "The fight is over.",
}


# For each art, the verb for success and the verb for failure.
_INVOKING_VERBS = {
    "spell": ("casts", "fails to cast"),
    "prayer": ("invokes", "fails to invoke"),
    "power": ("manifests", "fails to manifest"),
}


class Log:
    """Words the events of one encounter, with the names that its combatants have now."""

    def __init__(self, encounter: Encounter) -> None:
        self.encounter = encounter
        self.view = game_of(RULESETS[encounter.rules]).view

    def paragraphs(self, events: Sequence[Event], *, turns: bool = True) -> list[Line]:
        """Word events as paragraphs. Without `turns`, “has the turn” is left out.

        Each exchange starts a paragraph, as does each Test and each blow within it.
        """
        paragraphs: list[Line] = []
        for _, exchange in groupby(events, lambda event: event.exchange):
            for joining, group in groupby(exchange, _is_joining):
                if joining:
                    handles = [event.who for event in group if event.kind != "flow"]
                    paragraphs.append([(f"{self.joining(handles)}.", "dim")])
                else:
                    paragraphs += self._exchange_paragraphs(list(group), turns)
        return paragraphs

    def joining(self, handles: Sequence[str]) -> str:
        """`Anka joins`, or `Anka and Bruno join`."""
        names = listed(map(self.encounter.name_of, handles))
        return f"{names} {'join' if len(handles) > 1 else 'joins'}"

    def _exchange_paragraphs(self, events: Sequence[Event], turns: bool) -> list[Line]:
        paragraphs: list[Line] = []
        previous: Event | None = None
        harm_by_hit = _harm_by_hit(events)
        told_with_a_hit = {id(harm) for harm in harm_by_hit.values()}
        drawn = any(isinstance(event, Opposed) and not event.winner for event in events)
        attacking = any(isinstance(event, Attacked | Invoked) for event in events)
        for event in events:
            left_out = not turns and isinstance(event, Turn) and not event.skipped_for
            # In an attack, the blow says who won and by how much.
            left_out |= attacking and isinstance(event, Opposed) and bool(event.winner)
            if isinstance(event, Tested) and (attacking or not self.view.names_outcomes):
                event = event.but(outcome="")
            if left_out or id(event) in told_with_a_hit or (drawn and isinstance(event, Attacked)):
                continue
            sentence = self._sentence(event, harm_by_hit.get(id(event)))
            if previous is None or _starts_paragraph(previous, event):
                paragraphs.append(sentence)
            elif _same_subject(previous, event):
                text, tone = paragraphs[-1].pop()
                paragraphs[-1] += [(text.removesuffix("."), tone), (";", ""), *sentence[1:]]
            else:
                paragraphs[-1] += [(" ", ""), *sentence]
            previous = event
        return paragraphs

    def outlook(self, outlook: Iterable[Needs | Chance | str]) -> list[Line]:
        """A line for each Test that is still to be rolled, with its chance."""
        lines: list[Line] = [[]]
        for note in outlook:
            if isinstance(note, str):
                lines[-1].append((f"{note} ", "dim"))
            elif isinstance(note, Needs):
                typed = "" if note.typed is None else f", has {note.typed}"
                lines[-1] += [self.name(note.who), *self._needs(note), (f"{typed}. ", "")]
            else:
                lines[-1].append((f"{percent(note.share)} to {note.to}", "accent"))
                lines[-1] += [(", ", "dim"), risk_text(note)] if note.risk else []
                lines[-1].append((f", {percent(note.draw)} a draw. " if note.draw else ". ", "dim"))
                lines.append([])
        return [line for line in lines if line]

    def name(self, handle: str) -> Span:
        """A combatant's name, in the colour of their side."""
        who = self.encounter.anyone(handle)
        return (who.name, who.side) if who else ("someone", "")

    def _needs(self, test: Needs | Tested) -> Line:
        """A Test's target, to follow a name: ` needs 55 (Melee 45 + 10 Charging)`."""
        if test.base is None:
            return [(f" tests {test.skill}", "")]
        total = test.base + sum_of(test.modifiers)
        skill = "" if test.skill == "Test" else f"{test.skill} "
        sum_shown = f"{skill}{arithmetic((('', test.base), *test.modifiers))}"
        why = sum_shown if test.modifiers else skill.strip()
        return [(" needs ", ""), (number_or_dash(total), "strong"), (bracketed(why), "dim")]

    def _sentence(self, event: Event, blow: Harmed | None) -> Line:
        match event:
            case Flow(what="round began"):
                return [(f"── {_FLOW_SENTENCES[event.what].format(event.round)} ──", "accent")]
            case Flow():
                return [(_FLOW_SENTENCES[event.what].format(event.round), "dim")]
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
        """The rest of an event's sentence, after the name of whoever it is about."""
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
                healed = pluralise(event.amount, "Wound")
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
                roll = f": roll {as_d100(event.roll)}" if event.roll else ""
                return [
                    ("fumbles", "bad"),
                    (f"{roll}{', ' if event.result else ''}{event.result}.{_row_text(event)}", ""),
                ]
            case Invoked():
                details = ", ".join(
                    filter(None, (casting_number_text(event), *casting_details(event)))
                )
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
                return [
                    (f"{lead}: ", ""),
                    (number_or_dash(event.total), "strong"),
                    (f"{sum_shown}.", "dim"),
                ]
            case Advice():
                offer = f": {event.offer}" if event.offer else ""
                return [(event.text + offer, "warn" if event.warning else "")]
            case Remark():
                return [(event.text, "")]
        return [(f"{simple_predicate(self.encounter, event)}.", "")]

    def invocation(self, event: Invoked) -> Line:
        """`casts Dart at Goblin 1`, or the like for a failure, a prayer or a power."""
        does, fails = _INVOKING_VERBS[event.art]
        line: Line = [(f"{does if event.works else fails} ", "strong" if event.works else "")]
        line.append((event.spell, "accent" if event.works else ""))
        if event.targets not in ((), (event.who,)):
            line.append((f" at {listed(map(self.encounter.name_of, event.targets), most=4)}", ""))
        return line

    def _test(self, test: Tested) -> Line:
        rolled = ", calls " if test.roll is None else f", rolls {as_d100(test.roll)}: "
        changes = ", ".join(f"{signed(amount)} {label}" for label, amount in test.sl_modifiers)
        return [
            self.name(test.who),
            *self._needs(test),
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
        """The sum of some harm, what it came to, and the Wounds before and after."""
        total = sum_of(harm.terms)
        working = f"{arithmetic(harm.terms)} = " if harm.terms else ""
        if harm.terms and total != harm.amount:
            working += f"{number_or_dash(total)}, so "
        left = (
            ""
            if harm.after is None
            else f" ({number_or_dash(harm.before)} → {number_or_dash(harm.after)})"
        )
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
    """The roll on a table, with any modifier, and its result: `: roll 45 + 10 = 55, Torn Ear`."""
    if event.roll is None:
        return ""
    text = f": roll {as_d100(event.roll)}"
    if event.modifier:
        sign, total = "+" if event.modifier > 0 else "−", max(1, event.roll + event.modifier)
        text += f" {sign} {abs(event.modifier)} = {total:02}"
    return f"{text}, {event.result or 'to look up'}"


def _row_text(event: CriticalWound | Fumbled | Mishap) -> str:
    return f" {event.text}" if event.text else ""


def _is_joining(event: Event) -> bool:
    return isinstance(event, StatusChanged) and event.status == "joined"


def _harm_by_hit(events: Sequence[Event]) -> dict[int, Harmed]:
    """The first harm that each hit did, by the `id` of the hit. The two make one sentence."""
    harms, hit = {}, None
    for event in events:
        if isinstance(event, Attacked):
            hit = event if event.hits else None
        elif isinstance(event, Tested):
            # The Test bears on the damage, so it is told first.
            hit = None
        elif hit and isinstance(event, Harmed) and (event.by, event.who) == (hit.who, hit.against):
            harms[id(hit)], hit = event, None
    return harms


def _same_subject(previous: Event, event: Event) -> bool:
    """Whether two events befall one combatant, and so can share a sentence."""
    joinable = (Harmed, Healed, ConditionChanged, StatusChanged, CriticalWound)
    return (
        isinstance(previous, joinable) and isinstance(event, joinable) and previous.who == event.who
    )


def _starts_paragraph(previous: Event, event: Event) -> bool:
    if isinstance(previous, Flow):
        return previous.what != "round ended" or isinstance(event, Flow)
    if isinstance(event, Tested):
        return not isinstance(previous, Counted)
    return isinstance(event, Flow | Turn | Attacked) or isinstance(previous, Turn)
