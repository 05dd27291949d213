"""Bringing a PC up to date with the saved party, and saying what that changes."""

from typing import Any, NamedTuple

from wfrp_tracker.engine.abilities.stats import Stats
from wfrp_tracker.engine.combat.combatant_state import arriving_in_round, is_meant_to_be_secret
from wfrp_tracker.engine.ruleset import Ruleset
from wfrp_tracker.model.encounter import Combatant, Effect, Encounter
from wfrp_tracker.model.merging import ABSENT, Difference, differences, three_way_merge
from wfrp_tracker.model.party import LASTING_FIELDS, PASSING_CONDITIONS, carried_over
from wfrp_tracker.model.profile import LOCATIONS
from wfrp_tracker.model.text import in_quotes, listed, number_or_dash

# How the log words a field, where its own name will not do.
_LABELS = {
    "lost": "Wounds lost",
    "max_wounds": "full Wounds",
    "critical_wounds": "unnamed Critical Wounds",
    "armour": "AP",
    "armour_lost": "AP lost",
    "weapon_damage": "damage",
}
# The fields of a profile that `facts` already tells of.
_FIELDS_AMONG_THE_FACTS = ("characteristics", "max_wounds", "armour", "name")

_STATUS_WORDS = {"in": "in the fight", "dead": "dead", "out": "gone"}


class Renewal(NamedTuple):
    """A PC who has been brought up to date with the saved party."""

    pc: Combatant
    # The handle of the mount that they are still to be seated on, if any.
    mount: str
    # What changed, in words for the log.
    changes: str
    # What had been changed both here and in the party, in words. The party wins those.
    conflicts: str


def lasting_state(pc: Combatant) -> Combatant:
    """What a PC takes from fight to fight. One who is only due later does not stay secret."""
    return carried_over(pc).but(secret=is_meant_to_be_secret(pc))


def renewal(
    encounter: Encounter, handle: str, base: Combatant | None, member: Combatant, rules: Ruleset
) -> Renewal:
    """Merge the party's `member` into the PC here, given the `base` that both began as.

    Mounts are handles. A step of an earlier release has no base: it took all but secrecy and alias
    from the party.
    """
    old, conflicts = encounter.combatants[handle], list[Difference]()
    base = base or old.but(secret=member.secret, alias=member.alias, arrives=0)
    state = three_way_merge(
        _mergeable_state(base), _mergeable_state(old), _mergeable_state(member), conflicts
    )
    new = _with_merged_state(old, state, member)

    names = {"": "none"} | {other.handle: other.name for other in encounter.combatants.values()}

    def facts_of(pc: Combatant, mount: str) -> dict[str, str]:
        mount_and_name = {"mount": names.get(mount, "a new one"), "name": pc.name}
        return facts(encounter, pc, rules) | mount_and_name

    changes = [contrast(facts_of(old, old.mount), facts_of(new, state.mount))]
    for difference in differences(_mergeable_state(old), state):
        if _is_beyond_the_facts(difference):
            changes.append(_difference_in_words(difference, names))
    clashes = [_difference_in_words(conflict, names) for conflict in conflicts]
    return Renewal(new, state.mount, ", ".join(filter(None, changes)), ", ".join(clashes))


def _is_beyond_the_facts(difference: Difference) -> bool:
    """Whether the log should tell of it, and `facts` does not."""
    if difference.path[0] == "profile":
        return difference.path[1] not in _FIELDS_AMONG_THE_FACTS
    return difference.path[0] in ("weapon_damage", "weapons_lost", "secret", "alias")


def _mergeable_state(pc: Combatant) -> Combatant:
    """The PC's lasting state, with no fact in two fields, so that each field can merge alone."""
    state = lasting_state(pc)
    return state.but(
        critical_wounds=state.critical_wounds - _criticals_on_record(state),
        effects=tuple(effect.but(shown="") for effect in state.effects),
    )


def _criticals_on_record(pc: Combatant) -> int:
    return sum(bool(effect.critical) for effect in pc.effects) + len(pc.unnamed_criticals)


def _with_merged_state(pc: Combatant, state: Combatant, member: Combatant) -> Combatant:
    """The PC with that merged state. What is of this fight alone, such as Surprised, stays."""
    lasting = [effect for effect in pc.effects if effect.outlives_the_fight]
    passing = [effect for effect in pc.effects if not effect.outlives_the_fight]
    # Each effect as it was stripped for merging, and as it is in full.
    known = [
        *zip(_mergeable_state(member).effects, member.effects, strict=True),
        *zip(_mergeable_state(pc).effects, lasting, strict=True),
    ]

    def in_full(effect: Effect) -> Effect:
        return next((full for stripped, full in known if stripped == effect), effect)

    new = arriving_in_round(pc, 0).but(
        **{name: getattr(state, name) for name in LASTING_FIELDS if name != "mount"},
        name=state.name,
        party=member.party,
        stamp=member.stamp,
        effects=(*map(in_full, state.effects), *passing),
        conditions=state.conditions
        | {key: n for key, n in pc.conditions.items() if key in PASSING_CONDITIONS},
        unnamed=(*state.unnamed, *(roll for roll in pc.unnamed if not roll.location)),
        weapons_lost=state.weapons_lost
        | {name: how for name, how in pc.weapons_lost.items() if how == "dropped"},
    )
    own_marks = {mark: n for mark, n in new.marks.items() if mark not in carried_over(pc).marks}
    new = new.but(
        marks=state.marks | own_marks,
        critical_wounds=max(0, state.critical_wounds + _criticals_on_record(state)),
    )
    if (new.wounds or 0) < 0 <= min(pc.wounds or 0, member.wounds or 0):
        # One side lowered their full Wounds, and the other hurt them.
        new = new.but(lost=new.profile.max_wounds)
    return arriving_in_round(new, pc.arrives)


def _difference_in_words(difference: Difference, names: dict[str, str]) -> str:
    """One difference for the log, such as `Dodge 35 → 40`, `Spear:9 → Spear:8` or `gains Bow:7`."""
    path, old, new = difference
    field, *keys = path[1:] if path[0] == "profile" else path
    if field == "mount":
        old, new = names.get(old, "a new one"), names.get(new, "a new one")
    if not keys:
        label = _LABELS.get(field, field.replace("_", " "))
        return f"{label} {_value_in_words(old)} → {_value_in_words(new)}"
    # The entries of a list name themselves.
    name = keys[0] if isinstance(keys[0], str) else ""
    name = name.upper() if field == "characteristics" else name[:1].upper() + name[1:]
    name = f"{name} {_LABELS.get(field, '')}".strip()
    if ABSENT not in (old, new):
        return f"{name} {_value_in_words(old)} → {_value_in_words(new)}".strip()
    verb, value = ("gains", new) if old is ABSENT else ("loses", old)
    return " ".join(filter(None, (verb, name, "" if value is None else _value_in_words(value))))


def _value_in_words(value: Any) -> str:
    if isinstance(value, Effect):
        return value.text + (f" {value.days}d" if value.days else "")
    if isinstance(value, bool):
        return "yes" if value else "no"
    if value in (None, ""):
        return "none"
    text = getattr(value, "as_typed", None) or getattr(value, "name", None)
    return str(text or (in_quotes(value) if isinstance(value, str) else value))


def contrast(was: dict[str, str], now: dict[str, str]) -> str:
    """How two sets of `facts` differ, such as `Wounds 12 → 7, Prone 0 → 1`."""
    return ", ".join(
        f"{what} {was.get(what, '0')} → {now.get(what, '0')}".strip()
        for what in was | now
        if was.get(what, "0") != now.get(what, "0")
    )


def facts(encounter: Encounter, combatant: Combatant, rules: Ruleset) -> dict[str, str]:
    """The state of a combatant that a GM would want to hear had changed, as text by label."""
    wounds = (
        {"Wounds lost": combatant.lost}
        if combatant.wounds is None
        else {"Wounds": combatant.wounds}
    )
    counts = wounds | {
        "Advantage": combatant.advantage,
        "Critical Wounds": combatant.critical_wounds,
    }
    stats = Stats(combatant, encounter.defined, rules.abilities)
    counts |= {
        key.title(): n
        for key, n in (combatant.conditions | combatant.points | combatant.counters).items()
    }
    counts |= {key.upper(): n for key, n in stats.scores.items()}
    counts |= {f"{where} AP": stats.armour(where) for where in LOCATIONS}
    return {
        "": _STATUS_WORDS[combatant.status],
        **{what: number_or_dash(n) for what, n in counts.items()},
        "Engaged with": listed(map(encounter.name_of, sorted(combatant.engaged))) or "nobody",
        "effects": listed(
            effect.text + (f" {effect.days}d" if effect.days else "")
            for effect in combatant.effects
        )
        or "none",
    }
