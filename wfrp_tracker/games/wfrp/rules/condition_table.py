"""The Conditions of each edition. The words that explain them are made from these figures."""

from collections.abc import Iterator
from typing import NamedTuple

from wfrp_tracker.engine.rulebook import (
    ENTANGLED,
    PRONE,
    STUNNED,
    SURPRISED,
    UNCONSCIOUS,
    Condition,
)
from wfrp_tracker.model.refusal import MAX_STACKS
from wfrp_tracker.model.text import Tone, signed

ABLAZE, BLEEDING, BROKEN = "ablaze", "bleeding", "broken"
BLINDED, DEAFENED, FATIGUED, POISONED = "blinded", "deafened", "fatigued", "poisoned"
_COLOURS: dict[str, Tone] = {
    ABLAZE: "orange",
    BLEEDING: "red",
    BLINDED: "silver",
    BROKEN: "violet",
    DEAFENED: "pink",
    ENTANGLED: "green",
    FATIGUED: "sand",
    POISONED: "lime",
    PRONE: "teal",
    STUNNED: "yellow",
    SURPRISED: "cyan",
    UNCONSCIOUS: "blue",
}


class TestsAffected(NamedTuple):
    """The Tests that a Condition hampers."""

    # How help describes them.
    in_words: str
    # Skills, and the keys of characteristics.
    names: tuple[str, ...]
    # Whether it is every Test other than those named.
    all_but: bool = False

    def include(self, name: str) -> bool:
        return name not in self.names if self.all_but else name in self.names


ALL = TestsAffected("all Tests", (), all_but=True)
MOVING = TestsAffected(
    "Tests involving movement",
    ("ws", "ag", "Melee", "Dodge", "Athletics", "Climb", "Ride", "Stealth", "Swim"),
)
SEEING = TestsAffected(
    "Tests that need sight", ("ws", "bs", "ag", "Melee", "Ranged", "Dodge", "Perception")
)
HEARING = TestsAffected("hearing (give it as a modifier)", ())
NOT_FLEEING = TestsAffected(
    "Tests other than Athletics and Stealth", ("Athletics", "Stealth"), all_but=True
)


class ConditionRule(NamedTuple):
    """What one Condition does, and how it ends."""

    # Its abbreviation, in a line and on the screen.
    short: str
    # For help: whatever it does that the other fields do not say.
    effect: str = ""
    # For help and warnings: what it forbids.
    bars: str = ""
    # The penalty for each stack, how many stacks count towards it, and the Tests that suffer it.
    penalty: int = 0
    stacks_counted: int = MAX_STACKS
    hampers: TestsAffected = ALL
    # What it adds to a melee attack on the sufferer, and what more to one from the flank.
    to_be_hit: int = 0
    to_be_flanked: int = 0
    # The skill of the Test that sheds it, if any does.
    recovery_skill: str = ""
    # For help: when that Test is made, or how else it ends.
    how_it_ends: str = ""
    # Whether a stack goes by itself at every second round's end.
    fades: bool = False
    max_stacks: int = MAX_STACKS
    # The Conditions that are gained as its last stack goes.
    leaves: tuple[str, ...] = ()

    def penalty_at(self, stacks: int) -> int:
        return self.penalty * min(stacks, self.stacks_counted)

    def described(self, key: str) -> Condition:
        """The Condition as the engine and the screen know it, with its help."""
        about = " ".join(self._help())
        return Condition(key.title(), self.short, about, self.bars, self.max_stacks, _COLOURS[key])

    def _help(self) -> Iterator[str]:
        if self.bars:
            yield f"{self.bars[0].upper()}{self.bars[1:]}."
        if self.penalty:
            yield self._penalty_in_words()
        if self.to_be_hit:
            yield f"Melee attackers get {signed(self.to_be_hit)}."
        if self.to_be_flanked:
            yield f"Flank attacks get {signed(self.to_be_flanked)} more."
        if self.effect:
            yield self.effect
        if self.recovery_skill:
            yield f"A passed {self.recovery_skill} Test sheds 1 + SL."
        if self.fades:
            yield "One stack goes at every second round's end."
        if self.how_it_ends:
            yield self.how_it_ends
        if self.leaves:
            yield f"The last stack leaves {' and '.join(name.title() for name in self.leaves)}."

    def _penalty_in_words(self) -> str:
        adds_up = self.stacks_counted > 1 and self.max_stacks > 1
        words = f"{signed(self.penalty)}{' a stack' if adds_up else ''} on {self.hampers.in_words}"
        if adds_up and self.stacks_counted < self.max_stacks:
            words += f", {signed(self.penalty_at(self.max_stacks))} at most"
        return f"{words}."


# The bonus to the first melee attack on a Surprised target.
FIRST_STRIKE_ON_SURPRISED = 20

STARTER = {
    ABLAZE: ConditionRule(
        "ab",
        "Each round's end: d10 Wounds, +1 for each further stack, less TB and the lowest AP;"
        " 1 at least.",
        recovery_skill="Athletics",
    ),
    BLEEDING: ConditionRule(
        "bl", "Each round's end: 1 Wound a stack.", recovery_skill="Heal", leaves=(FATIGUED,)
    ),
    BROKEN: ConditionRule(
        "bk",
        bars="must run and hide",
        penalty=-10,
        stacks_counted=1,
        hampers=NOT_FLEEING,
        recovery_skill="Cool",
        how_it_ends="Try it at the round's end, unless Engaged. A full round hidden sheds 1.",
    ),
    FATIGUED: ConditionRule(
        "fa", penalty=-10, stacks_counted=3, how_it_ends="An hour's rest sheds 1."
    ),
    PRONE: ConditionRule(
        "pr",
        bars="may only stand up or crawl",
        penalty=-20,
        hampers=MOVING,
        to_be_hit=20,
        how_it_ends="Ends on standing up.",
        max_stacks=1,
    ),
    STUNNED: ConditionRule(
        "st",
        "May still defend. A melee attacker gains 1 Advantage first.",
        bars="no Action, half movement",
        penalty=-10,
        recovery_skill="Endurance",
        how_it_ends="Try it at the round's end.",
    ),
    SURPRISED: ConditionRule(
        "su",
        f"The first melee attack gets {signed(FIRST_STRIKE_ON_SURPRISED)}.",
        bars="no Action, Move or defence",
        how_it_ends="Ends with the round.",
        max_stacks=1,
    ),
    UNCONSCIOUS: ConditionRule(
        "un",
        "A melee attack hits as on 01, and is a Critical.",
        bars="does nothing",
        how_it_ends="Ends with rest in safety.",
        max_stacks=1,
    ),
}

# The Core Rulebook adds four Conditions, and changes some of the Starter Set's.
CORE = STARTER | {
    BLEEDING: STARTER[BLEEDING]._replace(
        effect=STARTER[BLEEDING].effect + " At 0 Wounds: Unconscious, and then dead on a d100"
        " of 10 a stack or less; a surviving double sheds 1."
    ),
    BLINDED: ConditionRule("bn", penalty=-10, hampers=SEEING, to_be_hit=10, fades=True),
    BROKEN: STARTER[BROKEN]._replace(stacks_counted=MAX_STACKS, leaves=(FATIGUED,)),
    DEAFENED: ConditionRule("df", penalty=-10, hampers=HEARING, to_be_flanked=10, fades=True),
    ENTANGLED: ConditionRule(
        "et",
        bars="no Move",
        penalty=-10,
        hampers=MOVING,
        recovery_skill="Strength",
        how_it_ends="It takes an Action, and is opposed by the source's Strength.",
    ),
    FATIGUED: STARTER[FATIGUED]._replace(stacks_counted=MAX_STACKS),
    POISONED: ConditionRule(
        "po",
        "Each round's end: 1 Wound a stack. No healing at 0 Wounds. After TB rounds Unconscious,"
        " pass Endurance or die.",
        penalty=-10,
        recovery_skill="Endurance",
        how_it_ends="Try it at the round's end; another's Heal serves too.",
        leaves=(FATIGUED,),
    ),
    STUNNED: STARTER[STUNNED]._replace(leaves=(FATIGUED,)),
    SURPRISED: STARTER[SURPRISED]._replace(
        how_it_ends="An attack earns 1 more Advantage, and ends it; so does the round's end."
    ),
    UNCONSCIOUS: STARTER[UNCONSCIOUS]._replace(
        how_it_ends="Ends with rest in safety, but not while Bleeding.", leaves=(PRONE, FATIGUED)
    ),
}
