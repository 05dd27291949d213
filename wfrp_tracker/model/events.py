"""What happened, as data with its sums. The log, the players' view and the JSON each word these.

`who`, `by` and `against` are handles. `cause` is what the log gives as the reason. `kind` tells the
classes apart in a save.
"""

from collections.abc import Iterable, Mapping
from dataclasses import field
from typing import Annotated, Literal

from pydantic import Field

from wfrp_tracker.model.encounter import Combatant, Effect, Fear
from wfrp_tracker.model.profile import Location
from wfrp_tracker.model.spell import Art
from wfrp_tracker.model.text import Text
from wfrp_tracker.model.value import Value

# The `source` of a remark on what a player sent from their phone.
PHONE = "phone"
# The named parts of a sum, such as `(("Advantage", 10), ("Prone", -20))`.
Terms = tuple[tuple[Text, int], ...]


def sum_of(terms: Iterable[tuple[str, int]]) -> int:
    total = 0
    for _, points in terms:
        total += points
    return total


class BaseEvent(Value):
    """The fields that every event has. The scene sets them as it emits the event."""

    # The events of a step that share this number belong together, as those of one attack do.
    exchange: int = field(default=0, kw_only=True)
    # The key of the Condition or ability that acted. Empty for the step's own action.
    source: Text = field(default="", kw_only=True)
    # Who may see it: only the GM, if anyone in it was unseen by the players at the time.
    audience: Literal["table", "gm"] = field(default="table", kw_only=True)


class Flow(BaseEvent):
    """The fight or a round began or ended, or a round's end is waiting for dice."""

    what: Literal["fight began", "round began", "dice due", "round ended", "fight ended"]
    round: int
    kind: Literal["flow"] = "flow"


class Turn(BaseEvent):
    """A combatant's turn came."""

    who: Text
    # Why they lost the turn, if they did.
    skipped_for: Text = ""
    kind: Literal["turn"] = "turn"


class StatusChanged(BaseEvent):
    """A combatant joined, left, came back, died, or was revealed to the players."""

    who: Text
    status: Literal["joined", "in", "dead", "out", "removed", "revealed"]
    cause: Text = ""
    kind: Literal["status"] = "status"


class Tested(BaseEvent):
    """A combatant took a Test."""

    who: Text
    skill: Text
    success: bool
    sl: int
    # The result in the game's own words.
    outcome: Text
    # The skill or characteristic, before the `modifiers`. None if it is not known.
    base: int | None = None
    modifiers: Terms = ()
    # The d100. None if the player only called out their SL.
    roll: int | None = None
    # The bonuses and penalties that `sl` includes.
    sl_modifiers: Terms = ()
    # The name of the die that it used, by which a reroll finds it.
    die: Text = "roll"
    # Which of this combatant's dice of that name in the step it was, counting from 0.
    nth: int = 0
    rerolled: bool = False
    kind: Literal["test"] = "test"

    @property
    def target(self) -> int | None:
        """The number to roll at or under, if it is known."""
        return None if self.base is None else self.base + sum_of(self.modifiers)


class Opposed(BaseEvent):
    """An Opposed Test was decided."""

    who: Text
    against: Text
    # The winner's handle. Empty on a draw.
    winner: Text = ""
    # The SL that they won by. None in a game that does not count it.
    net_sl: int | None = None
    kind: Literal["opposed"] = "opposed"


class Attacked(BaseEvent):
    """An attack hit or missed."""

    who: Text
    against: Text
    weapon: Text
    # How many times it hit: 0 is a miss.
    hits: int = 0
    location: Location | None = None
    kind: Literal["attack"] = "attack"


class Harmed(BaseEvent):
    """A combatant lost Wounds."""

    who: Text
    amount: int
    # Wounds left, before and after. None if their full Wounds are unknown.
    before: int | None = None
    after: int | None = None
    cause: Text = ""
    by: Text = ""
    location: Location | None = None
    # The Damage before Toughness and armour reduced it.
    damage: int | None = None
    # The sum that gave `amount`, unless a minimum raised it.
    terms: Terms = ()
    kind: Literal["harm"] = "harm"


class Healed(BaseEvent):
    """A combatant regained Wounds."""

    who: Text
    amount: int
    # Wounds left. None if their full Wounds are unknown.
    after: int | None = None
    cause: Text = ""
    kind: Literal["heal"] = "heal"


class ConditionChanged(BaseEvent):
    """A combatant gained or lost stacks of a Condition."""

    who: Text
    condition: Text
    before: int
    after: int
    cause: Text = ""
    kind: Literal["condition"] = "condition"


class Counted(BaseEvent):
    """A count went up or down: Advantage, Fortune or the like."""

    # Empty for a side's pool.
    who: Text
    counter: Text
    before: int
    after: int
    cause: Text = ""
    kind: Literal["count"] = "count"


class CriticalWound(BaseEvent):
    """A combatant suffered a Critical Wound."""

    who: Text
    location: Location
    by: Text = ""
    roll: int | None = None
    modifier: int = 0
    # The name of the table's row, and its words. Empty if the GM has not imported the table.
    result: Text = ""
    text: Text = ""
    # Whether the blow ignored armour, so that armour cannot deflect it.
    past_armour: bool = False
    # The table's name, in a game where `roll` is a total of Critical Damage and not a die.
    table: Text = ""
    kind: Literal["critical"] = "critical"


class Fumbled(BaseEvent):
    """A combatant fumbled."""

    who: Text
    roll: int | None = None
    # The name of the table's row, and its words. Empty if the GM has not imported the table.
    result: Text = ""
    text: Text = ""
    kind: Literal["fumble"] = "fumble"


class Invoked(BaseEvent):
    """A combatant tried a spell, a prayer or a psychic power."""

    who: Text
    spell: Text
    art: Art
    works: bool
    # The Casting Number, or a power's threshold.
    cn: int | None = None
    # How many overcasts it earned.
    picks: int = 0
    targets: tuple[Text, ...] = ()
    # What the overcasts went on.
    spent: Terms = ()
    # What decided whether it works, if the SL did not.
    why: Text = ""
    kind: Literal["invoked"] = "invoked"


class Mishap(BaseEvent):
    """A combatant rolled on one of the GM's tables, such as that of Minor Miscasts."""

    who: Text
    table: Text
    roll: int | None = None
    modifier: int = 0
    # The name of the table's row, and its words. Empty if the GM has not imported the table.
    result: Text = ""
    text: Text = ""
    kind: Literal["mishap"] = "mishap"


class Rolled(BaseEvent):
    """Dice were rolled outside any Test."""

    # What they were for, or their formula.
    what: Text
    faces: tuple[int, ...]
    total: int
    who: Text = ""
    kind: Literal["roll"] = "roll"


class Engaged(BaseEvent):
    """A combatant became Engaged with others, or stopped being so."""

    who: Text
    others: tuple[Text, ...] = ()
    # Whether it has ended. With no `others`, it has ended with everyone.
    over: bool = False
    kind: Literal["engaged"] = "engaged"


class Moved(BaseEvent):
    """A combatant has gone from one place to another."""

    who: Text
    # None if they had no place.
    before: int | None
    after: int
    # The verb for it, such as `charges`.
    how: Text = "moves"
    kind: Literal["moved"] = "moved"


class EffectChanged(BaseEvent):
    """An effect began, changed or ended."""

    who: Text
    effect: Effect
    # Whether it has ended.
    over: bool = False
    kind: Literal["effect"] = "effect"


class FearChanged(BaseEvent):
    """A combatant felt a Fear, mastered it, or no longer has cause for it."""

    who: Text
    fear: Fear
    now: Literal["felt", "mastered", "groundless"] = "felt"
    kind: Literal["fear"] = "fear"


class ArmourDamaged(BaseEvent):
    """A combatant's armour was damaged at one location."""

    who: Text
    location: Location
    # The AP that it had there.
    before: int
    # Whether it was given up to deflect a Critical Wound.
    deflecting: bool = False
    kind: Literal["armour"] = "armour"


class Did(BaseEvent):
    """A combatant did something that has no event of its own, such as aiming."""

    who: Text
    # A key of the rule set's `deeds`, which have the wording.
    deed: Text
    # The number, and the thing, that the wording mentions.
    amount: int | None = None
    thing: Text = ""
    kind: Literal["deed"] = "deed"


class Overruled(BaseEvent):
    """The GM set something by hand: a field, a place in the order, or a rule."""

    who: Text
    what: Literal["set", "unset", "initiative", "before", "after", "rules", "option", "define"]
    # What was set or unset. For `before` and `after`, the other combatant's handle.
    text: Text
    kind: Literal["overruled"] = "overruled"


class Advice(BaseEvent):
    """A word to the GM that changes nothing."""

    who: Text
    # It follows the name of `who`, if there is one.
    text: Text
    warning: bool = False
    # A line that would carry out what it calls for.
    offer: Text = ""
    kind: Literal["advice"] = "advice"

    @property
    def offered_verb(self) -> str:
        """The verb of the offer, which the rules always write first and in full."""
        return self.offer.partition(" ")[0]


class Remark(BaseEvent):
    """The GM's own note. In a format 1 save, also whatever had no kind of its own."""

    who: Text
    text: Text
    kind: Literal["remark"] = "remark"


Event = Annotated[
    Flow
    | Turn
    | StatusChanged
    | Tested
    | Opposed
    | Attacked
    | Harmed
    | Healed
    | ConditionChanged
    | Counted
    | CriticalWound
    | Fumbled
    | Invoked
    | Mishap
    | Rolled
    | Engaged
    | Moved
    | EffectChanged
    | FearChanged
    | ArmourDamaged
    | Did
    | Overruled
    | Advice
    | Remark,
    Field(discriminator="kind"),
]


def is_secret(event: Event, everyone: Mapping[str, Combatant]) -> bool:
    """Whether an event is about someone whom the players cannot see.

    A PC who is hurt knows it, whoever dealt the blow: so `by` does not count.
    """
    who = everyone.get(getattr(event, "who", ""))
    against = everyone.get(getattr(event, "against", ""))
    return bool((who and who.unseen) or (against and against.unseen))
