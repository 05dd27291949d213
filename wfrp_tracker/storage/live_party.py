"""One party, however many encounters it is in: which copy is the newer, and saving it."""

from collections.abc import Iterable, Iterator

from wfrp_tracker.commands.add_verb import party_joining
from wfrp_tracker.encounter.contrast import renewal
from wfrp_tracker.encounter.history import History
from wfrp_tracker.encounter.roster import Join
from wfrp_tracker.model.encounter import Combatant, Encounter
from wfrp_tracker.model.party import PARTY, Party, PartySaved, travelling
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import listed, squash
from wfrp_tracker.rules.verbs.verb import Reader
from wfrp_tracker.storage.journal import Journal
from wfrp_tracker.storage.keeping import Keeping
from wfrp_tracker.storage.library import Library
from wfrp_tracker.storage.save_format import line_for


def party_name(history: History) -> str:
    """Of the party that the PCs here came from, or else were first saved as. Empty if neither."""
    named = next((each.party for each in history.encounter.living_pcs if each.party), "")
    # Before a PC knew its party, only the line said.
    lines = (step.line.split() for step in history.steps if step.verb == "add")
    named = named or next((" ".join(w[2:]) or PARTY for w in lines if w[1:2] == [PARTY]), "")
    return named or next((each.saved for each in history.party_saves), "")


def as_last_saved(history: History, name: str = "") -> Encounter:
    """With the stamp of its own last save on each who has not been brought up to date since."""
    encounter, name = history.encounter, name or party_name(history)
    saves = [each for each in history.party_saves if squash(each.saved) == squash(name)]
    stamped = {}
    for save in saves:
        for handle, stamp in save.stamps.items():
            pc = encounter.combatants.get(handle)
            # After an undo, the handle may have passed to someone else.
            names = (state.name for _, state in history.states_of(handle))
            if pc and pc.stamp == save.joined.get(handle) and stamp.name in names:
                stamped[handle] = pc.but(stamp=stamp, party=name)
    return encounter.but(combatants=encounter.combatants | stamped)


def _states(history: History, handle: str) -> Iterator[Combatant]:
    """From now back to when it joined, or was last brought up to date."""
    for step, state in history.states_of(handle):
        yield state
        if handle in step.action.get("renewed", ()):
            return


def _has_moved_on(history: History, pc: Combatant, member: Combatant) -> bool:
    """Whether the party's member was saved by another encounter since this copy was taken."""
    if pc.stamp or (member.stamp and member.stamp.revision):
        return pc.stamp != member.stamp
    # Both are from before stamps, so all there is to go by is whether it has been in that state.
    return _own_state(member) not in map(_own_state, _states(history, pc.handle))


def _own_state(pc: Combatant) -> Combatant:
    return travelling(pc).but(mount="", secret=False, alias="")


def _saved(library: Library, game: str, name: str) -> Party | None:
    """A party that is broken has nobody in it."""
    try:
        return library.party(game, name)
    except Refusal:
        return Party() if library.has_a_party(game, name) else None


def is_saved(library: Library, game: str, history: History) -> bool:
    saved = _saved(library, game, party_name(history))
    return bool(saved and _by_name(saved.members) == _by_name(history.encounter.party))


def _by_name(party: Iterable[Combatant]) -> dict[str, Combatant]:
    return {each.name: travelling(each) for each in party}


def _following(old: Party, encounter: Encounter) -> Party:
    """The party that would take its place. Only a member who has changed gets a new revision."""
    pcs, before = _by_name(encounter.party), _by_name(old.members)
    here, latest = set(map(squash, pcs)), max(old.revisions.values(), default=0) + 1
    dead = [c.name for c in encounter.in_order if c.status == "dead" and c.belongs_to_the_party]
    revisions = {
        name: old.revisions.get(name, 0) if before.get(name) == pc else latest
        for name, pc in pcs.items()
    }
    copies = old.members_among(each for each in encounter.in_order if each.belongs_to_the_party)
    now = {member.name: encounter.name_of(handle) for handle, member in copies.items()}
    renamed = {was: now.get(name, name) for was, name in old.renamed.items()} | now
    return Party(
        tuple(pcs.values()),
        tuple(each for each in dict.fromkeys((*old.fallen, *dead)) if squash(each) not in here),
        {name: revision for name, revision in revisions.items() if revision},
        {was: name for was, name in renamed.items() if was != name and was not in pcs},
    )


def _losses(old: Party, encounter: Encounter, history: History) -> tuple[str, list[str]]:
    """In words: what goes to the trash, and what the GM should agree to first."""
    party = {each.handle: each for each in encounter.party}
    own = {c.handle: c for c in encounter.in_order if c.belongs_to_the_party} | party
    copies = old.members_among(own.values())
    older = [
        own[handle].name
        for handle, member in copies.items()
        if (handle not in party or _own_state(own[handle]) != _own_state(member))
        and _has_moved_on(history, own[handle], member)
    ]
    older += [each.name for each in party.values() if old.name_for(each) in old.fallen]
    kept = [member for handle, member in copies.items() if handle in party]
    dropped = [each.name for each in old.members if each not in kept]
    lost = [each.name for each in old.members if each not in copies.values()]
    doubts = [f"This copy of {listed(older)} is older than the saved one"] if older else []
    trash = ". The party that was saved before goes to the trash"
    trash += f", and {listed(dropped)} with it" if dropped else ""
    return ". ".join([trash, *doubts]), doubts + ([f"This drops {listed(lost)}"] if lost else [])


def keep_party(library: Library, game: str, name: str, journal: Journal) -> Keeping:
    """With no `name`, as the party that they came from."""
    history = journal.history
    name = name or party_name(history) or PARTY
    encounter, old = as_last_saved(history, name), _saved(library, game, name)
    if not (pcs := encounter.party):
        raise Refusal("There is no living PC here to save as the party.")
    party = _following(old or Party(), encounter)
    is_news = old is not None and old != party.stamped()
    trash, doubts = _losses(old, encounter, history) if old and is_news else ("", [])

    def store() -> None:
        library.save_party(game, name, party)
        members = zip(pcs, party.stamped().members, strict=True)
        note = PartySaved(
            name,
            {pc.handle: member.stamp for pc, member in members if member.stamp},
            {each.handle: each.stamp for each in history.encounter.party if each.stamp},
        )
        history.party_saves.append(note)
        journal.record(line_for(note))

    names, named = listed(each.name for each in pcs), "" if name == PARTY else f" {name}"
    return Keeping(
        f"save {names} as the party{named}{trash}",
        f"Saved {names}: “add party{named}” brings them{trash}.",
        store,
        ". ".join(doubts),
    )


def catching_up(reader: Reader, history: History, name: str) -> Join:
    """As `add party`, but only where the party has moved on, and without any who were removed."""
    party, encounter = reader.shelf.party(reader.rules.game, name), as_last_saved(history, name)
    join = party_joining(reader, name, party, encounter.in_order)
    gone = {member.name for member in party.members_among(encounter.removed.values()).values()}
    return Join(
        tuple(each for each in join.arrivals if each.model.name not in gone),
        {
            handle: member
            for handle, member in join.renewed.items()
            if _has_moved_on(history, encounter.combatants[handle], member)
        },
        join.absent,
    )


def news_of(encounter: Encounter, join: Join) -> str:
    """What a fight under way is told, as it is not brought up to date."""
    news = {
        "may be out of date here": [
            handle for handle, new in join.renewed.items() if renewal(encounter, handle, new)
        ],
        "died in another fight": [handle for handle, died in join.absent.items() if died],
        "left it": [handle for handle, died in join.absent.items() if not died],
    }
    told = [f"{listed(map(encounter.name_of, who))} {what}" for what, who in news.items() if who]
    return f"The saved party has moved on: {'; '.join(told)}." if told else ""
