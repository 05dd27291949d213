"""The party as it is stored between encounters, and what of a PC travels with it."""

import json
from collections.abc import Iterable
from dataclasses import field
from typing import NamedTuple
from zlib import crc32

from wfrp_tracker.model.encounter import Combatant, Encounter, PartyStamp
from wfrp_tracker.model.step import Step
from wfrp_tracker.model.text import Text, squash
from wfrp_tracker.model.value import Value

PARTY = "party"
PASSING_CONDITIONS = ("prone", "surprised")
LASTING_FIELDS = (
    *("profile", "lost", "critical_wounds", "points", "counters", "alias", "secret"),
    *("armour_lost", "weapon_damage", "mount"),
)


class Party(Value):
    """A rider's `mount` is a name here. The `fallen` have died since it was first saved.

    `revisions` has the save in which each member last changed, and `renamed` their former names.
    """

    members: tuple[Combatant, ...] = ()
    fallen: tuple[Text, ...] = ()
    revisions: dict[Text, int] = field(default_factory=dict)
    renamed: dict[Text, Text] = field(default_factory=dict)

    def stamped(self) -> "Party":
        """As it is handed out. The file holds no stamps."""
        members = []
        for each in map(carried_over, self.members):
            digest = crc32(json.dumps(each, default=Value.stored_fields, sort_keys=True).encode())
            stamp = PartyStamp(each.name, self.revisions.get(each.name, 0), digest)
            members.append(each.but(stamp=stamp))
        return self.but(members=tuple(members))

    def name_for(self, pc: Combatant) -> str:
        """What it calls them, though either may have been renamed since they joined."""
        name = pc.stamp.name if pc.stamp else pc.name
        known = {squash(each) for each in (*(m.name for m in self.members), *self.fallen)}
        tries = (self.renamed.get(name, name), name)
        return next((each for each in tries if squash(each) in known), pc.name)

    def members_among(self, everyone: Iterable[Combatant]) -> dict[str, Combatant]:
        """By the handle of each one's copy. One who joined as them comes before a namesake."""
        members, found = {squash(each.name): each for each in self.members}, {}
        for each in sorted(everyone, key=lambda each: not each.stamp):
            member = members.get(key := squash(self.name_for(each)))
            if member and (each.stamp or (each.side == "pc") == (member.side == "pc")):
                found[each.handle] = members.pop(key)
        return found


class PartySaved(Value):
    """A save's note that the party was `saved` from it, under that name. It is no step.

    By handle, the stamps that the PCs had `joined` with, and the `stamps` that they were saved as.
    """

    saved: Text
    stamps: dict[Text, PartyStamp]
    joined: dict[Text, PartyStamp] = field(default_factory=dict)


class Ties(NamedTuple):
    """What an encounter's history says of the saved parties. It is worked out, and never stored."""

    # By handle, the name of the party that each goes home to.
    homes: dict[str, str]
    # By a party's squashed name and a handle, the member as they last came from it or were saved
    # to it. The `name` is the one that they then had here, and the `mount` is a handle.
    bases: dict[tuple[str, str], Combatant]
    # The squashed names of a party and of a member who was not brought along to this encounter.
    left_out: set[tuple[str, str]]
    # During a mend: the parties saved from here since the step, by squashed name, and that step.
    saved_later: set[str]
    mending: Step | None = None

    def base_of(self, party: str, handle: str) -> Combatant | None:
        return self.bases.get((squash(party), handle))

    def tie(self, handle: str, party: str, base: Combatant) -> None:
        """Note that this one came from that party, if from any."""
        if party:
            self.homes[handle], self.bases[squash(party), handle] = party, base

    def parties(self, encounter: Encounter) -> list[str]:
        """The homes of those here, the earliest to join first; or else of those who were."""
        for everyone in (encounter.combatants, encounter.removed):
            names = [self.homes[handle] for handle in everyone if handle in self.homes]
            if names:
                return [*{squash(name): name for name in names}.values()]
        return []

    def copies(self, encounter: Encounter, party: str) -> list[Combatant]:
        """Those here who may be members of that party, each with their stamp from it."""
        found, ridden = (
            [],
            {each.mount for each in encounter.combatants.values() if each.side == "pc"},
        )
        for handle, each in encounter.combatants.items():
            if base := self.base_of(party, handle):
                found.append(each.but(stamp=base.stamp))
            elif handle not in self.homes and (each.belongs_to_the_party or handle in ridden):
                found.append(each.but(stamp=None))
        return found

    def members_here(self, encounter: Encounter, name: str, party: Party) -> dict[str, Combatant]:
        """The members of the party of that name, by the handle of each one's copy."""
        return party.members_among(self.copies(encounter, name))


def no_ties(_mending: Step | None = None) -> Ties:
    return Ties({}, {}, set(), set())


def carried_over(pc: Combatant) -> Combatant:
    """With all that lasts beyond one fight, and nothing else."""
    # A caster's handle means nothing in another encounter.
    lasting = (
        e.but(magic=e.magic and e.magic.but(by="")) for e in pc.effects if e.outlives_the_fight
    )
    pc = pc.with_effects(each for each in pc.effects if each.outlives_the_fight)
    return Combatant(
        "",
        pc.name,
        effects=tuple(lasting),
        conditions={key: n for key, n in pc.conditions.items() if key not in PASSING_CONDITIONS},
        unnamed=tuple(pc.unnamed_criticals),
        weapons_lost=pc.weapons_destroyed,
        marks={mark: n for mark, n in pc.marks.items() if mark.startswith("session: ")},
        **{name: getattr(pc, name) for name in LASTING_FIELDS},
    )
