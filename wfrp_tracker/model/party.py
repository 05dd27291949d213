"""The party as it is stored between encounters, and what of a PC travels with it."""

from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.text import Text
from wfrp_tracker.model.value import Value

PARTY = "party"
PASSING = ("prone", "surprised")
_TRAVELS = (
    *("profile", "lost", "critical_wounds", "points", "counters", "alias", "secret"),
    *("armour_lost", "weapon_damage", "mount"),
)


class Party(Value):
    """A rider's `mount` is a name here. The `fallen` have died since it was first saved."""

    members: tuple[Combatant, ...] = ()
    fallen: tuple[Text, ...] = ()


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
        effects=member.effects + tuple(each for each in pc.effects if not each.outlives_the_fight),
        conditions=member.conditions
        | {key: n for key, n in pc.conditions.items() if key in PASSING},
        marks=member.marks | {m: n for m, n in pc.marks.items() if not m.startswith("session: ")},
        **{name: getattr(member, name) for name in (*names, "unnamed", "weapons_lost", "party")},
    )
