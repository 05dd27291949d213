"""Reading from an encounter's history who came from which party, and in what state."""

from wfrp_tracker.encounter.catching_up import lasting_state
from wfrp_tracker.encounter.history import History, PartySaving
from wfrp_tracker.encounter.roster import Join
from wfrp_tracker.model.encounter import Combatant, PartyStamp
from wfrp_tracker.model.party import PARTY, Ties
from wfrp_tracker.model.step import Step
from wfrp_tracker.model.text import squash
from wfrp_tracker.rules.action import action_from

Stamps = dict[str, PartyStamp | None]
"""By handle, everyone who has joined so far, with the stamp that the steps have left on them."""


def ties_in(history: History, mending: Step | None = None) -> Ties:
    """As they are now, or as they were before a step that is being mended."""
    until = mending.id if mending else history.last_id + 1
    later = {squash(each.note.saved) for each in history.party_saves if each.after >= until}
    ties, stamps = Ties({}, {}, set(), later, mending), Stamps()
    happenings: list[Step | PartySaving] = [s for s in history.steps if s.verb == "add"]
    for each in sorted(happenings + history.party_saves, key=_when):
        if _when(each) < until:
            _joined(ties, stamps, each) if isinstance(each, Step) else _saved(ties, stamps, each)
    return ties


def party_added_by(step: Step) -> str:
    """The name of the party that this step brought in or up to date. Empty for any other step."""
    words = step.line.split()
    # The steps of earlier releases say so only in their line.
    said = step.verb == "add" and words[1:2] == [PARTY]
    return str(step.action.get("party") or ((" ".join(words[2:]) or PARTY) if said else ""))


def _when(happening: Step | PartySaving) -> float:
    return happening.id if isinstance(happening, Step) else happening.after + 0.5


def _joined(ties: Ties, stamps: Stamps, step: Step) -> None:
    changed = {handle: fields for handle, fields in step.change.combatants.items() if fields}
    new = {handle: fields for handle, fields in changed.items() if "handle" in fields}
    stamps |= {h: fields.get("stamp", stamps.get(h)) for h, fields in changed.items()}
    if not (name := party_added_by(step)):
        return
    join = action_from(step.action)
    join = join if isinstance(join, Join) else Join(())
    if join.party:
        models = {handle: each.model for each in join.arrivals for handle in each.copies}
        for handle, model in (models | join.renewed).items():
            base = model.but(name=new.get(handle, {}).get("name", model.name))
            base = base.but(mount=join.mounts.get(handle, ""))
            # Those who were brought along unsaved still go back to the party as it was.
            ties.tie(handle, model.party, join.bases.get(handle, base) if handle in new else base)
        ties.left_out.update(join.left_out)
        return
    for handle, fields in new.items():
        ties.tie(handle, fields.get("party", name), Combatant(**fields))
    for handle, member in join.renewed.items():
        old = ties.base_of(member.party or name, handle)
        mount = changed.get(handle, {}).get("mount", old.mount if old else "")
        called = member.stamp.name if member.stamp else member.name
        ties.tie(handle, member.party or name, member.but(name=called, mount=mount))


def _saved(ties: Ties, stamps: Stamps, saving: PartySaving) -> None:
    """It does not count for anyone whose joining, or last catching up, has since been undone."""
    note = saving.note
    saved = [h for h in note.stamps if h in stamps and stamps[h] == note.joined.get(h)]
    is_a_copy = any(squash(ties.homes.get(h, note.saved)) != squash(note.saved) for h in saved)
    for handle in saved:
        if pc := saving.encounter.combatants.get(handle):
            base = lasting_state(pc).but(stamp=note.stamps[handle])
            ties.bases[squash(note.saved), handle] = base
            if not is_a_copy:
                ties.homes.setdefault(handle, note.saved)
