"""One party, however many encounters it is in: which copy is the newer, and saving it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wfrp_tracker.commands.add_party import free_handles, join_for_party
from wfrp_tracker.commands.parsing.verb import Reader
from wfrp_tracker.engine.encounter.catching_up import lasting_state
from wfrp_tracker.engine.encounter.history import History
from wfrp_tracker.engine.encounter.party_ties import for_another_fight, ties_in
from wfrp_tracker.engine.encounter.roster import Join, arrivals_of
from wfrp_tracker.games.registry import RULESETS
from wfrp_tracker.model.encounter import Combatant, Encounter
from wfrp_tracker.model.party import PARTY, Party, PartySaved, Ties, carried_over
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import listed, squash
from wfrp_tracker.session.keeping import PlanToStore
from wfrp_tracker.session.library import Library
from wfrp_tracker.storage.files import TooNew
from wfrp_tracker.storage.journal import Journal
from wfrp_tracker.storage.save_format import line_for


class _Company(NamedTuple):
    """The PCs and mounts of this encounter who belong to the saved party of one `name`."""

    name: str
    # By handle, the living as the party's file is to have them.
    living: dict[str, Combatant]
    # The dead too, as they are here.
    everyone: list[Combatant]


def party_names(history: History) -> list[str]:
    """The parties that those here came from or were first saved as, the earliest first."""
    return ties_in(history).parties(history.encounter)


def _companies(history: History, name: str = "") -> list[_Company]:
    """The PCs and mounts here, sorted into their parties; with a `name`, only that party.

    Newcomers go to the named party, or else to the first. Under a name that is nobody's, all go
    together.
    """
    ties, encounter = ties_in(history), history.encounter
    parties = ties.parties(encounter) or [PARTY]
    living = {each.handle: each for each in encounter.party}
    own = [encounter.combatants[handle] for handle in living]
    own += [c for c in encounter.in_order if c.belongs_to_the_party and c.status == "dead"]

    def goes_to(party: str, pc: Combatant) -> bool:
        home = ties.homes.get(pc.handle) or ties.homes.get(pc.rider) or name or parties[0]
        return squash(home) == squash(party) or squash(party) not in map(squash, parties)

    companies = (
        _company(history, ties, party, [pc for pc in own if goes_to(party, pc)])
        for party in ([name] if name else parties)
    )
    return [each for each in companies if each.everyone]


def _company(history: History, ties: Ties, name: str, pcs: Sequence[Combatant]) -> _Company:
    """These PCs as a company, each with their stamp from that party and their name in it."""
    everyone = []
    for pc in pcs:
        base = ties.base_of(name, pc.handle)
        stamp = base.stamp if base else None
        # One who was numbered here, as their name was taken, goes home under their own.
        if base and stamp and pc.name == base.name:
            is_free = all(squash(each.name) != squash(stamp.name) for each in pcs)
            everyone.append(pc.but(stamp=stamp, name=stamp.name if is_free else pc.name))
        else:
            everyone.append(pc.but(stamp=stamp))
    names = {each.handle: each.name for each in everyone if each.status != "dead"}
    living = {
        pc.handle: for_another_fight(history, pc).but(mount=names.get(pc.mount, ""))
        for pc in everyone
        if pc.handle in names
    }
    return _Company(name, living, everyone)


def _states_since_joining(history: History, handle: str) -> Iterator[Combatant]:
    """A PC's states, from now back to when they joined or were last brought up to date."""
    for step, state in history.states_of(handle):
        yield state
        if handle in step.action.get("renewed", ()):
            return


def _has_moved_on(history: History, pc: Combatant, member: Combatant) -> bool:
    """Whether the party's member was saved by another encounter since this copy was taken."""
    if pc.stamp or (member.stamp and member.stamp.revision):
        return pc.stamp != member.stamp
    # Both are from before stamps, so all there is to go by is whether it has been in that state.
    return _comparable(member) not in map(_comparable, _states_since_joining(history, pc.handle))


def _comparable(pc: Combatant) -> Combatant:
    """What lasts of a PC, less what differs from one encounter to another."""
    state = carried_over(pc)
    effects = tuple(each.but(shown="") for each in state.effects)
    return state.but(mount="", secret=False, alias="", effects=effects)


def is_saved(library: Library, game: str, history: History) -> bool:
    """Whether every party here has a file that holds its members just as they now are."""
    try:
        return all(
            _by_name(library.party(game, each.name).members) == _by_name([*each.living.values()])
            for each in _companies(history)
        )
    except Refusal:
        return False


def _by_name(party: Sequence[Combatant]) -> dict[str, Combatant]:
    return {each.name: carried_over(each) for each in party}


def _party_after_saving(old: Party, company: _Company) -> Party:
    """The party that would replace the `old`. Only a changed member gets a new revision."""
    pcs, before = _by_name([*company.living.values()]), _by_name(old.members)
    here, latest = set(map(squash, pcs)), max(old.revisions.values(), default=0) + 1
    dead = [each.name for each in company.everyone if each.status == "dead"]
    revisions = {
        name: old.revisions.get(name, 0) if before.get(name) == pc else latest
        for name, pc in pcs.items()
    }
    names = {each.handle: each.name for each in company.everyone}
    now = {member.name: names[h] for h, member in old.members_among(company.everyone).items()}
    renamed = {was: now.get(name, name) for was, name in old.renamed.items()} | now
    return Party(
        tuple(pcs.values()),
        tuple(each for each in dict.fromkeys((*old.fallen, *dead)) if squash(each) not in here),
        {name: revision for name, revision in revisions.items() if revision},
        {was: name for was, name in renamed.items() if was != name and was not in pcs},
    )


def _what_saving_loses(old: Party, company: _Company, history: History) -> tuple[str, list[str]]:
    """In words, what saving over the `old` party puts in the trash, and the warnings to confirm."""
    own, living = {each.handle: each for each in company.everyone}, company.living
    copies = old.members_among(company.everyone)
    older = [
        own[handle].name
        for handle, member in copies.items()
        if (handle not in living or _comparable(own[handle]) != _comparable(member))
        and _has_moved_on(history, own[handle], member)
    ]
    older += [own[handle].name for handle in living if old.name_for(own[handle]) in old.fallen]
    kept = [member for handle, member in copies.items() if handle in living]
    dropped = [each.name for each in old.members if each not in kept]
    lost = [each.name for each in old.members if each not in copies.values()]
    warnings = [f"This copy of {listed(older)} is older than the saved one"] if older else []
    trash = ". The party that was saved before goes to the trash"
    trash += f", and {listed(dropped)} with it" if dropped else ""
    return ". ".join([trash, *warnings]), warnings + (
        [f"This drops {listed(lost)}"] if lost else []
    )


def plan_to_save_party(library: Library, game: str, name: str, journal: Journal) -> PlanToStore:
    """Plan to save the PCs as that party; with no `name`, each to the party they came from."""
    companies = _companies(journal.history, name)
    # A party that has been wiped out is saved too, or the next fight would bring it back.
    if not any(each.living or any(pc.stamp for pc in each.everyone) for each in companies):
        raise Refusal("There is no living PC here to save as the party.")
    plans = [_plan_for(library, game, company, journal) for company in companies]

    def store() -> None:
        for each in plans:
            each.store()

    return PlanToStore(
        "; and ".join(each.about for each in plans),
        " ".join(each.done for each in plans),
        store,
        ". ".join(each.confirmation for each in plans if each.confirmation),
    )


def _plan_for(library: Library, game: str, company: _Company, journal: Journal) -> PlanToStore:
    history, name = journal.history, company.name
    old, trash, warnings = None, "", list[str]()
    try:
        old = library.party(game, name) if library.has_a_party(game, name) else None
    except TooNew as refusal:
        raise Refusal(f"{refusal} Or save under another name.", offer="party save ") from None
    except Refusal:
        warnings = ["The saved party's file cannot be read, and goes to the trash"]
        trash = f". {warnings[0]}"
    party = _party_after_saving(old or Party(), company)
    if old and old != party.stamped():
        trash, warnings = _what_saving_loses(old, company, history)

    def store() -> None:
        library.save_party(game, name, party)
        members = zip(company.living, party.stamped().members, strict=True)
        here = history.encounter.combatants
        note = PartySaved(
            name,
            {handle: member.stamp for handle, member in members if member.stamp},
            {handle: stamp for handle in company.living if (stamp := here[handle].stamp)},
        )
        history.note_party_saved(note)
        journal.record(line_for(note))

    names, named = listed(each.name for each in party.members), "" if name == PARTY else f" {name}"
    if not names:
        gone = f"that nobody is left of the party{named}{trash}"
        return PlanToStore(f"save {gone}", f"Saved {gone}.", store, ". ".join(warnings))
    return PlanToStore(
        f"save {names} as the party{named}{trash}",
        f"Saved {names}: “add party{named}” brings them{trash}.",
        store,
        ". ".join(warnings),
    )


def join_to_catch_up(reader: Reader, history: History, name: str, party: Party) -> Join:
    """The action that brings this encounter up to date with the saved party.

    It renews only those whom another encounter has saved since, and brings back nobody who was
    removed.
    """
    ties, encounter = ties_in(history), history.encounter
    removed = ties.members_here(encounter.but(combatants=encounter.removed, order=()), name, party)
    members = ties.members_here(encounter, name, party)
    wanted = tuple(
        each
        for each in party.members
        if each in members.values()
        or not (each in removed.values() or (squash(name), squash(each.name)) in ties.left_out)
    )
    stale = [
        pc.handle
        for pc in ties.copies(encounter, name)
        if pc.handle in members and _has_moved_on(history, pc, members[pc.handle])
    ]
    return join_for_party(reader, ties, name, party.but(members=wanted), stale)


def join_to_bring_along(reader: Reader, old: History) -> Join:
    """The action that adds another encounter's PCs and mounts as they are there, saved or not."""
    ties, everyone = ties_in(old), old.encounter.combatants
    pcs = [everyone[each.handle] for each in old.encounter.party]
    bases = {pc.handle: ties.base_of(ties.homes.get(pc.handle, ""), pc.handle) for pc in pcs}
    models = [
        for_another_fight(old, pc).but(
            party=ties.homes.get(pc.handle, ""), stamp=base.stamp if base else None, mount=""
        )
        for pc, base in zip(pcs, bases.values(), strict=True)
    ]
    arrivals = arrivals_of(
        reader.encounter, [(each, 1) for each in models], free_handles(reader), keeping_names=True
    )
    handles = dict(zip(bases, (h for each in arrivals for h in each.copies), strict=True))
    return Join(
        arrivals,
        party=next(iter(ties.parties(old.encounter)), PARTY),
        bases={
            handles[handle]: lasting_state(base).but(
                stamp=base.stamp, mount=handles.get(base.mount, "")
            )
            for handle, base in bases.items()
            if base
        },
        mounts={handles[pc.handle]: handles[pc.mount] for pc in pcs if pc.mount in handles},
        left_out=(
            *sorted(ties.left_out),
            *(
                (party, squash(base.stamp.name if base.stamp else base.name))
                for (party, handle), base in ties.bases.items()
                if handle not in handles
            ),
        ),
    )


def party_news(encounter: Encounter, join: Join) -> str:
    """In words, how the saved party has moved on, for a fight that is not brought up to date."""
    rules = RULESETS[encounter.rules]
    stale = [handle for handle in join.renewed if join.renewal_of(encounter, handle, rules).changes]
    news = {
        "may be out of date here": [*map(encounter.name_of, stale)],
        "died in another fight": [encounter.name_of(h) for h, died in join.absent.items() if died],
        "left it": [encounter.name_of(h) for h, died in join.absent.items() if not died],
        "joined it": [each.model.name for each in join.arrivals],
    }
    told = [f"{listed(who)} {what}" for what, who in news.items() if who]
    return f"The saved party has moved on: {'; '.join(told)}." if told else ""
