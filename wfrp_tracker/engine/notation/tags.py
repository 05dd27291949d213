"""Reading the tags of a spell or of a table's row: `missile3`, `rounds=wpb`, `ablaze1`, `ws+10`."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from wfrp_tracker.engine.abilities.registry import Registry
from wfrp_tracker.engine.abilities.stat_changes import TRAIT
from wfrp_tracker.engine.combat.amounts import is_an_amount
from wfrp_tracker.engine.combat.d100 import DIFFICULTIES
from wfrp_tracker.engine.combat.spells import DURATIONS, SpellTag
from wfrp_tracker.engine.combat.table_rolls import ROW_TAGS
from wfrp_tracker.engine.notation.changes import change_in, change_words
from wfrp_tracker.engine.notation.traits import read_trait
from wfrp_tracker.engine.notation.values import checked_name, one_of
from wfrp_tracker.engine.rulebook import Characteristic, Skill
from wfrp_tracker.engine.ruleset import Ruleset
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.spell import Changes, Tags
from wfrp_tracker.model.text import close_matches, fold, in_quotes, listed, squash
from wfrp_tracker.model.vocabulary import Vocabulary

_LONGEST_TEXT = 1000


class Tagged(NamedTuple):
    """What a list of tags comes to: the tags proper, any changes, and any words after `text=`."""

    tags: Tags
    changes: Changes
    text: str = ""


@dataclass(eq=False, repr=False)
class TagReader:
    """Reads the tags of spells, or of a table's rows, in one game's words."""

    abilities: Registry
    characteristics: Mapping[str, Characteristic]
    skills: Mapping[str, Skill]
    conditions: Collection[str]
    # The tags that there are, besides Conditions and changes.
    known: Mapping[str, SpellTag]
    # Words that each stand for a known tag and its value.
    short: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    # The tables that `table=` may name.
    tables: Collection[str] = ()

    @cached_property
    def _change_words(self) -> Vocabulary[tuple[str, ...]]:
        return change_words(self.characteristics, self.skills, moves=True)

    def read(self, text: str) -> Tagged:
        """Read tags that colons part. All that follows `text=` is only words."""
        typed, *words = re.split(r"(?i)(?:^|:)\s*text\s*=", text, maxsplit=1)
        tags: Tags = {}
        changes: Changes = ()
        for part in re.findall(r"(?i)\s*(?:trait|talent)=[^:]*(?::[0-9]+\+?(?=:|$))?|[^:]+", typed):
            if lent := re.match(r"(?i)\s*(?:trait|talent)=", part):
                name, level = read_trait(part[lent.end() :], self.abilities)
                changes += ((TRAIT + name, level or 0),)
            elif change := change_in(self._change_words, self.characteristics, part.strip()):
                changes += change
            elif part.strip():
                tag, value = self.tag(part.strip())
                if tags.setdefault(tag, value) != value:
                    raise Refusal(f"The tag {in_quotes(tag)} is given twice: give it once.")
        if len(units := tags.keys() & DURATIONS.keys()) > 1:
            raise Refusal(f"It has one duration, and not {listed(sorted(units))}.")
        return Tagged(tags, changes, " ".join("".join(words).split())[:_LONGEST_TEXT])

    def tag(self, part: str) -> tuple[str, str]:
        """One tag's name and value."""
        said = fold(part).replace(" ", "")
        if said in self.short:
            return self.short[said]
        names = {key.replace(" ", ""): key for key in (*self.known, *self.conditions)}
        word = max((each for each in names if said.startswith(each)), key=len, default="")
        name, rest = names.get(word, ""), said.removeprefix(word)
        tag = self.known.get(name, SpellTag("", "amount"))
        if tag.takes == "word" and rest[1:] and rest[0] == "=":
            return name, self._word(name, checked_name(part.partition("=")[2], "A tag"))
        amount = rest.removeprefix("=").removeprefix("+") or tag.usual
        if name and tag.takes == "amount" and is_an_amount(amount, self.characteristics):
            return name, amount
        if name and not rest and (not tag.takes or name in self.conditions):
            return name, ""
        if name and tag.takes and not rest[:1].isalpha():
            such = (
                "a word after =" if tag.takes == "word" else "an amount, such as 3, wpb or 1d10+2"
            )
            raise Refusal(f"The tag {in_quotes(name)} takes {such}, not {in_quotes(part)}.")
        close = listed(close_matches(re.sub(r"[^a-z].*", "", said), [*names, *self.short]), "or")
        hint = f"Did you mean {close}?" if close else "For plain words: text=…"
        raise Refusal(f"{in_quotes(part)} is no tag, Condition or change. {hint}")

    def _word(self, tag: str, word: str) -> str:
        """The checked value of a tag that takes a word, such as `test=` or `table=`."""
        if tag in ("test", "resist"):
            return self._test(word)
        usual = [value for name, value in self.short.values() if name == tag]
        if word.islower() and word not in usual and (close := close_matches(word, usual)):
            raise Refusal(f"Is its {tag} {close[0].title()}? For one of your own, use a capital.")
        choices = {"holds": self.conditions, "table": self.tables}.get(tag)
        return (
            one_of(word.replace(" ", "-") if tag == "table" else word, f"“{tag}”", choices)
            if choices
            else word
        )

    def _test(self, text: str) -> str:
        """A Test as it is stored: `Hard Endurance` and `endurance-20` both give `Endurance-20`."""
        rest = re.sub(r"\btest\b", "", fold(text))
        points = re.search(r"[+-]\s*[0-9]{1,3}", rest)
        key = squash(rest.replace(points[0], "") if points else rest)
        grade = max((each for each in DIFFICULTIES if squash(each) in key), key=len, default="")
        tested = {squash(name): name for name in (*self.skills, *self.characteristics)}
        tested |= {squash(each.name): name for name, each in self.characteristics.items()}
        if (skill := tested.get(key.replace(squash(grade), ""))) is None:
            raise Refusal(f"{in_quotes(text)} is no Test, such as Endurance-20.")
        modifier = int(points[0].replace(" ", "")) if points else DIFFICULTIES.get(grade, 0)
        return f"{skill}{modifier:+}" if modifier else skill


def row_reader(rules: Ruleset) -> TagReader:
    """The reader of the tags on a table's row."""
    short = {word: (key, "") for word, key in rules.condition_words.short.items()}
    lent = {tag: SpellTag(each.about) for tag, each in rules.abilities.by_row_word.items()}
    return TagReader(
        rules.abilities,
        rules.characteristics,
        rules.skills,
        rules.conditions,
        ROW_TAGS | lent,
        short,
        rules.tables,
    )
