"""Reading a line's words one after another, noting what could complete the last."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple, NoReturn, TypeVar

from wfrp_tracker.commands.parsing.tokens import Token, tokens_of
from wfrp_tracker.engine.dice import Faces, checked_face, face_of
from wfrp_tracker.model.encounter import Face
from wfrp_tracker.model.refusal import MAX_DICE, MAX_NUMBER, Refusal, Unfinished
from wfrp_tracker.model.text import fold, in_quotes, listed, squash
from wfrp_tracker.model.vocabulary import Vocabulary, no_such_word, number_in

T = TypeVar("T")
TEST_DICE = ("roll", "def", "confirm", "cool", "jump")
_MOST_WORDS_IN_A_NAME = 14


class Completion(NamedTuple):
    """A way to finish the line: `text` would replace it from `start` on."""

    start: int
    text: str
    about: str = ""


class WordReader:
    """A place in a line, which moves on as words are taken."""

    def __init__(self, line: str) -> None:
        self.line = line
        self.tokens = tokens_of(line)
        self.at = 0  # The index of the next token.
        self.dice: Faces = {}  # The dice that the line has given, by their names.
        self.completions: list[Completion] = []
        # Whether to collect completions. Only a line that is being typed needs them.
        self.completing = False

    @property
    def next(self) -> Token | None:
        return self.tokens[self.at] if self.at < len(self.tokens) else None

    def as_typed(self, token: Token) -> str:
        """The token as it stands in the line, with its quotes and its value."""
        return self.line[token.start : token.end]

    def take(self, pattern: str) -> re.Match[str] | None:
        """Take the next word if all of it fits the pattern."""
        token = self.next
        match = re.fullmatch(pattern, token.key) if token and token.is_bare else None
        self.at += bool(match)
        return match

    def keyword(self, *words: str) -> str | None:
        """Take the next word if it is one of these, in full."""
        self.suggest((word, "") for word in words)
        match = self.take("|".join(words))
        return match[0] if match else None

    def named(self, name: str) -> str | None:
        """Take a next word NAME=VALUE, and give its value."""
        self.suggest([(f"{name}=", "")])
        token = self.next
        if token is None or token.key != name or token.value is None:
            return None
        self.at += 1
        return token.value

    def named_sl(self) -> str | None:
        """Take a next word `sl=N`, and give its value with a sign: `sl=3` is `+3`."""
        value = self.named("sl")
        return value if value is None or fold(value)[:1] in "+-" else f"+{value}"

    def number(self, what: str, low: int = 0, high: int = MAX_NUMBER) -> int:
        """Take the next word, which must be a whole number. `what` names it in a refusal."""
        if self.next is None:
            self.missing(what)
        self.at += 1
        token = self.tokens[self.at - 1]
        return number_in(self.as_typed(token), what.capitalize(), low, high)

    def rest(self, what: str = "", until: int | None = None) -> str:
        """Take the words up to `until`, as typed. If they are called `what`, there must be some."""
        tokens = self.tokens[self.at : until]
        self.at += len(tokens)
        if len(tokens) == 1 and tokens[0].value is None:
            text = tokens[0].text
        else:
            text = self.line[tokens[0].start : tokens[-1].end] if tokens else ""
        if what and not text.strip():
            self.missing(what)
        return " ".join(text.split())

    def phrases(self) -> list[tuple[int, str]]:
        """Each name that could come next, longest first: how many words it is, and its key."""
        found, key = [], ""
        for count, token in enumerate(self.tokens[self.at :][:_MOST_WORDS_IN_A_NAME], 1):
            part = squash(token.text)
            two_numbers = key[-1:].isdigit() and part[:1].isdigit()
            if token.value is not None or two_numbers or re.match(r"[+-][0-9]", token.key):
                break
            key += part
            if part:
                found.append((count, key))
        return found[::-1]

    def match(self, vocabulary: Vocabulary[T]) -> T | None:
        """Take the longest phrase that the vocabulary has, if any. A whole word beats a start."""
        self.suggest((label.lower(), "") for label, _ in vocabulary.words.values())
        for count, key in self.phrases():
            meaning = vocabulary.whole(key)
            last = self.tokens[self.at + count - 1].key
            if meaning is None and not key.isdigit() and (count == 1 or len(last) > 2):
                found = vocabulary.starting(key)
                meanings = list(found.values())
                if any(other != meanings[0] for other in meanings):
                    self.ambiguous(found, count)
                meaning = meanings[0] if meanings else None
            if meaning is not None:
                self.at += count
                return meaning
        return None

    def choose(self, what: str, vocabulary: Vocabulary[T]) -> T:
        """Take a phrase that the vocabulary has, or refuse the line for lack of a `what`."""
        meaning = self.match(vocabulary)
        if meaning is None:
            self.unknown(what, vocabulary.labels)
        return meaning

    def die(self, name: str, sides: int = 100) -> bool:
        """Take a bare die, a one-digit SL or `?` as the next die of this name."""
        match = self.take(r"[0-9]{1,9}|[+-][0-9]|\?")
        if match:
            self.give_die(name, match[0], sides)
        return bool(match)

    def take_dice_anywhere(self, sides: Mapping[str, int]) -> None:
        """Take NAME=DIE for these names out of the rest of the line. Each d100 is a Test."""
        for token in self.tokens[self.at :]:
            if token.value is not None and token.key in sides:
                self.tokens.remove(token)
                self._give_all(token.key, token.value, sides[token.key], sides[token.key] == 100)

    def _give_all(self, name: str, words: str, sides: int, test: bool = False) -> None:
        if self.dice.pop(name, None):
            raise Refusal(f"The die “{name}” is given twice: give it once.")
        faces = words.split(",")
        if len(faces) > MAX_DICE:
            raise Refusal(f"“{name}” may have {MAX_DICE} dice at most; this has {len(faces)}.")
        for word in faces:
            self.give_die(name, word, sides, test)

    def named_die(self, sides: Mapping[str, int]) -> bool:
        """Take NAME=DIE or NAME=DIE,DIE for one of these names."""
        self.suggest((f"{name}=", "") for name in sides)
        token = self.next
        if token is None or token.value is None or token.key not in sides:
            return False
        self.at += 1
        self._give_all(token.key, token.value, sides[token.key])
        return True

    def give_die(self, name: str, word: str, sides: int = 100, test: bool = False) -> None:
        """Add a typed die to the line's dice of that name."""
        face: Face | None = face_of(fold(word))
        if face is None:
            raise Refusal(f"{in_quotes(word)} is not a die.")
        self.dice[name] = (
            *self.dice.get(name, ()),
            checked_face(face, sides, test=test or name in TEST_DICE),
        )

    def suggest(self, words: Iterable[tuple[str, str]]) -> None:
        """Collect those of these words that could finish the line. Each comes with its help."""
        if not self.completing or (self.next is None and not self.line.endswith(" ")):
            return
        start = self.next.start if self.next else len(self.line)
        typed = fold(self.line[start:])
        offered = {each.text for each in self.completions if each.start == start}
        self.completions += [
            Completion(start, word, about)
            for word, about in words
            if word not in offered
            and (fold(word).startswith(typed) or (typed and fold(about).startswith(typed)))
        ]

    def end(self) -> None:
        """Refuse the line if any word is left."""
        if self.next:
            word = self.as_typed(self.next)
            raise Refusal(f"{in_quotes(word)} means nothing here.")

    def must_agree(self, said: dict[str, str], what: str, word: str) -> None:
        """Note in `said` that the line gave this word for `what`. Refuse it if it gave another."""
        if said.setdefault(what, word) != word:
            raise Refusal(f"{in_quotes(said[what])} and {in_quotes(word)} contradict each other.")

    def missing(self, what: str) -> NoReturn:
        """Refuse the line as unfinished."""
        raise Unfinished(f"Still needed: {what}.")

    def unknown(self, what: str, known: Iterable[str]) -> NoReturn:
        """Refuse the next word as no `what`, and suggest the nearest that are known."""
        if self.next is None:
            self.missing(f"the {what}")
        raise no_such_word(what, self.as_typed(self.next), list(known))

    def ambiguous(self, candidates: Iterable[str], count: int = 1) -> NoReturn:
        """Refuse the next `count` words, which could be any of these."""
        word = " ".join(token.text for token in self.tokens[self.at : self.at + count])
        raise Refusal(f"{in_quotes(word)} could be {listed(candidates, 'or')}.")
