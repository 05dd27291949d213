"""Dark Heresy's characteristics, skills, tables of modifiers, and optional rules."""

from typing import NamedTuple

from wfrp_tracker.engine.combat.attacking import Circumstance, LocationTable
from wfrp_tracker.engine.rulebook import COPIES, RESULTS, Characteristic, Option, Skill
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.profile import SIZES, Weapon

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
    "Logic": Skill("int", "Working a problem through."),
    "Lore": Skill("int", "Knowledge of one field: common, scholastic or forbidden."),
    "Medicae": Skill("int", "Treating injuries."),
    "Scrutiny": Skill("per", "Reading a face, or a fine detail."),
    "Search": Skill("per", "Finding what is hidden."),
    "Silent Move": Skill("ag", "Going unheard."),
    "Tech-Use": Skill("int", "Coaxing a machine."),
}

# In the full game, these cannot be tried untrained.
ADVANCED_SKILLS = ("Medicae", "Tech-Use", "Lore")

HIT_LOCATIONS: LocationTable = (
    (10, "head"),
    (20, "right arm"),
    (30, "left arm"),
    (70, "body"),
    (85, "right leg"),
    (100, "left leg"),
)
# Where a burst's further hits land, by where its first did. The last goes for all that follow.
FURTHER_HITS = {
    "head": ("head", "arm", "body", "arm", "body"),
    "arm": ("arm", "body", "head", "body", "arm"),
    "body": ("body", "arm", "head", "arm", "body"),
    "leg": ("leg", "body", "arm", "head", "body"),
}

# Modifiers to hit.
RANGES = {"pointblank": 30, "short": 10, "long": -10, "extreme": -30}
AIM_BONUS = {"half": 10, "full": 20}
CALLED_SHOT_PENALTY = -20
INTO_MELEE_PENALTY = -20
AT_A_RUNNER = {"melee": 20, "ranged": -20}
# The bonus in melee at 1 to 1, 2 to 1, and 3 to 1 or more.
OUTNUMBERING = (0, 10, 20)

# This game's name for each Size that a profile can have.
SIZE_NAMES = dict(
    zip(
        SIZES,
        ("minuscule", "puny", "scrawny", "average", "hulking", "enormous", "massive"),
        strict=True,
    )
)
FISTS = Weapon("Fists", -3, dice=1, sides=5, plus_sb=True, qualities={"unarmed": None})


class Manoeuvre(NamedTuple):
    """A full action that is also an attack."""

    name: str
    # What it adds to the attacker's Test.
    bonus: int


# Each manoeuvre, by its attack word.
MANOEUVRES = {
    "charge": Manoeuvre("charge", 10),
    "allout": Manoeuvre("all-out", 20),
    "semi": Manoeuvre("semi-auto", 10),
    "auto": Manoeuvre("full-auto", 20),
    "suppress": Manoeuvre("suppressing", -20),
    "guarded": Manoeuvre("guarded", -10),
}
# The attack words that fire more than one round.
BURSTS = frozenset({"semi", "auto", "suppress"})

# Each circumstance by its attack word, with what it adds in melee and then to a shot.
CIRCUMSTANCES = {
    "dark": Circumstance("darkness", -20, -30, "in darkness"),
    "fog": Circumstance("fog", 0, -20, "into fog or smoke"),
    "higher": Circumstance("higher ground", 10, 0, "from higher ground"),
    "untrained": Circumstance("untrained", -20, -20, "without the training for the weapon"),
    "unbraced": Circumstance("unbraced", 0, -30, "with a heavy weapon that is not braced"),
    "offhand": Circumstance("off hand", -20, -20, "with the off hand"),
}


OPTIONS = {
    "injury": Option(
        "Injury",
        "The full game also has its own Opposed Tests, untrained skills, jams and reloading times.",
        {
            "quick": "quick-start: past Wounds is out cold, and 5 past is dead",
            "full": "full game: Critical damage, from tables",
        },
        "quick",
        asked_at_first=True,
    ),
    "results": RESULTS,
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
    """Whether the encounter uses the full game's rules, and not the quick-start's."""
    return scene.encounter.options.get("injury") == "full"


def steps_of_size(combatant: Combatant) -> int:
    """How many Sizes above average the combatant is. Each is +10 to be hit, and +1 AgB to move."""
    return SIZES.index(combatant.profile.size) - SIZES.index("average")
