"""`add party`: who joins, who is brought up to date, and who must give up a name."""

from collections.abc import Mapping

from wfrp_tracker.commands.parsing.verb import Reader
from wfrp_tracker.engine.action import Action, action_from
from wfrp_tracker.engine.encounter.catching_up import lasting_state
from wfrp_tracker.engine.encounter.party_ties import party_added_by
from wfrp_tracker.engine.encounter.roster import IsFreeHandle, Join, arrivals_of, with_next_number
from wfrp_tracker.model.encounter import Combatant, Encounter
from wfrp_tracker.model.party import PARTY, Party, Ties
from wfrp_tracker.model.profile import Profile
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import listed, squash


def line_to_add_party(name: str) -> str:
    return "add party" if name in ("", PARTY) else f"add party {name}"


def free_handles(reader: Reader) -> IsFreeHandle:
    """A check that a newcomer may have a handle: it is no reserved word, and not another's."""

    def may_have(handle: str, name: str) -> bool:
        promised_to = reader.promised.get(handle, name)
        return squash(promised_to) == squash(name) and not reader.grammar.is_reserved(handle)

    return may_have


def add_party(reader: Reader) -> Action:
    """Read the rest of an `add party` line. In mid-fight it only brings in who is missing."""
    name, encounter, ties = reader.rest() or PARTY, reader.encounter, reader.ties()
    if squash(name) in ties.saved_later:
        return _original_join(name, ties)
    party = reader.library.party(reader.rules.game, name)
    if not party.members:
        raise Refusal(f"Nobody is left in that party: {listed(party.fallen)} died.")
    members, note = ties.members_here(encounter, name, party), "It is up to date."
    differing = [
        handle
        for handle, member in members.items()
        if _differs(encounter, handle, ties.base_of(name, handle), member)
    ]
    join = join_for_party(reader, ties, name, party, differing)
    if encounter.under_way:
        changes = ((h, join.renewal_of(encounter, h, reader.rules).changes) for h in join.renewed)
        differ = [f"{encounter.name_of(h)} ({changed})" for h, changed in changes if changed]
        note = f"The saved party differs: {listed(differ, most=3)}." if differ else ""
        reader.hints += [note] if note else []
        join = join_for_party(reader, ties, name, party, []).but(absent={})
    if not (join.arrivals or join.renewed or join.absent):
        raise Refusal(f"The whole party is already here. {note}".strip())
    return join


def _original_join(name: str, ties: Ties) -> Action:
    """The action of the `add party` step that is being mended, just as it was.

    The party's file cannot be read again: it already holds what the later steps did to them.
    """
    step = ties.mending
    if step and squash(party_added_by(step)) == squash(name) and "arrivals" in step.action:
        return action_from(step.action)
    raise Refusal(
        "The party has been saved from this fight since that step, so all that followed would"
        " happen to them twice."
    )


def _differs(encounter: Encounter, handle: str, base: Combatant | None, member: Combatant) -> bool:
    """Whether the PC here is not as the party's file has them."""
    pc = encounter.combatants[handle]
    here = lasting_state(pc).but(mount=pc.mount and encounter.name_of(pc.mount))
    return bool(base and base.stamp and base.stamp != member.stamp) or here != lasting_state(member)


def join_for_party(reader: Reader, ties: Ties, name: str, party: Party, renew: list[str]) -> Join:
    """The action that brings in the missing members, and updates those in `renew`."""
    encounter = reader.encounter
    members, here = ties.members_here(encounter, name, party), encounter.combatants
    bases = {h: ties.base_of(name, h) or _base_of_a_namesake(here[h]) for h in renew}
    names = {h: _name_here(encounter, h, bases[h], members[h]) for h in renew}
    missing = [each.but(party=name) for each in party.members if each not in members.values()]
    renamed = {h: new for h, new in names.items() if new != bases[h].name}
    aside = _renames_to_make_way(encounter, [*renamed.values(), *(each.name for each in missing)])
    arrivals = arrivals_of(
        _with_names(encounter, renamed | aside),
        [(each, 1) for each in missing],
        free_handles(reader),
        keeping_names=True,
    )
    everyone = members | {handle: each.model for each in arrivals for handle in each.copies}
    handles = {member.name: handle for handle, member in everyone.items()}
    absent = {
        pc.handle: party.name_for(pc) in party.fallen
        for pc in ties.copies(encounter, name)
        if ties.base_of(name, pc.handle) and pc.handle not in members and pc.status != "dead"
    }
    return Join(
        arrivals,
        {h: members[h].but(party=name, name=names[h]) for h in renew},
        absent,
        party=name,
        bases=bases,
        mounts={
            rider: handles[member.mount]
            for rider, member in everyone.items()
            if member.mount in handles and (rider in renew or rider not in members)
        },
        renamed=aside,
    )


def _base_of_a_namesake(pc: Combatant) -> Combatant:
    """The base for merging a PC who was typed in here, and shares a member's name.

    With it, they take the party's state, and both profiles count.
    """
    return lasting_state(pc).but(profile=Profile(pc.profile.name, pc.profile.game, pc.side))


def _name_here(encounter: Encounter, handle: str, base: Combatant, member: Combatant) -> str:
    """The PC's name once updated: the party's new one, unless another PC or mount has it."""
    others = (c for c in encounter.in_order if c.handle != handle and c.belongs_to_the_party)
    is_new = member.name != (base.stamp.name if base.stamp else base.name)
    is_free = all(squash(each.name) != squash(member.name) for each in others)
    return member.name if is_new and is_free else base.name


def _renames_to_make_way(encounter: Encounter, wanted: list[str]) -> dict[str, str]:
    """A numbered name, by handle, for each foe or ally whose name a member needs."""
    keys, renamed = set(map(squash, wanted)), dict[str, str]()
    for each in encounter.in_order:
        if squash(each.name) in keys and not each.belongs_to_the_party:
            renamed[each.handle] = with_next_number(_with_names(encounter, renamed), each, wanted)
    return renamed


def _with_names(encounter: Encounter, names: Mapping[str, str]) -> Encounter:
    everyone = encounter.combatants
    return encounter.but(combatants=everyone | {h: everyone[h].but(name=names[h]) for h in names})
