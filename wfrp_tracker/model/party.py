"""The party as it is stored between encounters, and what of a PC travels with it."""

import json
from collections.abc import Iterable
from dataclasses import field
from zlib import crc32

from wfrp_tracker.model.encounter import Combatant, PartyStamp
from wfrp_tracker.model.text import Text, squash
from wfrp_tracker.model.value import Value

PARTY = "party"
PASSING = ("prone", "surprised")
_TRAVELS = (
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
        for each in map(travelling, self.members):
            digest = crc32(json.dumps(each, default=Value.given, sort_keys=True).encode())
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
            if member := members.pop(squash(self.name_for(each)), None):
                found[each.handle] = member
        return found


class PartySaved(Value):
    """A save's note that the party was `saved` from it, under that name. It is no step.

    By handle, the stamps that the PCs had `joined` with, and the `stamps` that they were saved as.
    """

    saved: Text
    stamps: dict[Text, PartyStamp]
    joined: dict[Text, PartyStamp] = field(default_factory=dict)


def travelling(pc: Combatant) -> Combatant:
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
        conditions={key: n for key, n in pc.conditions.items() if key not in PASSING},
        unnamed=tuple(pc.unnamed_criticals),
        weapons_lost=pc.weapons_destroyed,
        marks={mark: n for mark, n in pc.marks.items() if mark.startswith("session: ")},
        **{name: getattr(pc, name) for name in _TRAVELS},
    )


def brought_up_to_date(pc: Combatant, member: Combatant) -> Combatant:
    """What was prepared for this fight alone, such as being Surprised or secret, stays."""
    names = (each for each in _TRAVELS if each not in ("mount", "secret", "alias"))
    return pc.but(
        name=member.name,
        stamp=member.stamp,
        effects=member.effects + tuple(each for each in pc.effects if not each.outlives_the_fight),
        conditions=member.conditions
        | {key: n for key, n in pc.conditions.items() if key in PASSING},
        marks=member.marks | {m: n for m, n in pc.marks.items() if not m.startswith("session: ")},
        **{name: getattr(member, name) for name in (*names, "unnamed", "weapons_lost", "party")},
    )
