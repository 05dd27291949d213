"""Reading WHO: a handle, a name or its start, a list, a range or a side."""

import re
from functools import cached_property
from typing import Any

from wfrp_tracker.commands.parsing.names import NameIndex, index_of_names
from wfrp_tracker.commands.parsing.words import WordReader
from wfrp_tracker.model.encounter import Combatant, Encounter, kind_of
from wfrp_tracker.model.refusal import MAX_COMBATANTS, Refusal
from wfrp_tracker.model.step import Group
from wfrp_tracker.model.text import in_quotes, squash
from wfrp_tracker.model.vocabulary import Vocabulary

# The sides that each word for a group takes in.
GROUPS = {
    "pcs": ("pc",),
    "allies": ("pc", "ally"),
    "foes": ("foe",),
    "all": ("pc", "ally", "foe"),
}


class WhoReader(WordReader):
    """A place in a line whose words may name the encounter's combatants."""

    def __init__(self, line: str, encounter: Encounter, selected: str = "") -> None:
        super().__init__(line)
        self.encounter = encounter
        self.selected = selected if selected in encounter.combatants else ""
        # Whom the line has been about so far, even if it is then refused.
        self.mentioned: list[str] = []
        # The groups that `whom` has read, and the one that `find` last came upon.
        self.groups: list[Group] = []
        self._group_found: Group | None = None

    @cached_property
    def _names(self) -> NameIndex:
        everyone = self.encounter.combatants
        return index_of_names(tuple([(each, everyone[each].name) for each in self.encounter.order]))

    @cached_property
    def _names_with_removed(self) -> NameIndex:
        if not self.encounter.removed:
            return self._names
        ever = self.encounter.removed | self.encounter.combatants
        return index_of_names(tuple((each.handle, each.name) for each in ever.values()))

    def _combatants(self, handles: list[str]) -> list[Combatant]:
        return [self.encounter.combatants[each] for each in handles]

    def reader_of_value(self, text: str) -> "WhoReader":
        """A reader for the value of a NAME=WHO."""
        reader = WhoReader(text, self.encounter)
        reader.groups = self.groups
        return reader

    def whom(
        self, *, explicit: bool = False, anyone: bool = False, then: Vocabulary[Any] | None = None
    ) -> tuple[str, ...]:
        """Take one or more combatants, and give their handles.

        Left out, it is the selected row, unless it must be `explicit`. Unless `anyone` will do, the
        dead are refused, and a side or range is those still in the fight. A side never takes in
        those still to come. A whole word of the vocabulary that comes next (`then`) beats the start
        of a name.
        """
        whole_only = bool(then and any(then.whole(key) is not None for _, key in self.phrases()))
        handles = self._find_and_note(anyone, whole_only)
        if not handles and self.selected and not explicit and not self._is_stray_name(then):
            handles = [self.selected]
        if not handles:
            if whole_only or (self.next and not self.next.key[:1].isalpha()):
                raise Refusal("Say who: a handle or a name comes first.")
            self._refuse_as_nobody()
        while self.take(","):
            handles += self._find_and_note(anyone, whole_only=False) or self._refuse_as_nobody()
        for handle in () if anyone else handles:
            self.must_be_alive(handle)
        self.mentioned += handles
        return tuple(dict.fromkeys(handles))

    def _find_and_note(self, anyone: bool, whole_only: bool) -> list[str]:
        self._group_found = None
        handles = self.find(anyone=anyone, whole_only=whole_only)
        if self._group_found and self._group_found not in self.groups:
            self.groups.append(self._group_found)
        return handles

    def members_of(self, group: Group) -> list[str]:
        """The handles, if any, that a group named in an earlier line would take in here."""
        if not group.word:
            return [each.handle for each in self.encounter.party]
        found = self._side_or_range(group.word)
        found = self._copies_in_plural(group.word) if found is None else found
        return [each.handle for each in found if group.anyone or each.status == "in"]

    def must_be_alive(self, handle: str) -> None:
        if self.encounter.combatants[handle].status == "dead":
            raise Refusal(
                f"{self.encounter.name_of(handle)} is dead.",
                first=f"back {self.encounter.word_for(handle)}",
            )

    def who(
        self, *, explicit: bool = False, anyone: bool = False, then: Vocabulary[Any] | None = None
    ) -> str:
        """Take exactly one combatant, in any way that `whom` does."""
        noted = len(self.groups)
        first, *others = self.whom(explicit=explicit, anyone=anyone, then=then)
        # A group of one stands for that one alone.
        del self.groups[noted:]
        if others:
            raise Refusal("Name just one combatant here.")
        return first

    def one_of_a_kind(self) -> Combatant:
        """Take a combatant, or the name that some copies share, which stands for the first."""
        for count, key in self.phrases():
            started = self._names.starting(key, mid_word=count == 1)
            found = self._combatants(started or self._names.with_the_word(key))
            kinds = {squash(kind_of(each)): each for each in reversed(found)}
            is_one_combatant = key in self.encounter.combatants or key[-1].isdigit()
            if not is_one_combatant and (key in kinds or len(kinds) == 1):
                self.at += count
                return kinds.get(key) or found[0]
        return self.encounter.combatants[self.whom(explicit=True, anyone=True)[0]]

    def find(self, *, anyone: bool = False, whole_only: bool = False) -> list[str]:
        """Take the next words if they name anyone, and give the handles."""
        offered = len(self.completions)
        self.suggest((each, self.encounter.name_of(each)) for each in self.encounter.order)
        if len(self.completions) - offered == 1:
            only = self.completions.pop()
            self.completions.append(only._replace(text=self.encounter.word_for(only.text)))
        runs = self.phrases()
        for count, key in runs:
            is_list = any(each.key == "," for each in self.tokens[self.at : self.at + count])
            if is_list and count > 1 and not self._names_with_removed.any_starts(key):
                continue
            if count == 1:
                found = self._by_one_word(key, anyone)
            else:
                could_span = not is_list and (key in GROUPS or "-" in key)
                could_span = could_span and self._starts_like_a_name(key)
                several = self._by_side_or_range(key, anyone) if could_span else []
                found = several or self._by_whole_name(key, count)
            if not found and not whole_only and not key.isdigit():
                started = self._names.starting(key, mid_word=count == 1)
                found = self._combatants(started or self._names.with_the_word(key))
                self._must_be_one(found, count)
                found = found or self._by_plural(key, count, anyone)
            if found:
                self.at += count
                return [each.handle for each in found]
        return []

    def _by_plural(self, plural: str, count: int, anyone: bool) -> list[Combatant]:
        # In `test anka s`, the “s” is Strength and makes no plural.
        if self.tokens[self.at + count - 1].key in ("s", "es"):
            return []
        return self._as_a_group(Group(plural, anyone), self._copies_in_plural(plural))

    def _copies_in_plural(self, plural: str) -> list[Combatant]:
        found = self._combatants(self._names.in_the_plural(plural))
        # Copies that are still to come are meant only when there are no others.
        return [each for each in found if not each.arrives] or found

    def _as_a_group(self, group: Group, everyone: list[Combatant]) -> list[Combatant]:
        """Those of them whom the group takes in. The group is noted, for a mend to count again."""
        if found := [each for each in everyone if group.anyone or each.status == "in"]:
            self._group_found = group
        return found

    def _starts_like_a_name(self, key: str) -> bool:
        """Whether a name starts the phrase: `giant rat 1-3` is one range, `anka by g1-3` is not."""
        return self._names_with_removed.any_starts(re.split(r"[0-9]+-", key)[0])

    def could_start_a_name(self) -> list[str]:
        """The names that start with the next word."""
        key = squash(self.next.text) if self.next else ""
        handles = self._names.starting(key, mid_word=True) if key else []
        return [each.name for each in self._combatants(handles)]

    def _by_one_word(self, key: str, anyone: bool) -> list[Combatant]:
        """Those whom a handle, a side, a range or a one-word name stands for.

        Where a name is also a handle or a side, `@jo` is the handle and `"Jo"` is the name.
        """
        everyone, word = self.encounter.combatants, key.removeprefix("@")
        if word not in everyone and word not in GROUPS:
            return self._by_side_or_range(key, anyone) or self._by_whole_name(key, 1)
        is_a_name = word == key and (self._names.called(word) or self._names.copies_of(word))
        if is_a_name and (named := self.encounter.namesakes_of(word)):
            if self.tokens[self.at].quoted:
                return self._by_whole_name(key, 1)
            owner = everyone[word].name if word in everyone else "that whole side"
            self.ambiguous([f"{owner} (@{word})", *(f"{c.name} ({c.handle})" for c in named)])
        return [everyone[word]] if word in everyone else self._by_side_or_range(word, anyone)

    def _by_whole_name(self, key: str, count: int) -> list[Combatant]:
        """Find the one whose whole name is `key`. It is refused if numbered copies share the name.

        A PC is no copy of a foe or an ally, so with the PC Anka and the foe Anka 2 it is the PC.
        """
        handles = self._names.called(key)
        if handles:
            copies = self._combatants([h for h in self._names.copies_of(key) if h not in handles])
            if self.encounter.combatants[handles[0]].side == "pc":
                copies = [each for each in copies if each.side == "pc"]
            handles += [each.handle for each in copies]
        elif re.fullmatch(r".*[^0-9]1", key) and self._names_with_removed.called(f"{key[:-1]}2"):
            # The first of its name has no number, but is the first copy all the same.
            handles = self._names.called(key[:-1])
        found = self._combatants(handles)
        self._must_be_one(found, count)
        return found

    def _by_side_or_range(self, key: str, anyone: bool) -> list[Combatant]:
        if (everyone := self._side_or_range(key)) is None:
            return []
        if not (found := self._as_a_group(Group(key, anyone), everyone)):
            raise Refusal(f"{in_quotes(key)} is nobody who is in the fight.")
        return found

    def _side_or_range(self, key: str) -> list[Combatant] | None:
        """Everyone on that side or in that range, or None if the key is neither."""
        span = re.fullmatch(r"(.*?[^0-9])([0-9]{1,6})-(?:\1)?([0-9]{1,6})", key)
        if key in GROUPS:
            here = (each for each in self.encounter.in_order if not each.arrives)
            return [each for each in here if each.side in GROUPS[key]]
        if span and not self._by_whole_name(key, 1):
            return self._range(span[1], int(span[2]), int(span[3]))
        return None

    def _range(self, stem: str, first: int, last: int) -> list[Combatant]:
        if not 0 <= last - first < MAX_COMBATANTS:
            raise Refusal(f"{first}-{last} is not a range of copies.")
        ever = {**self.encounter.removed, **self.encounter.combatants}
        by_name = {squash(each.name): each for each in ever.values()}
        found = []
        for number in range(first, last + 1):
            key = f"{stem}{number}"
            exact = ever.get(key) or by_name.get(key) or (number == 1 and by_name.get(stem))
            started = () if exact else self._names_with_removed.starting(key, mid_word=True)
            copies = [exact] if exact else [ever[each] for each in started]
            if not copies:
                raise Refusal(f"There is no combatant {in_quotes(key)}.")
            self._must_be_one(copies, 1)
            found += copies
        return [each for each in found if each.handle in self.encounter.combatants]

    def _must_be_one(self, found: list[Combatant], count: int) -> None:
        if len(found) > 1:
            self.ambiguous((f"{each.name} ({each.handle})" for each in found), count)

    def _is_stray_name(self, then: Vocabulary[Any] | None) -> bool:
        """Whether the next word can only be a mistyped name, so the selection must not stand in."""
        if self.next is None or self.next.value is not None or not self.next.key[:1].isalpha():
            return False
        key = re.sub(r"[+-]?[0-9]+$", "", squash(self.next.text))
        return then is None or not (then.starting(key) or then.whole(key) is not None)

    def _refuse_as_nobody(self) -> list[str]:
        if self.next is None:
            self.missing("who")
        self.unknown("combatant", (each.name for each in self.encounter.in_order))
