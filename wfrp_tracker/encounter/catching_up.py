"""Bringing a PC up to date with the saved party, and saying what that changes."""

from typing import Any, NamedTuple

from wfrp_tracker.encounter.contrast import contrast, facts
from wfrp_tracker.model.encounter import Combatant, Effect, Encounter
from wfrp_tracker.model.merging import ABSENT, Difference, differences, merged
from wfrp_tracker.model.party import PASSING, TRAVELS, travelling
from wfrp_tracker.model.text import quoted
from wfrp_tracker.rules.changes import due_in, is_meant_to_be_secret

_LABELS = {
    "lost": "Wounds lost",
    "max_wounds": "full Wounds",
    "critical_wounds": "unnamed Critical Wounds",
    "armour": "AP",
    "armour_lost": "AP lost",
    "weapon_damage": "damage",
}
# The log tells of these through the facts that they change.
_AMONG_THE_FACTS = ("characteristics", "max_wounds", "armour", "name")


class Renewal(NamedTuple):
    """A `pc` brought up to date, still to be seated on its `mount`. The rest is for the log."""

    pc: Combatant
    mount: str
    changes: str
    conflicts: str


def lasting_state(pc: Combatant) -> Combatant:
    """What travels with a PC. One who is only unseen until their round comes is no secret."""
    return travelling(pc).but(secret=is_meant_to_be_secret(pc))


def renewal(
    encounter: Encounter, handle: str, base: Combatant | None, member: Combatant
) -> Renewal:
    """Merges the party's `member` into the PC here. Both began as `base`; mounts are handles.

    A step of an earlier release has no base: it took all but secrecy and alias from the party.
    """
    old, conflicts = encounter.combatants[handle], list[Difference]()
    base = base or old.but(secret=member.secret, alias=member.alias, arrives=0)
    state = merged(_to_merge(base), _to_merge(old), _to_merge(member), conflicts)
    new = _with_state(old, state, member)
    names = {"": "none"} | {h: each.name for h, each in encounter.combatants.items()}
    was, now = (
        facts(encounter, each) | {"mount": names.get(mount, "a new one"), "name": each.name}
        for each, mount in ((old, old.mount), (new, state.mount))
    )
    others = [
        each
        for each in differences(_to_merge(old), state)
        if each.path[0] in ("weapon_damage", "weapons_lost", "secret", "alias")
        or (each.path[0] == "profile" and each.path[1] not in _AMONG_THE_FACTS)
    ]
    changes = filter(None, (contrast(was, now), *(_in_words(each, names) for each in others)))
    return Renewal(
        new, state.mount, ", ".join(changes), ", ".join(_in_words(c, names) for c in conflicts)
    )


def _to_merge(pc: Combatant) -> Combatant:
    """With no two fields that say the same thing, so that each can be merged alone."""
    state = lasting_state(pc)
    return state.but(
        critical_wounds=state.critical_wounds - _criticals_on_record(state),
        effects=tuple(each.but(shown="") for each in state.effects),
    )


def _criticals_on_record(pc: Combatant) -> int:
    return sum(bool(each.critical) for each in pc.effects) + len(pc.unnamed_criticals)


def _with_state(pc: Combatant, state: Combatant, member: Combatant) -> Combatant:
    """What belongs to this fight alone, such as being Surprised or due later, stays."""
    lasting = [each for each in pc.effects if each.outlives_the_fight]
    known = [
        *zip(_to_merge(member).effects, member.effects, strict=True),
        *zip(_to_merge(pc).effects, lasting, strict=True),
    ]

    def whole(effect: Effect) -> Effect:
        return next((full for bare, full in known if bare == effect), effect)

    new = due_in(pc, 0).but(
        **{name: getattr(state, name) for name in TRAVELS if name != "mount"},
        name=state.name,
        party=member.party,
        stamp=member.stamp,
        effects=(*map(whole, state.effects), *(e for e in pc.effects if e not in lasting)),
        conditions=state.conditions | {k: n for k, n in pc.conditions.items() if k in PASSING},
        unnamed=(*state.unnamed, *(each for each in pc.unnamed if not each.location)),
        weapons_lost=state.weapons_lost
        | {name: how for name, how in pc.weapons_lost.items() if how == "dropped"},
    )
    own_marks = {m: n for m, n in new.marks.items() if m not in travelling(pc).marks}
    new = new.but(
        marks=state.marks | own_marks,
        critical_wounds=max(0, state.critical_wounds + _criticals_on_record(state)),
    )
    if (new.wounds or 0) < 0 <= min(pc.wounds or 0, member.wounds or 0):
        # One side lowered their full Wounds, and the other hurt them.
        new = new.but(lost=new.profile.max_wounds)
    return due_in(new, pc.arrives)


def _in_words(difference: Difference, names: dict[str, str]) -> str:
    """Such as `Dodge 35 → 40`, `Spear:9 → Spear:8` or `gains Bow:7`."""
    path, old, new = difference
    field, *keys = path[1:] if path[0] == "profile" else path
    if field == "mount":
        old, new = names.get(old, "a new one"), names.get(new, "a new one")
    if not keys:
        return f"{_LABELS.get(field, field.replace('_', ' '))} {_worded(old)} → {_worded(new)}"
    # The entries of a list name themselves.
    name = keys[0] if isinstance(keys[0], str) else ""
    name = name.upper() if field == "characteristics" else name[:1].upper() + name[1:]
    name = f"{name} {_LABELS.get(field, '')}".strip()
    if ABSENT not in (old, new):
        return f"{name} {_worded(old)} → {_worded(new)}".strip()
    verb, value = ("gains", new) if old is ABSENT else ("loses", old)
    return " ".join(filter(None, (verb, name, "" if value is None else _worded(value))))


def _worded(value: Any) -> str:
    if isinstance(value, Effect):
        return value.text + (f" {value.days}d" if value.days else "")
    if isinstance(value, bool):
        return "yes" if value else "no"
    if value in (None, ""):
        return "none"
    text = getattr(value, "as_typed", None) or getattr(value, "name", None)
    return str(text or (quoted(value) if isinstance(value, str) else value))
