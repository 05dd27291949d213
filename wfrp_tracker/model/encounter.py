"""The state of one encounter, and of everyone in it."""

from collections.abc import Iterable
from dataclasses import field
from functools import lru_cache
from typing import Annotated, Literal

from pydantic import Field

from wfrp_tracker.model.profile import Location, Profile, Side
from wfrp_tracker.model.refusal import MAX_PLACE
from wfrp_tracker.model.spell import Art, Changes
from wfrp_tracker.model.text import Text, squash, stem_and_number
from wfrp_tracker.model.value import Value

Phase = Literal["setup", "turn", "round_end", "over"]
# In the fight, dead, or out of it alive: fled, say, or still to arrive.
Status = Literal["in", "dead", "out"]
# How the players see an effect: by its name (the empty string), only as “a spell”, or not at all.
Disclosure = Literal["", "unnamed", "never"]
# A weapon that was only dropped is back in hand after the fight.
HowLost = Literal["dropped", "destroyed"]
Count = Annotated[int, Field(ge=0)]
# A point on the line on which a fight may be laid out, in yards or metres.
Place = Annotated[int, Field(ge=-MAX_PLACE, le=MAX_PLACE)]
# How a die fell: its number, a called-out SL such as `-0`, `?` (roll it for me) or `skip`.
Face = int | Annotated[str, Field(pattern=r"^([+-][0-9]{1,4}|\?|skip)$")]
# The rule set of a new encounter, and of a save that names none.
DEFAULT_RULES = "starter"


class Magic(Value):
    """The spell, prayer or power that an effect comes from."""

    # The caster's handle. Empty if it was cast in another encounter.
    by: Text = ""
    art: Art = "spell"
    # Its Casting Number, which dispelling must reach.
    cn: int = 0
    # Whether the caster can keep it going: a spell is extended, a psychic power sustained.
    extendable: bool = False


class Critical(Value):
    """The Critical Wound behind an injury."""

    location: Location | None = None
    # The Wounds that it cost, and the Conditions that it gave.
    wounds: int = 0
    conditions: tuple[Text, ...] = ()
    amputation: bool = False


class UnresolvedRoll(Value):
    """A roll on a table that the GM has not imported, and so must look up in the book."""

    # The table's name, such as `head`.
    table: Text
    roll: int
    # Where it struck. Only a Critical Wound has one.
    location: Location | None = None


class Effect(Value):
    """Something that stays on a combatant for a time: a spell, an injury or a reminder.

    With no `rounds`, `until`, `days` or `lasts`, it ends with the fight, unless it is an injury.
    """

    # Its name, or the reminder's words.
    text: Text
    # How many more ends of a round it lasts for.
    rounds: int = 0
    # The handle of the combatant whose next turn ends it.
    until: Text = ""
    # How many more days it lasts for.
    days: int = 0
    # What it does to their numbers. With none, it is only a reminder.
    changes: Changes = ()
    injury: bool = False
    # A duration that is shown but not counted down, such as `4 hours`.
    lasts: Text = ""
    # A Condition that it keeps on them, and that goes when it does.
    holds: Text = ""
    # What an injury needs. Until it has had that, one Wound cannot be healed.
    awaits: Literal["", "treatment", "surgery"] = ""
    magic: Magic | None = None
    critical: Critical | None = None
    # How the players see one from an earlier fight, whose caster is not here to go by.
    shown: Disclosure = ""

    @property
    def outlives_the_fight(self) -> bool:
        return bool(self.days or self.lasts or (self.injury and not self.rounds))

    def is_sustained_by(self, psyker: str) -> bool:
        """Whether it is a psychic power that the psyker of that handle keeps up."""
        magic = self.magic
        return bool(magic and magic.extendable and (magic.art, magic.by) == ("power", psyker))


class Fear(Value):
    """A Fear that a combatant has yet to master."""

    rating: int
    # The handle of whoever causes it, if anyone does.
    source: Text = ""
    # The SL gathered against it so far. It is mastered when they reach the rating.
    sl: int = 0

    def described(self, encounter: "Encounter") -> str:
        """The Fear in words, such as `Fear 2 of Troll (1/2)`."""
        source = f" of {encounter.name_of(self.source)}" if self.source else ""
        return f"Fear {self.rating}{source} ({self.sl}/{self.rating})"


class PartyStamp(Value):
    """Identifies one saved state of one member of a party."""

    # The member's name in the party's file.
    name: Text
    # Which save of the party last changed them.
    revision: int = 0
    # A checksum of their state, which shows up an edit of the file by hand.
    digest: int = 0


class Combatant(Value):
    """Someone in an encounter: their stat block, and all that has happened to them."""

    # A short id, such as `g1`, that never changes. Everything else refers to them by it.
    handle: Text
    name: Text
    # Their stat block. Harm never edits it, but is counted in the fields below.
    profile: Profile
    # How many joined before them. It breaks ties in the order.
    serial: int = 0
    status: Status = "in"
    # Whether the GM keeps them from the players.
    secret: bool = False
    # The name that the players see, if not the real one.
    alias: Text = ""
    # Wounds lost. Unlike Wounds left, these can be counted when full Wounds are unknown.
    lost: Count = 0
    critical_wounds: Count = 0
    advantage: Count = 0
    # The stacks of each Condition.
    conditions: dict[Text, Count] = field(default_factory=dict)
    # What is left of Fate, Fortune and the like.
    points: dict[Text, int] = field(default_factory=dict)
    effects: tuple[Effect, ...] = ()
    # Their rolls on tables that the GM has yet to look up, and so to give a name.
    unnamed: tuple[UnresolvedRoll, ...] = ()
    # The name of the saved party that they came from.
    party: Text = ""
    # Which of their saved states they came as.
    stamp: PartyStamp | None = None
    # The round in which they are due, or 0. Until then they are out, and unseen by the players.
    arrives: Count = 0
    # The GM's own tallies, by lower-case name.
    counters: dict[Text, Count] = field(default_factory=dict)
    # The AP that damage has taken off each location.
    armour_lost: dict[Location, Count] = field(default_factory=dict)
    # The points of damage to each weapon, by its name.
    weapon_damage: dict[Text, Count] = field(default_factory=dict)
    weapons_lost: dict[Text, HowLost] = field(default_factory=dict)
    # The names of the weapons in hand.
    wielding: tuple[Text, ...] = ()
    # Whether the GM has said what each hand holds. Until then a shield counts as held too.
    hands_known: bool = False
    fears: tuple[Fear, ...] = ()
    # The handle of whoever has them held, in a grapple or a net.
    held_by: Text = ""
    # The handles of those in a grapple with them. Each of a pair lists the other.
    grapples: tuple[Text, ...] = ()
    # The handles of what they ride, and of who rides them.
    mount: Text = ""
    rider: Text = ""
    # Whether a PC has ever ridden this mount, which makes it one of the party.
    ridden_by_a_pc: bool = False
    # By each opponent's handle, the last round in which the two fought.
    engaged: dict[Text, int] = field(default_factory=dict)
    # The handle of whoever they last attacked.
    last_target: Text = ""
    # The rule set's own counters, such as rounds spent at 0 Wounds.
    marks: dict[Text, int] = field(default_factory=dict)
    # The initiative that the GM has set for them. With None, the rule set works it out.
    initiative: int | None = None
    # The die that they rolled for their place, under rules that roll one.
    initiative_die: Face | None = None
    # Whether the GM has moved them in the order by hand.
    placed: bool = False
    # The round in which they joined a fight that was under way, or 0.
    arrived: int = 0
    # The last round in which they began a turn.
    began: int = 0
    # The last round in which they were done with their turn.
    acted: int = 0
    # The round in which they go first whatever the order, having spent Fortune on it.
    first_in: int = 0
    # Where it stands, in a fight that is laid out on a line.
    place: Place | None = None

    @property
    def side(self) -> Side:
        return self.profile.side

    @property
    def unseen(self) -> bool:
        """Whether they are kept from the players, being secret or still to arrive."""
        return self.secret or bool(self.arrives)

    @property
    def wounds(self) -> int | None:
        """Wounds left. Below 0 only in a game where damage adds up past them."""
        full = self.profile.max_wounds
        return None if full is None else full - self.lost

    @property
    def belongs_to_the_party(self) -> bool:
        """Whether they are a PC, or a friend who came with the party or has carried a PC."""
        came_along = self.party or self.ridden_by_a_pc
        return self.side == "pc" or bool(came_along and self.side != "foe")

    @property
    def weapons_destroyed(self) -> dict[str, HowLost]:
        """The weapons that are still lost once the fight is over."""
        return {name: how for name, how in self.weapons_lost.items() if how != "dropped"}

    @property
    def injuries(self) -> list[Effect]:
        return [each for each in self.effects if each.injury]

    @property
    def still_to_look_up(self) -> tuple[UnresolvedRoll, ...]:
        """The rolls to remind the GM of. The dead keep theirs unseen, as Fate may revive them."""
        return () if self.status == "dead" else self.unnamed

    @property
    def unnamed_criticals(self) -> list[UnresolvedRoll]:
        """The Critical Wounds whose rolls have not been looked up."""
        return [each for each in self.unnamed if each.location]

    def with_effects(self, effects: Iterable[Effect]) -> "Combatant":
        """A copy with just these effects. A Critical Wound stops counting when its injury goes."""
        effects = tuple(effects)
        healed = [each for each in self.effects if each.critical and each not in effects]
        return self.but(effects=effects, critical_wounds=max(0, self.critical_wounds - len(healed)))

    def with_critical_wounds(self, count: int) -> "Combatant":
        """A copy with that many Critical Wounds.

        If that is fewer, those not yet looked up go first, and then the latest injuries.
        """
        injuries = [each for each in self.effects if each.critical]
        room_for_rolls = max(0, count - len(injuries))
        # Two rolls can be equal, so they are told apart by identity.
        dropped = {id(roll) for roll in self.unnamed_criticals[room_for_rolls:]}
        return self.but(
            critical_wounds=count,
            effects=tuple(each for each in self.effects if each not in injuries[count:]),
            unnamed=tuple(roll for roll in self.unnamed if id(roll) not in dropped),
        )

    def is_enemy_of(self, other: "Combatant") -> bool:
        return (self.profile.side == "foe") != (other.profile.side == "foe")


def kind_of(one: Combatant) -> str:
    """The name that a combatant shares with its copies: `Goblin`, for Goblin 3."""
    return stem_and_number(one.name)[0]


class Encounter(Value):
    """The whole state of one fight at one moment."""

    # The name of its rule set.
    rules: Text = DEFAULT_RULES
    # The optional rules that the GM has set. The rest follow the rule set.
    options: dict[Text, Text] = field(default_factory=dict)
    phase: Phase = "setup"
    round: int = 0
    # The handle of the combatant whose turn it is.
    active: Text | None = None
    # Everyone's handle, in initiative order.
    order: tuple[Text, ...] = ()
    # The handles of those who have put off their turn.
    waiting: tuple[Text, ...] = ()
    # Each side's Advantage, under Group Advantage.
    pools: dict[Text, Count] = field(default_factory=dict)
    # The dice typed so far on the round's-end sheet, by their row.
    answers: dict[Text, Face] = field(default_factory=dict)
    # The GM's own abilities, by name, as the library had them when they were first needed here.
    defined: dict[Text, Changes] = field(default_factory=dict)
    # By handle.
    combatants: dict[Text, Combatant] = field(default_factory=dict)
    # Those taken out, kept so that the log can name them and their handles are not used again.
    removed: dict[Text, Combatant] = field(default_factory=dict)
    # The places that the GM has named, such as a bridge.
    spots: dict[Text, Place] = field(default_factory=dict)

    @property
    def in_order(self) -> list[Combatant]:
        return [self.combatants[handle] for handle in self.order]

    @property
    def living_pcs(self) -> list[Combatant]:
        return [each for each in self.in_order if each.side == "pc" and each.status != "dead"]

    @property
    def party(self) -> list[Combatant]:
        """The living PCs and their mounts, ridden or not.

        Each rider's `mount` is a name, as in a saved party, and not a handle.
        """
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
        """The combatant of that handle, even one who has been removed."""
        return self.combatants.get(handle) or self.removed.get(handle)

    def word_for(self, handle: str) -> str:
        """The word that names a combatant in a line: the handle, after `@` if it is also a name."""
        return f"@{handle}" if self.namesakes_of(handle) else handle

    def namesakes_of(self, word: str) -> list[Combatant]:
        """The combatants who are called that word, numbered or not, but have another handle."""
        everyone = self.combatants.values()
        if word not in _keys_of_all(tuple([each.name for each in everyone])):
            return []
        return [each for each in everyone if word in _keys_of(each.name) and each.handle != word]

    def name_of(self, handle: str) -> str:
        found = self.anyone(handle)
        return found.name if found else "someone"


@lru_cache(maxsize=8192)
def _keys_of(name: str) -> tuple[str, str]:
    """The squashed words that a name answers to: `Mook 3` to `mook3` and `mook`."""
    return squash(name), squash(stem_and_number(name)[0])


@lru_cache(maxsize=16)
def _keys_of_all(names: tuple[str, ...]) -> frozenset[str]:
    return frozenset(key for name in names for key in _keys_of(name))
