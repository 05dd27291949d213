"""What happened, as data with its sums. Each reader words these its own way.

`who`, `by` and `against` are handles.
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

Terms = tuple[tuple[Text, int], ...]
"""The named parts of a sum, such as `(("Advantage", 10), ("Prone", -20))`."""


def sum_of(terms: Iterable[tuple[str, int]]) -> int:
    total = 0
    for _, points in terms:
        total += points
    return total


class BaseEvent(Value):
    """What every event has, all set as it is emitted.

    Those of one `exchange` in a step belong together. `source` is the key of the Condition or
    ability that acted, and is empty for the step's own action. The `audience` is the GM alone if
    anyone in it was secret, or still to come, at the time.
    """

    exchange: int = field(default=0, kw_only=True)
    source: Text = field(default="", kw_only=True)
    audience: Literal["table", "gm"] = field(default="table", kw_only=True)


class Flow(BaseEvent):
    what: Literal["fight began", "round began", "dice due", "round ended", "fight ended"]
    round: int
    kind: Literal["flow"] = "flow"


class Turn(BaseEvent):
    who: Text
    skipped_for: Text = ""
    kind: Literal["turn"] = "turn"


class StatusChanged(BaseEvent):
    who: Text
    status: Literal["joined", "in", "dead", "out", "removed", "revealed"]
    cause: Text = ""
    kind: Literal["status"] = "status"


class Tested(BaseEvent):
    """`roll` is None for a called-out SL. `die` and `nth` say which of its own dice it used."""

    who: Text
    skill: Text
    success: bool
    sl: int
    outcome: Text
    base: int | None = None
    modifiers: Terms = ()
    roll: int | None = None
    sl_modifiers: Terms = ()
    die: Text = "roll"
    nth: int = 0
    rerolled: bool = False
    kind: Literal["test"] = "test"

    @property
    def target(self) -> int | None:
        return None if self.base is None else self.base + sum_of(self.modifiers)


class Opposed(BaseEvent):
    """`winner` is empty on a draw. `net_sl` is None in a game that does not count it."""

    who: Text
    against: Text
    winner: Text = ""
    net_sl: int | None = None
    kind: Literal["opposed"] = "opposed"


class Attacked(BaseEvent):
    who: Text
    against: Text
    weapon: Text
    hits: int = 0
    location: Location | None = None
    kind: Literal["attack"] = "attack"


class Harmed(BaseEvent):
    """`terms` add up to `amount`, but for a minimum. `damage` is before any reduction."""

    who: Text
    amount: int
    before: int | None = None
    after: int | None = None
    cause: Text = ""
    by: Text = ""
    location: Location | None = None
    damage: int | None = None
    terms: Terms = ()
    kind: Literal["harm"] = "harm"


class Healed(BaseEvent):
    who: Text
    amount: int
    after: int | None = None
    cause: Text = ""
    kind: Literal["heal"] = "heal"


class ConditionChanged(BaseEvent):
    who: Text
    condition: Text
    before: int
    after: int
    cause: Text = ""
    kind: Literal["condition"] = "condition"


class Counted(BaseEvent):
    """A change to Advantage, Fortune or the like. `who` is empty for a side's pool."""

    who: Text
    counter: Text
    before: int
    after: int
    cause: Text = ""
    kind: Literal["count"] = "count"


class CriticalWound(BaseEvent):
    who: Text
    location: Location
    by: Text = ""
    roll: int | None = None
    modifier: int = 0
    result: Text = ""
    text: Text = ""
    past_armour: bool = False
    # Where its `roll` is a total, and no die.
    table: Text = ""
    kind: Literal["critical"] = "critical"


class Fumbled(BaseEvent):
    who: Text
    roll: int | None = None
    result: Text = ""
    text: Text = ""
    kind: Literal["fumble"] = "fumble"


class Invoked(BaseEvent):
    """A spell, prayer or power. `picks` are its overcasts, and `spent` what they went on.

    `why` is what decided it, if the SL did not.
    """

    who: Text
    spell: Text
    art: Art
    works: bool
    cn: int | None = None
    picks: int = 0
    targets: tuple[Text, ...] = ()
    spent: Terms = ()
    why: Text = ""
    kind: Literal["invoked"] = "invoked"


class Mishap(BaseEvent):
    """A roll on one of the GM's tables, such as that of Minor Miscasts."""

    who: Text
    table: Text
    roll: int | None = None
    modifier: int = 0
    result: Text = ""
    text: Text = ""
    kind: Literal["mishap"] = "mishap"


class Rolled(BaseEvent):
    what: Text
    faces: tuple[int, ...]
    total: int
    who: Text = ""
    kind: Literal["roll"] = "roll"


class Engaged(BaseEvent):
    """When it is `over` and names no `others`, it is over with everyone."""

    who: Text
    others: tuple[Text, ...] = ()
    over: bool = False
    kind: Literal["engaged"] = "engaged"


class EffectChanged(BaseEvent):
    who: Text
    effect: Effect
    over: bool = False
    kind: Literal["effect"] = "effect"


class FearChanged(BaseEvent):
    who: Text
    fear: Fear
    now: Literal["felt", "mastered", "groundless"] = "felt"
    kind: Literal["fear"] = "fear"


class ArmourDamaged(BaseEvent):
    who: Text
    location: Location
    before: int
    deflecting: bool = False
    kind: Literal["armour"] = "armour"


class Did(BaseEvent):
    """One of the rule set's `deeds`, such as aiming, with the number or the thing that it names."""

    who: Text
    deed: Text
    amount: int | None = None
    thing: Text = ""
    kind: Literal["deed"] = "deed"


class Overruled(BaseEvent):
    """The GM's word. `text` is what was set or unset, a die, a title, or a handle in the order."""

    who: Text
    what: Literal["set", "unset", "initiative", "before", "after", "rules", "option", "define"]
    text: Text
    kind: Literal["overruled"] = "overruled"


class Advice(BaseEvent):
    """A word to the GM that changes nothing. The text follows the name of `who`, if any.

    `offer` is the line that would carry out what it calls for.
    """

    who: Text
    text: Text
    warning: bool = False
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
    """A PC who is hurt knows it, whoever dealt the blow: so `by` does not count."""
    fields = vars(event)
    who, against = everyone.get(fields.get("who", "")), everyone.get(fields.get("against", ""))
    return bool((who and who.unseen) or (against and against.unseen))
