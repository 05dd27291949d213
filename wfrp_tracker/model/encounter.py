"""The state of one encounter, and of everyone in it."""

from collections.abc import Iterable
from dataclasses import field
from functools import lru_cache
from typing import Annotated, Literal

from pydantic import Field

from wfrp_tracker.model.profile import Location, Profile, Side
from wfrp_tracker.model.spell import Art, Changes
from wfrp_tracker.model.text import Text, squash, stem_and_number
from wfrp_tracker.model.value import Value

Phase = Literal["setup", "turn", "round_end", "over"]
Status = Literal["in", "dead", "out"]
Disclosure = Literal["", "unnamed", "never"]
HowLost = Literal["dropped", "destroyed"]
Count = Annotated[int, Field(ge=0)]
Face = int | Annotated[str, Field(pattern=r"^([+-][0-9]{1,4}|\?|skip)$")]
"""A die as it fell, a called-out SL such as `-0`, `?` (roll it for me) or `skip`."""
# The rule set of a new encounter, and of a save that names none.
DEFAULT_RULES = "starter"


class Magic(Value):
    """What keeps an effect up: `by` is its caster's handle, while they are in this encounter."""

    by: Text = ""
    art: Art = "spell"
    cn: int = 0
    extendable: bool = False


class Critical(Value):
    """The Critical Wound that an injury is."""

    location: Location | None = None
    wounds: int = 0
    conditions: tuple[Text, ...] = ()
    amputation: bool = False


class UnresolvedRoll(Value):
    """A roll on a table that the GM has not imported. Only a Critical has a `location`."""

    table: Text
    roll: int
    location: Location | None = None


class Effect(Value):
    """With no `changes` it is only a reminder.

    It lasts for `rounds` more round ends, until the next turn of the handle in `until`, or for
    `days`, which outlive the fight. With none of those, it lasts until the fight ends, unless it
    is an `injury`. What it `lasts` otherwise, such as `4 hours`, is only shown. The Condition that
    it `holds` goes with it. One that `awaits` a Heal Test or surgery blocks a Wound until then.
    """

    text: Text
    rounds: int = 0
    until: Text = ""
    days: int = 0
    changes: Changes = ()
    injury: bool = False
    lasts: Text = ""
    holds: Text = ""
    awaits: Literal["", "treatment", "surgery"] = ""
    magic: Magic | None = None
    critical: Critical | None = None
    # For one from an earlier fight: the players see it with no name, as “a spell”, or not at all.
    shown: Disclosure = ""

    @property
    def outlives_the_fight(self) -> bool:
        return bool(self.days or self.lasts or (self.injury and not self.rounds))

    def is_sustained_by(self, psyker: str) -> bool:
        magic = self.magic
        return bool(magic and magic.extendable and (magic.art, magic.by) == ("power", psyker))


class Fear(Value):
    rating: int
    source: Text = ""
    sl: int = 0

    def described(self, encounter: "Encounter") -> str:
        source = f" of {encounter.name_of(self.source)}" if self.source else ""
        return f"Fear {self.rating}{source} ({self.sl}/{self.rating})"


class PartyStamp(Value):
    """Which saved state of a member of the party this is. The `digest` tells an edited file."""

    name: Text
    revision: int = 0
    digest: int = 0


class Combatant(Value):
    """Everything else refers to a combatant by its handle, which never changes."""

    handle: Text
    name: Text
    profile: Profile
    serial: int = 0
    status: Status = "in"
    secret: bool = False
    alias: Text = ""
    # Counting what is lost, not what is left, also serves when full Wounds are unknown.
    lost: Count = 0
    critical_wounds: Count = 0
    advantage: Count = 0
    conditions: dict[Text, Count] = field(default_factory=dict)
    points: dict[Text, int] = field(default_factory=dict)
    effects: tuple[Effect, ...] = ()
    unnamed: tuple[UnresolvedRoll, ...] = ()
    # The saved party that it came from, and as which of its saved states.
    party: Text = ""
    stamp: PartyStamp | None = None
    # The round in which it is due. Until then it is out and unseen, whether or not it is secret.
    arrives: Count = 0
    # The GM's own tallies, by lower-case name.
    counters: dict[Text, Count] = field(default_factory=dict)
    # A fight never edits the profile.
    armour_lost: dict[Location, Count] = field(default_factory=dict)
    weapon_damage: dict[Text, Count] = field(default_factory=dict)
    weapons_lost: dict[Text, HowLost] = field(default_factory=dict)
    # Weapons by name. Until the GM has said what each hand holds, a shield counts as held too.
    wielding: tuple[Text, ...] = ()
    hands_known: bool = False
    fears: tuple[Fear, ...] = ()
    held_by: Text = ""
    # Both ends of a grapple know of it, as do a rider and its mount.
    grapples: tuple[Text, ...] = ()
    mount: Text = ""
    rider: Text = ""
    ridden_by_a_pc: bool = False
    # Each opponent, with the last round in which the two fought.
    engaged: dict[Text, int] = field(default_factory=dict)
    last_target: Text = ""
    # The rule set's own counters, such as rounds spent at 0 Wounds.
    marks: dict[Text, int] = field(default_factory=dict)
    initiative: int | None = None
    initiative_die: Face | None = None
    placed: bool = False
    # The last round in which it joined late, began a turn, and was done with its turn.
    arrived: int = 0
    began: int = 0
    acted: int = 0
    # The round in which it goes first, whatever the order.
    first_in: int = 0

    @property
    def side(self) -> Side:
        return self.profile.side

    @property
    def unseen(self) -> bool:
        """Whether it is kept from the players: it is secret, or still to come."""
        return self.secret or bool(self.arrives)

    @property
    def wounds(self) -> int | None:
        """Wounds left. Below 0 only in a game where damage adds up past them."""
        full = self.profile.max_wounds
        return None if full is None else full - self.lost

    @property
    def belongs_to_the_party(self) -> bool:
        came_along = self.party or self.ridden_by_a_pc
        return self.side == "pc" or bool(came_along and self.side != "foe")

    @property
    def weapons_destroyed(self) -> dict[str, HowLost]:
        """What is still lost once the fight is over."""
        return {name: how for name, how in self.weapons_lost.items() if how != "dropped"}

    @property
    def injuries(self) -> list[Effect]:
        return [each for each in self.effects if each.injury]

    @property
    def still_to_look_up(self) -> tuple[UnresolvedRoll, ...]:
        """The dead keep theirs out of sight, as Fate may bring them back."""
        return () if self.status == "dead" else self.unnamed

    @property
    def unnamed_criticals(self) -> list[UnresolvedRoll]:
        return [each for each in self.unnamed if each.location]

    def with_effects(self, effects: Iterable[Effect]) -> "Combatant":
        """A Critical Wound stops counting when its injury goes."""
        effects = tuple(effects)
        healed = sum(bool(each.critical) and each not in effects for each in self.effects)
        return self.but(effects=effects, critical_wounds=max(0, self.critical_wounds - healed))

    def with_critical_wounds(self, count: int) -> "Combatant":
        """Of any that go, the unnamed are first, and then the latest injuries."""
        named = [each for each in self.effects if each.critical]
        gone = self.unnamed_criticals[max(0, count - len(named)) :]
        return self.but(
            critical_wounds=count,
            effects=tuple(each for each in self.effects if each not in named[count:]),
            unnamed=tuple(each for each in self.unnamed if not any(each is one for one in gone)),
        )

    def is_enemy_of(self, other: "Combatant") -> bool:
        return (self.profile.side == "foe") != (other.profile.side == "foe")


class Encounter(Value):
    rules: Text = DEFAULT_RULES
    # Only those that the GM has set: the rest follow the rule set.
    options: dict[Text, Text] = field(default_factory=dict)
    phase: Phase = "setup"
    round: int = 0
    active: Text | None = None
    order: tuple[Text, ...] = ()
    waiting: tuple[Text, ...] = ()
    pools: dict[Text, Count] = field(default_factory=dict)
    answers: dict[Text, Face] = field(default_factory=dict)
    # The GM's own abilities, by name, as the library had them when they were first needed here.
    defined: dict[Text, Changes] = field(default_factory=dict)
    combatants: dict[Text, Combatant] = field(default_factory=dict)
    # Kept so that the log can name them, and their handles and numbers are not used again.
    removed: dict[Text, Combatant] = field(default_factory=dict)

    @property
    def in_order(self) -> list[Combatant]:
        return [self.combatants[handle] for handle in self.order]

    @property
    def living_pcs(self) -> list[Combatant]:
        return [each for each in self.in_order if each.side == "pc" and each.status != "dead"]

    @property
    def party(self) -> list[Combatant]:
        """The living PCs and their mounts, ridden or not. A rider's `mount` is a name here."""
        pcs = self.living_pcs
        ridden = {each.mount for each in pcs}
        mounts = [
            each
            for each in self.in_order
            if each.side != "pc" and (each.handle in ridden or each.belongs_to_the_party)
            if each.status != "dead"
        ]
        riders = [each.but(mount=each.mount and self.name_of(each.mount)) for each in pcs]
        return riders + mounts if pcs else []

    @property
    def under_way(self) -> bool:
        return self.phase in ("turn", "round_end")

    def anyone(self, handle: str) -> Combatant | None:
        """Whoever has or had this handle."""
        return self.combatants.get(handle) or self.removed.get(handle)

    def word_for(self, handle: str) -> str:
        """What names it in a line: its handle, marked with `@` if that is also another's name."""
        return f"@{handle}" if self.namesakes_of(handle) else handle

    def namesakes_of(self, word: str) -> list[Combatant]:
        """Those who are called this word, with or without their number, and have another handle."""
        everyone = self.combatants.values()
        if word not in _keys_of_all(tuple([each.name for each in everyone])):
            return []
        return [each for each in everyone if word in _keys_of(each.name) and each.handle != word]

    def name_of(self, handle: str) -> str:
        found = self.anyone(handle)
        return found.name if found else "someone"


@lru_cache(maxsize=8192)
def _keys_of(name: str) -> tuple[str, str]:
    return squash(name), squash(stem_and_number(name)[0])


@lru_cache(maxsize=16)
def _keys_of_all(names: tuple[str, ...]) -> frozenset[str]:
    return frozenset(key for name in names for key in _keys_of(name))
