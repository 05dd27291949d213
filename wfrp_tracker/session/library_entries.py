"""What steps put in the library: abilities, spells and looked-up results.

Each step records what it replaced, so that the library can follow an undo, a redo or a mend. An
entry that has changed since, in another fight or by hand, is left as it is.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wfrp_tracker.engine.action import action_from
from wfrp_tracker.engine.encounter.history import History
from wfrp_tracker.engine.encounter.injury_actions import NameResult
from wfrp_tracker.engine.encounter.setup_actions import Define
from wfrp_tracker.games.registry import RULESETS, TABLES
from wfrp_tracker.model.change import changed_by
from wfrp_tracker.model.encounter import Encounter
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.spell import Spell
from wfrp_tracker.model.step import LibraryEdit, LibrarySlot, Mend, SlotContent, Step
from wfrp_tracker.model.text import squash
from wfrp_tracker.session.library import Library


class _Offered(NamedTuple):
    """What a step would put in a slot. Unless it `replaces`, it only fills an empty one."""

    slot: LibrarySlot
    content: SlotContent
    replaces: bool = True


class _Draft:
    """The library as it is about to be, so that only the net change is written."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._changed: dict[LibrarySlot, tuple[LibrarySlot, SlotContent]] = {}

    def __getitem__(self, slot: LibrarySlot) -> SlotContent:
        changed = self._changed.get(_key(slot))
        return changed[1] if changed else self._library.content_of(slot)

    def has_changed(self, slot: LibrarySlot) -> bool:
        return _key(slot) in self._changed

    def swap(self, slot: LibrarySlot, expected: SlotContent, content: SlotContent) -> bool:
        """Put the content in the slot if that holds what is expected, and say whether it did."""
        if is_expected := self[slot] == expected:
            self._changed[_key(slot)] = slot, content
        return is_expected

    def take_back(self, steps: Sequence[Step]) -> dict[tuple[int, LibrarySlot], SlotContent]:
        """Undo what the steps entered, but for entries that have changed since.

        Gives what was there before each of those, by step id and slot.
        """
        return {
            (step.id, _key(each.slot)): each.before
            for step in reversed(steps)
            for each in reversed(step.entered)
            if not self.swap(each.slot, each.after, each.before)
        }

    def write(self, *, strict: bool = False) -> None:
        """Write the changes. A failure is only noted, unless it is `strict` and of an ability."""
        for slot, content in self._changed.values():
            try:
                if content != self._library.content_of(slot):
                    self._library.fill_slot(slot, content)
            except Refusal as fault:
                if strict and slot.what == "ability":
                    raise
                self._library.faults.append(str(fault))


def with_library_entries(library: Library, entry: Step | Mend, history: History) -> Step | Mend:
    """The step or the mend, with a record of what it is about to put in the library."""
    index = len(history.steps) if isinstance(entry, Step) else history.index_of(entry.mends)
    old, before, draft = history.steps[index:], history.before(index), _Draft(library)
    changed_since = draft.take_back(old)
    had = {
        (step.id, _key(each.slot)): each.content
        for step, offered in _offered_by_each(old, before)
        for each in offered
    }
    steps = []
    for step, offered in _offered_by_each(
        (entry,) if isinstance(entry, Step) else entry.steps, before
    ):
        entered = []
        for slot, content, replaces in offered:
            own, there = (step.id, _key(slot)), draft[slot]
            if own in changed_since:
                there = changed_since[own]
            elif own in had and not draft.has_changed(slot):
                # It changed nothing at first, or an earlier release kept no record of it.
                there = had[own] if replaces else content
            elif isinstance(content, Spell) and there is None and not draft.has_changed(slot):
                # One that comes with the tracker has no file.
                known = library.known_spell(slot.shelf, content)
                there = known if known == content or not replaces else None
            if there != content and (replaces or there is None):
                entered.append(LibraryEdit(slot, there, content))
                if own not in changed_since:
                    draft.swap(slot, there, content)
        steps.append(step.but(entered=tuple(entered)))
    return steps[0] if isinstance(entry, Step) else entry.but(steps=tuple(steps))


def update_library(
    library: Library, undone: Sequence[Step], done: Sequence[Step], *, strict: bool = False
) -> None:
    """Take back what the `undone` steps entered, and enter what those that are `done` do."""
    draft = _Draft(library)
    changed_since = draft.take_back(undone)
    for step in done:
        for each in step.entered:
            if (step.id, _key(each.slot)) not in changed_since:
                draft.swap(each.slot, each.before, each.after)
    draft.write(strict=strict)


def _key(slot: LibrarySlot) -> LibrarySlot:
    """The slot with its name squashed, so that two spellings are one."""
    return slot._replace(name=squash(slot.name))


def _offered_by_each(
    steps: Sequence[Step], before: Encounter
) -> Iterator[tuple[Step, list[_Offered]]]:
    for step in steps:
        yield step, [*_offered_by(step, before)]
        before = changed_by(step.change, before)


def _offered_by(step: Step, before: Encounter) -> Iterator[_Offered]:
    game = RULESETS[before.rules].game
    action = (
        action_from(step.action)
        if step.action.get("kind") in (Define.kind, NameResult.kind)
        else None
    )
    if isinstance(action, Define):
        yield _Offered(LibrarySlot("ability", game, action.name), action.changes or None)
    elif (
        isinstance(action, NameResult)
        and (roll := action.roll_answered(before))
        and roll.table in TABLES
    ):
        yield _Offered(LibrarySlot("result", roll.table, str(roll.roll)), action.said or None)
    for handle, fields in step.change.combatants.items():
        had = before.combatants[handle].profile.spells if handle in before.combatants else ()
        for spell in fields["profile"].spells if fields and "profile" in fields else ():
            if spell not in had and not spell.is_only_a_name:
                yield _Offered(
                    LibrarySlot.of_spell(game, spell), spell, replaces=step.verb == "set"
                )
