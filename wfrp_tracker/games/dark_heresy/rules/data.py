"""Dark Heresy's characteristics, skills, Conditions and fixed figures."""

from typing import NamedTuple

from wfrp_tracker.engine.combat.attacking import Circumstance, LocationTable
from wfrp_tracker.engine.rulebook import (
    COPIES,
    PRONE,
    STUNNED,
    SURPRISED,
    UNCONSCIOUS,
    Characteristic,
    Condition,
    Option,
    Skill,
)
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.profile import SIZES, Weapon
from wfrp_tracker.model.refusal import MAX_STACKS
from wfrp_tracker.model.text import Tone, signed

BLOOD_LOSS, FATIGUE, ON_FIRE = "blood loss", "fatigue", "on fire"
PINNED, SNARED = "pinned", "snared"

DAMAGE_TYPES = ("energy", "explosive", "impact", "rending")
CHARACTERISTICS = {
    "ws": Characteristic("WS", "Weapon Skill", "Striking and parrying up close."),
    "bs": Characteristic("BS", "Ballistic Skill", "Shooting."),
    "s": Characteristic("S", "Strength", "Muscle. Its bonus (SB) adds to some weapons."),
    "t": Characteristic("T", "Toughness", "Hardiness. Its bonus (TB) comes off damage taken."),
    "ag": Characteristic("Ag", "Agility", "Speed. Its bonus (AgB) sets initiative and movement."),
    "int": Characteristic("Int", "Intelligence", "Reasoning and recall."),
    "per": Characteristic("Per", "Perception", "Keenness of the senses."),
    "wp": Characteristic("WP", "Willpower", "Holding on to one's mind."),
    "fel": Characteristic("Fel", "Fellowship", "Getting on with people."),
}

SKILLS = {
    "Awareness": Skill("per", "Noticing danger in time."),
    "Charm": Skill("fel", "Winning someone over."),
    "Climb": Skill("s", "Getting up or down a wall."),
    "Command": Skill("fel", "Getting orders obeyed."),
    "Concealment": Skill("ag", "Keeping out of sight."),
    "Deceive": Skill("fel", "Being believed when lying."),
    "Dodge": Skill("ag", "Getting out of the way of a hit. Without the skill, half Agility."),
    "Inquiry": Skill("fel", "Asking around."),
    "Intimidate": Skill("s", "Frightening someone into line."),
    "Logic": Skill("int", "CastResult a problem through."),
    "Lore": Skill("int", "Knowledge of one field: common, scholastic or forbidden."),
    "Medicae": Skill("int", "Treating injuries."),
    "Scrutiny": Skill("per", "Reading a face, or a fine detail."),
    "Search": Skill("per", "Finding what is hidden."),
    "Silent Move": Skill("ag", "Going unheard."),
    "Tech-Use": Skill("int", "Coaxing a machine."),
}

HIT_LOCATIONS: LocationTable = (
    (10, "head"),
    (20, "right arm"),
    (30, "left arm"),
    (70, "body"),
    (85, "right leg"),
    (100, "left leg"),
)
# By where the first hit of a burst lands: the second to the fifth, and then all later ones.
FURTHER_HITS = {
    "head": ("head", "arm", "body", "arm", "body"),
    "arm": ("arm", "body", "head", "body", "arm"),
    "body": ("body", "arm", "head", "arm", "body"),
    "leg": ("leg", "body", "arm", "head", "body"),
}

RANGES = {"pointblank": 30, "short": 10, "long": -10, "extreme": -30}
OUTNUMBERING = (0, 10, 20)
MODIFIER_LIMIT = 60
AIM = {"half": 10, "full": 20}
CALLED_SHOT = -20
INTO_MELEE = -20
AT_A_RUNNER = {"melee": 20, "ranged": -20}
JAMS_FROM = {"early": 91, "shot": 96, "burst": 94}
MOVE_RATES = {"half": 1, "full": 2, "charge": 3, "run": 6}
DEAD_PAST_WOUNDS, DEADLY_CRITICAL = 5, 10
# With the full game's rules, these cannot be tried untrained.
ADVANCED_SKILLS = ("Medicae", "Tech-Use", "Lore")
# By the profile's own sizes: each step is 10 to be hit, and 1 AgB for movement.
SIZE_NAMES = dict(
    zip(
        SIZES,
        ("minuscule", "puny", "scrawny", "average", "hulking", "enormous", "massive"),
        strict=True,
    )
)
FISTS = Weapon("Fists", -3, dice=1, sides=5, plus_sb=True, qualities={"unarmed": None})
BLOOD_LOSS_KILLS = 10


class Manoeuvre(NamedTuple):
    """A full action that is also an attack."""

    name: str
    bonus: int


MANOEUVRES = {
    "charge": Manoeuvre("charge", 10),
    "allout": Manoeuvre("all-out", 20),
    "semi": Manoeuvre("semi-auto", 10),
    "auto": Manoeuvre("full-auto", 20),
    "suppress": Manoeuvre("suppressing", -20),
    "guarded": Manoeuvre("guarded", -10),
}
BURSTS = frozenset({"semi", "auto", "suppress"})


CIRCUMSTANCES = {
    "dark": Circumstance("darkness", -20, -30, "in darkness"),
    "fog": Circumstance("fog", 0, -20, "into fog or smoke"),
    "higher": Circumstance("higher ground", 10, 0, "from higher ground"),
    "untrained": Circumstance("untrained", -20, -20, "without the training for the weapon"),
    "unbraced": Circumstance("unbraced", 0, -30, "with a heavy weapon that is not braced"),
    "offhand": Circumstance("off hand", -20, -20, "with the off hand"),
}


_COLOURS: dict[str, Tone] = {
    BLOOD_LOSS: "red",
    FATIGUE: "sand",
    ON_FIRE: "orange",
    PINNED: "violet",
    PRONE: "teal",
    SNARED: "green",
    STUNNED: "yellow",
    SURPRISED: "cyan",
    UNCONSCIOUS: "blue",
}


class ConditionRule(NamedTuple):
    """`penalties` are on its holder's Tests: `all`, or those of one kind.

    One who is `helpless` loses the turn; one who is `defenceless` is hit in melee without a Test.
    """

    short: str
    effect: str = ""
    helpless: bool = False
    struck: int = 0
    shot: int = 0
    penalties: tuple[tuple[str, int], ...] = ()
    most: int = 1
    defenceless: bool = False
    bars: str = ""

    def described(self, key: str) -> Condition:
        bars = "no actions and no reaction" if self.helpless else self.bars
        kinds = {"all": "all Tests", "ws": "its own melee", "bs": "its own shots", "Dodge": "Dodge"}
        sentences = [f"{bars.capitalize()}."] if bars else []
        if self.defenceless:
            sentences.append("Melee hits it without a Test, for one more die.")
        if self.struck:
            sentences.append(f"Melee at it {signed(self.struck)}, shots {signed(self.shot)}.")
        sentences += [f"{signed(points)} on {kinds[kind]}." for kind, points in self.penalties]
        return Condition(
            key.title(),
            self.short,
            " ".join([*sentences, self.effect]).strip(),
            bars,
            self.most,
            _COLOURS[key],
        )


CONDITIONS = {
    BLOOD_LOSS: ConditionRule(
        "bl", f"Each round's end: dies on a d100 of {BLOOD_LOSS_KILLS} or less."
    ),
    FATIGUE: ConditionRule(
        "fa",
        "The same for any number of levels. Above TB: Unconscious.",
        penalties=(("all", -10),),
        most=MAX_STACKS,
    ),
    ON_FIRE: ConditionRule(
        "fi",
        "Each round's end: d10 less TB damage, ignoring AP, and 1 Fatigue. Each turn: pass WP,"
        " or lose it. To put it out: a full action, and Ag −20.",
    ),
    PRONE: ConditionRule(
        "pr", struck=10, shot=-10, penalties=(("ws", -10), ("bs", -10), ("Dodge", -20))
    ),
    PINNED: ConditionRule(
        "pin",
        "Passed WP at its turn's end frees it, at +30 if it has not been shot at; so does melee.",
        penalties=(("bs", -20),),
        bars="one half action, and must keep to cover",
    ),
    SNARED: ConditionRule(
        "snr", "One S or Ag Test a turn gets free.", defenceless=True, bars="may only struggle"
    ),
    STUNNED: ConditionRule(
        "st",
        "One goes at the end of each round lost.",
        helpless=True,
        struck=20,
        shot=20,
        most=MAX_STACKS,
    ),
    SURPRISED: ConditionRule("su", "Ends with the round.", helpless=True, struck=30, shot=30),
    UNCONSCIOUS: ConditionRule("un", "Wakes when the fight ends.", helpless=True, defenceless=True),
}

OPTIONS = {
    "injury": Option(
        "Injury",
        "The full game also has its own Opposed Tests, untrained skills, jams and reloading times.",
        {
            "quick": "quick-start: past Wounds is out cold, and 5 past is dead",
            "full": "full game: Critical damage, from your own tables",
        },
        "quick",
        asked_at_first=True,
    ),
    "dodge": Option(
        "A Dodge cancels",
        "What a passed Dodge does to a burst.",
        {"hits": "one hit, and one more a degree", "all": "the whole burst"},
        "hits",
    ),
    "copies": COPIES,
    "fury": Option(
        "Righteous Fury adds",
        "What a confirmed Righteous Fury adds.",
        {"again": "the whole damage again, once", "die": "one more die, and another for each 10"},
        "again",
    ),
    "fury-for": Option(
        "Righteous Fury is for",
        "Who gets Righteous Fury.",
        {"pcs": "player characters", "all": "everyone"},
        "pcs",
    ),
}


def is_full_game(scene: Scene) -> bool:
    return scene.encounter.options.get("injury") == "full"


def steps_of_size(combatant: Combatant) -> int:
    return SIZES.index(combatant.profile.size) - SIZES.index("average")
