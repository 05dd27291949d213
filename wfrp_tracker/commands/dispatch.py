"""The table of verbs, and reading a whole line by it."""

import re
from collections.abc import Mapping
from typing import get_args

from wfrp_tracker.commands.parsing.verb import (
    AppAction,
    Intent,
    LibraryLookup,
    Reader,
    RulesetWithVerbs,
    Section,
    Verb,
)
from wfrp_tracker.commands.parsing.who import GROUPS
from wfrp_tracker.commands.short_forms import command_meant
from wfrp_tracker.commands.terse import OTHER_WORDS_FOR_A_VERB, terse_line_meant
from wfrp_tracker.commands.verbs import (
    add,
    app,
    combatant,
    editing,
    effect,
    gear,
    lasting,
    mending,
    setup,
    turn,
)
from wfrp_tracker.engine.rulebook import Rulebook
from wfrp_tracker.model.encounter import Encounter
from wfrp_tracker.model.refusal import MAX_LINE, Refusal
from wfrp_tracker.model.text import close_matches, in_quotes, listed
from wfrp_tracker.model.vocabulary import Vocabulary

_KEYWORDS = ("by", "vs", "at", "or", "to", "on", "sl", "pc", "for", "foe", *GROUPS)


# Words that a GM may try, each with the verb to suggest.
_VERB_MEANT = OTHER_WORDS_FOR_A_VERB | {
    "delete": "remove",
    "hit": "attack",
    "hits": "attack",
    "loot": "“give WHO all from WHO”",
}


class Dispatcher:
    """The verbs of these rule sets, each joined to the verbs of every game."""

    def __init__(self, rulesets: Mapping[str, RulesetWithVerbs]) -> None:
        self.rulesets = rulesets
        choose_rules = setup.rules_verb(rulesets)
        self._verbs = {name: _all_verbs(each, choose_rules) for name, each in rulesets.items()}
        self._words = {name: _by_their_words(verbs) for name, verbs in self._verbs.items()}

    def verbs_of(self, rules: Rulebook) -> list[Verb]:
        """All of a rule set's verbs, in the order of the manual."""
        return self._verbs[rules.name]

    def verb_words(self, rules: Rulebook) -> Vocabulary[Verb]:
        return self._words[rules.name]

    def is_reserved(self, word: str) -> bool:
        letters = word.rstrip("0123456789")
        return word in _KEYWORDS or any(
            self.verb_words(rules).whole(word)
            or word in rules.characteristics
            or letters in rules.condition_words.short
            for rules in self.rulesets.values()
        )

    def reader_for(
        self, line: str, encounter: Encounter, library: LibraryLookup, selected: str = ""
    ) -> Reader:
        if len(line) > MAX_LINE:
            raise Refusal(f"A line may have {MAX_LINE:,} characters at most.")
        return Reader(line, encounter, library, self, selected)

    def read(self, reader: Reader) -> Intent:
        """Read the line as a command, or else as a plain sentence that stands for one."""
        if (
            reader.tokens[2:]
            and reader.tokens[0].key == "the"
            and not _length_of_first_name(reader)
        ):
            # That starts a sentence, and is not short for `theme`.
            reader.restart_with(reader.line[reader.tokens[1].start :])
        typed = reader.line
        try:
            intent = _read_command(reader)
        except Refusal as refusal:
            if not (meant := _short_form_meant(reader, typed, refusal)):
                raise
        else:
            # A sentence beats a verb that would take its words for a name, as in `new round`.
            takes_a_name = isinstance(intent, AppAction) and intent.argument
            if not (takes_a_name and (meant := self._sentence_meant(reader))):
                return intent
        reader.restart_with(meant)
        return _read_command(reader)

    def _sentence_meant(self, read: Reader) -> str:
        again = self.reader_for(read.line, read.encounter, read.library)
        return command_meant(again, self.verb_words(read.rules).meanings, explain=False)


def _all_verbs(rules: RulesetWithVerbs, choose_rules: Verb) -> list[Verb]:
    verbs = [add.add, add.number, *editing.VERBS, *gear.VERBS, choose_rules, *setup.VERBS]
    verbs += [*effect.VERBS, *turn.VERBS, *lasting.VERBS]
    verbs += [*combatant.VERBS, *mending.VERBS, *rules.verbs, *app.VERBS]
    return sorted(verbs, key=lambda each: get_args(Section).index(each.section))


def _by_their_words(verbs: list[Verb]) -> Vocabulary[Verb]:
    aliases = {alias: each for each in verbs for alias in each.aliases}
    return Vocabulary({each.name: each for each in verbs}, aliases)


def _short_form_meant(refused: Reader, typed: str, refusal: Refusal) -> str:
    """The command that a refused line is a short form of; empty if it is none.

    A near miss is explained only if the refusal is not already about a verb that was typed.
    """
    again = refused.grammar.reader_for(typed, refused.encounter, refused.library)
    verb, verbs = refused.verb, refused.grammar.verb_words(refused.rules).meanings
    first = again.next.key if again.next else ""
    has_a_verb = verb is not None and (verb.name.startswith(first) or first in verb.aliases)
    for each in verbs:
        if each.reads_other_wording and (meant := each.reads_other_wording(again)):
            return meant
    meant = command_meant(again, verbs, explain=False) or (
        "" if has_a_verb else terse_line_meant(again)
    )
    return meant or command_meant(again, verbs, explain=not (has_a_verb or refusal.offer))


def _read_command(reader: Reader) -> Intent:
    """Read a command. A whole verb beats a name or its start, and those beat a verb's start."""
    words = reader.grammar.verb_words(reader.rules)
    reader.suggest((each.name, each.summary) for each in words.meanings)
    first = reader.next
    if first is None:
        reader.missing("a command")
    key = first.key if first.is_bare else ""
    whole_name = _length_of_first_name(reader)
    if verb := words.whole(key):
        try:
            return _read_verb(reader, verb)
        except Refusal:
            # `attack dog -3` is about the Attack Dog, and `count -3` about Count Orlo.
            if whole_name < 2 and not (key == verb.name and _is_about_someone(reader)):
                raise
            reader.at, reader.verb, reader.dice, whole_name = 0, None, {}, 1
    if not whole_name:
        _refuse_other_games(reader, key)
        if reader.selected and _is_verbless(reader, key):
            return _read_verbless(reader, (reader.selected,))
        verbs = words.starting(key) if key and not reader.could_start_a_name() else {}
        if len(verbs) > 1:
            reader.ambiguous(verbs)
        if verbs:
            return _read_verb(reader, next(iter(verbs.values())))
    start = reader.at
    if not reader.find(anyone=True):
        _refuse_unknown(reader, key)
    reader.at = start
    return _read_verbless(reader, reader.whom(explicit=True, anyone=len(reader.tokens) == 1))


def _is_about_someone(reader: Reader) -> bool:
    """Whether the line is a name and then Wounds or a Condition, as `count -3` may be."""
    again = reader.grammar.reader_for(reader.line, reader.encounter, reader.library)
    try:
        _read_verbless(again, again.whom(explicit=True, anyone=True))
    except Refusal:
        return False
    return True


def _length_of_first_name(reader: Reader) -> int:
    """How many of the first words make a whole handle, name, side or range."""
    try:
        reader.find(anyone=True, whole_only=True)
    except Refusal:
        reader.at = 0
        # Such as `all` with nobody there: it is refused again, if it is no verb either.
        return 1
    count, reader.at = reader.at, 0
    return count


def _read_verb(reader: Reader, verb: Verb) -> Intent:
    reader.verb = verb
    reader.at += 1
    if verb.section in ("The flow", "At the table"):
        reader.take_dice_of_abilities()
    intent = verb.read(reader)
    reader.end()
    return intent


def _is_verbless(reader: Reader, key: str) -> bool:
    """Whether the line is Wounds or a Condition for the selected row, such as `-6` or `bl2`."""
    letters = re.sub(r"[+-]?[0-9]+$", "", key)
    return bool(key) and (not letters or reader.rules.condition_words.whole(letters) is not None)


def _read_verbless(reader: Reader, handles: tuple[str, ...]) -> Intent:
    """Read what follows a name with no verb: Wounds, Conditions, or nothing, which selects."""
    reader.take_dice_of_abilities()
    token = reader.next
    if token is None:
        reader.suggest((label.lower(), "") for label in reader.rules.condition_words.labels)
        return AppAction(
            "select", f"select {reader.encounter.name_of(handles[0])}", handles=handles
        )
    for handle in handles:
        reader.must_be_alive(handle)
    who = ",".join(map(reader.encounter.word_for, handles))
    meant = _VERB_MEANT.get(token.key, token.key.removesuffix("s"))
    if len(meant) > 2 and reader.grammar.verb_words(reader.rules).whole(meant):
        rest = reader.line[token.end :].strip()
        line = (
            f"attack {rest} by {who}"
            if meant == "attack" and rest
            else f"{meant} {who} {rest}".strip()
        )
        raise Refusal(f"The verb comes first: {line}", offer=line)
    if re.fullmatch(r"[+-]?[0-9]*", token.key):
        reader.verb = combatant.wounds
        intent: Intent = combatant.read_wounds(reader, handles)
    else:
        _must_be_a_condition(reader, handles)
        reader.verb = combatant.cond
        intent = combatant.read_conditions(reader, handles)
    reader.end()
    return intent


def _must_be_a_condition(reader: Reader, handles: tuple[str, ...]) -> None:
    """Refuse a word after a name that is nothing like a Condition, and offer any likely attack."""
    assert reader.next
    word, start = re.sub(r"[-+0-9]", "", reader.next.key), reader.at
    for rules in reader.grammar.rulesets.values():
        known = rules.condition_words
        if known.whole(word) or known.starting(word) or close_matches(word, known.labels):
            return
    names = listed(map(reader.encounter.name_of, handles))
    cause = f"{in_quotes(reader.next.text)} is nothing that the tracker can do for {names}."
    word_for = reader.encounter.word_for
    is_denied = any(re.fullmatch(r"not?|never|if|\w+n['’]?t", token.key) for token in reader.tokens)
    for index in range(start + 1, len(reader.tokens)):
        reader.at = index
        if not is_denied and (others := reader.find(whole_only=True)):
            line = f"attack {word_for(others[0])} by {','.join(map(word_for, handles))}"
            raise Refusal(f"{cause} Did you mean “{line}”?", line)
    raise Refusal(f"{cause} F5 lists what it can.")


def _refuse_other_games(reader: Reader, key: str) -> None:
    """Refuse a verb that only other rule sets have, and say which."""
    grammar = reader.grammar
    homes = [rules for rules in grammar.rulesets.values() if grammar.verb_words(rules).whole(key)]
    if homes:
        swap = next((f"rules {r.name}" for r in homes if r.game == reader.rules.game), "")
        raise Refusal(
            f"{in_quotes(key)} belongs to the {listed(rules.title for rules in homes)} rules,"
            f" and this encounter uses the {reader.rules.title} rules.",
            first=swap,
        )


def _refuse_unknown(reader: Reader, key: str) -> None:
    if _is_verbless(reader, key):
        raise Refusal("Say who: a handle or a name comes first.")
    first = reader.tokens[0]
    word = reader.as_typed(first)
    known = [
        *reader.grammar.verb_words(reader.rules).labels,
        *(c.name for c in reader.encounter.in_order),
    ]
    handles = {each.name: f"{each.name} ({each.handle})" for each in reader.encounter.in_order}
    close = _VERB_MEANT.get(key) or listed(
        (handles.get(n, n) for n in close_matches(word, known)), "or"
    )
    hint = f"Did you mean {close}?" if close else "“help” lists the commands."
    raise Refusal(f"{in_quotes(word)} is no command, and nobody here. {hint}")
