"""What an encounter's history says of its PCs: their parties, and what they take with them.

The ties, of who came from which party and in what state, are never stored. Nor is what the players
may know of an effect, until a PC takes it to another fight.
"""

from wfrp_tracker.engine.action import action_from
from wfrp_tracker.engine.encounter.catching_up import lasting_state
from wfrp_tracker.engine.encounter.history import History, PartySaving
from wfrp_tracker.engine.encounter.roster import Join
from wfrp_tracker.model.encounter import Combatant, Disclosure, Effect, PartyStamp
from wfrp_tracker.model.events import EffectChanged, Invoked
from wfrp_tracker.model.party import PARTY, Ties
from wfrp_tracker.model.step import Step
from wfrp_tracker.model.text import squash

Stamps = dict[str, PartyStamp | None]
"""By handle, everyone who has joined so far, with the stamp that the steps have left on them."""


def ties_in(history: History, mending: Step | None = None) -> Ties:
    """The encounter's ties to saved parties: now, or before a step that is being mended."""
    until = mending.id if mending else history.last_id + 1
    saves = history.party_saves
    saved_later = {squash(saving.note.saved) for saving in saves if saving.after >= until}
    ties, stamps = Ties({}, {}, set(), saved_later, mending), Stamps()
    happenings: list[Step | PartySaving] = [step for step in history.steps if step.verb == "add"]
    for happening in sorted(happenings + saves, key=_place_in_history):
        if _place_in_history(happening) >= until:
            break
        if isinstance(happening, Step):
            _note_joining(ties, stamps, happening)
        else:
            _note_saving(ties, stamps, happening)
    return ties


def party_added_by(step: Step) -> str:
    """The name of the party that this step brought in or up to date. Empty for any other step."""
    if name := step.action.get("party"):
        return str(name)
    # The steps of earlier releases say so only in their line.
    words = step.line.split()
    if step.verb == "add" and words[1:2] == [PARTY]:
        return " ".join(words[2:]) or PARTY
    return ""


def _place_in_history(happening: Step | PartySaving) -> float:
    return happening.id if isinstance(happening, Step) else happening.after + 0.5


def _note_joining(ties: Ties, stamps: Stamps, step: Step) -> None:
    """Tie to their party those whom an `add` step brought in or up to date."""
    changed = {handle: fields for handle, fields in step.change.combatants.items() if fields}
    new = {handle: fields for handle, fields in changed.items() if "handle" in fields}
    stamps |= {
        handle: fields.get("stamp", stamps.get(handle)) for handle, fields in changed.items()
    }
    if not (name := party_added_by(step)):
        return
    join = action_from(step.action)
    join = join if isinstance(join, Join) else Join(())
    if join.party:
        models = {handle: arrival.model for arrival in join.arrivals for handle in arrival.copies}
        for handle, model in (models | join.renewed).items():
            base = model.but(name=new.get(handle, {}).get("name", model.name))
            base = base.but(mount=join.mounts.get(handle, ""))
            # Those who were brought along unsaved still go back to the party as it was.
            ties.tie(handle, model.party, join.bases.get(handle, base) if handle in new else base)
        ties.left_out.update(join.left_out)
        return
    # A step of an earlier release names no party in its action.
    for handle, fields in new.items():
        ties.tie(handle, fields.get("party", name), Combatant(**fields))
    for handle, member in join.renewed.items():
        old = ties.base_of(member.party or name, handle)
        mount = changed.get(handle, {}).get("mount", old.mount if old else "")
        called = member.stamp.name if member.stamp else member.name
        ties.tie(handle, member.party or name, member.but(name=called, mount=mount))


def _note_saving(ties: Ties, stamps: Stamps, saving: PartySaving) -> None:
    """Tie to a party those who were saved to it.

    A save does not count for anyone whose joining, or last catching up, has since been undone.
    """
    note = saving.note
    saved = [
        handle
        for handle in note.stamps
        if handle in stamps and stamps[handle] == note.joined.get(handle)
    ]
    is_a_copy = any(
        squash(ties.homes.get(handle, note.saved)) != squash(note.saved) for handle in saved
    )
    for handle in saved:
        if pc := saving.encounter.combatants.get(handle):
            base = lasting_state(pc).but(stamp=note.stamps[handle])
            ties.bases[squash(note.saved), handle] = base
            if not is_a_copy:
                ties.homes.setdefault(handle, note.saved)


def shown_as(history: History, handle: str, effect: Effect) -> Disclosure:
    """How much of an effect on that combatant the players are told."""
    encounter, magic = history.encounter, effect.magic
    if effect.shown:
        return effect.shown
    if not effect.injury and _given_in_secret(history, handle, effect):
        return "never"
    if not magic:
        return ""
    if caster := encounter.anyone(magic.by):
        return "unnamed" if caster.side == "foe" or caster.secret else ""
    # It was cast in another fight, and earlier releases did not record by which side.
    friends = (combatant for combatant in encounter.in_order if combatant.side != "foe")
    their_spells = {spell.name for friend in friends for spell in friend.profile.spells}
    return "" if effect.text in their_spells else "unnamed"


def for_another_fight(history: History, pc: Combatant) -> Combatant:
    """The PC's lasting state. Each effect notes how it is shown, as its caster stays behind."""
    effects = (effect.but(shown=shown_as(history, pc.handle, effect)) for effect in pc.effects)
    return lasting_state(pc.but(effects=tuple(effects)))


def _given_in_secret(history: History, handle: str, effect: Effect) -> bool:
    """Whether the step that last changed the effect was kept from the players."""
    for step in reversed(history.steps):
        for event in step.events:
            if not isinstance(event, EffectChanged):
                continue
            if event.who == handle and event.effect.text == effect.text:
                castings = (other for other in step.events if isinstance(other, Invoked))
                return any(other.audience != "table" for other in (event, *castings))
    return False
