"""The Conditions of each edition. The words that explain them are made from these figures."""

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
    """Some Tests, by skill or by characteristic's key; or all `but` those."""

    called: str
    names: tuple[str, ...]
    but: bool = False

    def include(self, name: str) -> bool:
        return (name in self.names) != self.but


ALL = TestsAffected("all Tests", (), but=True)
MOVING = TestsAffected(
    "Tests involving movement",
    ("ws", "ag", "Melee", "Dodge", "Athletics", "Climb", "Ride", "Stealth", "Swim"),
)
SEEING = TestsAffected(
    "Tests that need sight", ("ws", "bs", "ag", "Melee", "Ranged", "Dodge", "Perception")
)
HEARING = TestsAffected("hearing (give it as a modifier)", ())
NOT_FLEEING = TestsAffected(
    "Tests other than Athletics and Stealth", ("Athletics", "Stealth"), but=True
)


class ConditionRule(NamedTuple):
    """`penalty` counts for up to `counted` stacks. `leaves` is what follows its last stack."""

    short: str
    effect: str = ""
    bars: str = ""
    penalty: int = 0
    counted: int = MAX_STACKS
    on: TestsAffected = ALL
    to_be_hit: int = 0
    to_be_flanked: int = 0
    recovery: str = ""
    removal: str = ""
    fades: bool = False
    most: int = MAX_STACKS
    leaves: tuple[str, ...] = ()

    def penalty_at(self, stacks: int) -> int:
        return self.penalty * min(stacks, self.counted)

    def described(self, key: str) -> Condition:
        each = "" if self.counted == 1 or self.most == 1 else " a stack"
        cap = (
            f", {signed(self.penalty_at(self.most))} at most"
            if 1 < self.counted < self.most
            else ""
        )
        left = " and ".join(name.title() for name in self.leaves)
        sentences = [
            self.bars and f"{self.bars[0].upper()}{self.bars[1:]}.",
            self.penalty and f"{signed(self.penalty)}{each} on {self.on.called}{cap}.",
            self.to_be_hit and f"Melee attackers get {signed(self.to_be_hit)}.",
            self.to_be_flanked and f"Flank attacks get {signed(self.to_be_flanked)} more.",
            self.effect,
            self.recovery and f"A passed {self.recovery} Test sheds 1 + SL.",
            self.fades and "One stack goes at every second round's end.",
            self.removal,
            left and f"The last stack leaves {left}.",
        ]
        about = " ".join(
            sentence for sentence in sentences if isinstance(sentence, str) and sentence
        )
        return Condition(key.title(), self.short, about, self.bars, self.most, _COLOURS[key])


FIRST_STRIKE_ON_SURPRISED = 20

STARTER = {
    ABLAZE: ConditionRule(
        "ab",
        "Each round's end: d10 Wounds, +1 for each further stack, less TB and the lowest AP;"
        " 1 at least.",
        recovery="Athletics",
    ),
    BLEEDING: ConditionRule(
        "bl", "Each round's end: 1 Wound a stack.", recovery="Heal", leaves=(FATIGUED,)
    ),
    BROKEN: ConditionRule(
        "bk",
        bars="must run and hide",
        penalty=-10,
        counted=1,
        on=NOT_FLEEING,
        recovery="Cool",
        removal="Try it at the round's end, unless Engaged. A full round hidden sheds 1.",
    ),
    FATIGUED: ConditionRule("fa", penalty=-10, counted=3, removal="An hour's rest sheds 1."),
    PRONE: ConditionRule(
        "pr",
        bars="may only stand up or crawl",
        penalty=-20,
        on=MOVING,
        to_be_hit=20,
        removal="Ends on standing up.",
        most=1,
    ),
    STUNNED: ConditionRule(
        "st",
        "May still defend. A melee attacker gains 1 Advantage first.",
        bars="no Action, half movement",
        penalty=-10,
        recovery="Endurance",
        removal="Try it at the round's end.",
    ),
    SURPRISED: ConditionRule(
        "su",
        f"The first melee attack gets {signed(FIRST_STRIKE_ON_SURPRISED)}.",
        bars="no Action, Move or defence",
        removal="Ends with the round.",
        most=1,
    ),
    UNCONSCIOUS: ConditionRule(
        "un",
        "A melee attack hits as on 01, and is a Critical.",
        bars="does nothing",
        removal="Ends with rest in safety.",
        most=1,
    ),
}

CORE = STARTER | {
    BLEEDING: STARTER[BLEEDING]._replace(
        effect=STARTER[BLEEDING].effect + " At 0 Wounds: Unconscious, and then dead on a d100"
        " of 10 a stack or less; a surviving double sheds 1."
    ),
    BLINDED: ConditionRule("bn", penalty=-10, on=SEEING, to_be_hit=10, fades=True),
    BROKEN: STARTER[BROKEN]._replace(counted=MAX_STACKS, leaves=(FATIGUED,)),
    DEAFENED: ConditionRule("df", penalty=-10, on=HEARING, to_be_flanked=10, fades=True),
    ENTANGLED: ConditionRule(
        "et",
        bars="no Move",
        penalty=-10,
        on=MOVING,
        recovery="Strength",
        removal="It takes an Action, and is opposed by the source's Strength.",
    ),
    FATIGUED: STARTER[FATIGUED]._replace(counted=MAX_STACKS),
    POISONED: ConditionRule(
        "po",
        "Each round's end: 1 Wound a stack. No healing at 0 Wounds. After TB rounds Unconscious,"
        " pass Endurance or die.",
        penalty=-10,
        recovery="Endurance",
        removal="Try it at the round's end; another's Heal serves too.",
        leaves=(FATIGUED,),
    ),
    STUNNED: STARTER[STUNNED]._replace(leaves=(FATIGUED,)),
    SURPRISED: STARTER[SURPRISED]._replace(
        removal="An attack earns 1 more Advantage, and ends it; so does the round's end."
    ),
    UNCONSCIOUS: STARTER[UNCONSCIOUS]._replace(
        removal="Ends with rest in safety, but not while Bleeding.", leaves=(PRONE, FATIGUED)
    ),
}
