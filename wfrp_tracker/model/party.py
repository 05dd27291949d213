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

# The word for the party in a line, and the name of one that was given no other.
PARTY = "party"
# The Conditions that end with the fight.
PASSING_CONDITIONS = ("prone", "surprised")
# The fields of a combatant that go to the next fight unchanged.
LASTING_FIELDS = (
    "profile",
    "lost",
    "critical_wounds",
    "points",
    "counters",
    "alias",
    "secret",
    "armour_lost",
    "weapon_damage",
    "mount",
)


class Party(Value):
    """A saved party: the PCs and their mounts, as they stand between fights."""

    # A rider's `mount` is the mount's name here, and not a handle.
    members: tuple[Combatant, ...] = ()
    # The names of those who have died since it was first saved.
    fallen: tuple[Text, ...] = ()
    # By name, which save of the party last changed each member.
    revisions: dict[Text, int] = field(default_factory=dict)
    # By a member's former name, their present one.
    renamed: dict[Text, Text] = field(default_factory=dict)

    def stamped(self) -> "Party":
        """A copy in which each member has the stamp of their state. The file holds no stamps."""
        members = []
        for each in map(carried_over, self.members):
            digest = crc32(json.dumps(each, default=Value.stored_fields, sort_keys=True).encode())
            stamp = PartyStamp(each.name, self.revisions.get(each.name, 0), digest)
            members.append(each.but(stamp=stamp))
        return self.but(members=tuple(members))

    def name_for(self, pc: Combatant) -> str:
        """The party's name for a PC, who may have been renamed here or there since joining."""
        name = pc.stamp.name if pc.stamp else pc.name
        known = {squash(member.name) for member in self.members} | set(map(squash, self.fallen))
        for candidate in (self.renamed.get(name, name), name):
            if squash(candidate) in known:
                return candidate
        return pc.name

    def members_among(self, everyone: Iterable[Combatant]) -> dict[str, Combatant]:
        """Match combatants to members, and give each member by their combatant's handle.

        A combatant who joined as that member is preferred to one who only shares the name.
        """
        unmatched = {squash(member.name): member for member in self.members}
        found = {}
        for each in sorted(everyone, key=lambda each: not each.stamp):
            key = squash(self.name_for(each))
            member = unmatched.get(key)
            if member and (each.stamp or (each.side == "pc") == (member.side == "pc")):
                found[each.handle] = unmatched.pop(key)
        return found


class PartySaved(Value):
    """A line in a save which notes that the party was saved from it. It is not a step."""

    # The name that the party was saved under.
    saved: Text
    # By handle, the stamp that each PC was saved with.
    stamps: dict[Text, PartyStamp]
    # By handle, the stamp that each had joined with.
    joined: dict[Text, PartyStamp] = field(default_factory=dict)


class Ties(NamedTuple):
    """Which saved party each combatant came from, and in what state.

    It is worked out from an encounter's history, and never stored.
    """

    # By handle, the name of the party that each is saved back to.
    homes: dict[str, str]
    # The base of each three-way merge: the member as they last came from a party or were saved to
    # it, by the party's squashed name and their handle. Its `name` is the one that they then had in
    # this encounter, and its `mount` is a handle.
    bases: dict[tuple[str, str], Combatant]
    # The squashed names of a party and of a member who was not brought along to this encounter.
    left_out: set[tuple[str, str]]
    # During a mend, the squashed names of the parties saved from here since the mended step.
    saved_later: set[str]
    # The step that is being mended, if any is.
    mending: Step | None = None

    def base_of(self, party: str, handle: str) -> Combatant | None:
        return self.bases.get((squash(party), handle))

    def tie(self, handle: str, party: str, base: Combatant) -> None:
        """Note that a combatant came from that party, in that state. An empty name is no party."""
        if party:
            self.homes[handle], self.bases[squash(party), handle] = party, base

    def parties(self, encounter: Encounter) -> list[str]:
        """The names of the parties that the combatants came from, the earliest to join first.

        If nobody here came from one, those who have been removed count instead.
        """
        for everyone in (encounter.combatants, encounter.removed):
            names = [self.homes[handle] for handle in everyone if handle in self.homes]
            if names:
                return [*{squash(name): name for name in names}.values()]
        return []

    def copies(self, encounter: Encounter, party: str) -> list[Combatant]:
        """The combatants who may be members of that party, each with their stamp from it."""
        ridden = {each.mount for each in encounter.combatants.values() if each.side == "pc"}
        found = []
        for handle, each in encounter.combatants.items():
            if base := self.base_of(party, handle):
                found.append(each.but(stamp=base.stamp))
            elif handle not in self.homes and (each.belongs_to_the_party or handle in ridden):
                found.append(each.but(stamp=None))
        return found

    def members_here(self, encounter: Encounter, name: str, party: Party) -> dict[str, Combatant]:
        """The members of a party who are in the encounter, by their handle in it."""
        return party.members_among(self.copies(encounter, name))


def no_ties(_mending: Step | None = None) -> Ties:
    """The ties of an encounter that has no history to read them from."""
    return Ties({}, {}, set(), set())


def carried_over(pc: Combatant) -> Combatant:
    """A copy of a PC with all that lasts beyond one fight, and nothing else."""
    pc = pc.with_effects(effect for effect in pc.effects if effect.outlives_the_fight)
    # A caster's handle means nothing in another encounter.
    lasting = (effect.but(magic=effect.magic and effect.magic.but(by="")) for effect in pc.effects)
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
