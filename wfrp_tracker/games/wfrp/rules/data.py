"""WFRP's characteristics, skills and fixed figures."""

from wfrp_tracker.engine.combat.attacking import LocationTable
from wfrp_tracker.engine.rulebook import Characteristic, Skill
from wfrp_tracker.model.profile import Weapon

CHARACTERISTICS = {
    "ws": Characteristic("WS", "Weapon Skill", "Landing and turning blows up close."),
    "bs": Characteristic("BS", "Ballistic Skill", "Hitting things from afar."),
    "s": Characteristic("S", "Strength", "Muscle. Its bonus (SB) adds to melee Damage."),
    "t": Characteristic("T", "Toughness", "Hardiness. Its bonus (TB) comes off Damage taken."),
    "i": Characteristic("I", "Initiative", "Reactions and awareness. It sets the order."),
    "ag": Characteristic("Ag", "Agility", "Coordination. It breaks ties in the order."),
    "dex": Characteristic("Dex", "Dexterity", "Fine work with the hands."),
    "int": Characteristic("Int", "Intelligence", "Reasoning and recall."),
    "wp": Characteristic("WP", "Willpower", "Nerve under pressure."),
    "fel": Characteristic("Fel", "Fellowship", "Getting on with people."),
}

SKILLS = {
    "Art": Skill("dex", "Making something worth looking at."),
    "Athletics": Skill("ag", "Running and leaping; also beating out flames."),
    "Bribery": Skill("fel", "Guessing someone's price, and offering it safely."),
    "Channelling": Skill("wp", "Gathering magic for a spell.", needs_training=True),
    "Charm": Skill("fel", "Talking people round."),
    "Charm Animal": Skill("wp", "Calming a beast."),
    "Climb": Skill("s", "Getting up or down a wall."),
    "Consume Alcohol": Skill("t", "Staying upright after drink."),
    "Cool": Skill("wp", "Keeping one's head; also rallying when Broken."),
    "Dodge": Skill("ag", "Not being where the blow lands."),
    "Drive": Skill("ag", "Handling a cart or coach."),
    "Endurance": Skill("t", "Bearing hardship; also shaking off Stunned."),
    "Entertain": Skill("fel", "Holding an audience."),
    "Evaluate": Skill("int", "Telling what a thing is worth.", needs_training=True),
    "Gamble": Skill("int", "Playing the odds."),
    "Gossip": Skill("fel", "Picking up and spreading news."),
    "Haggle": Skill("fel", "Getting a better price."),
    "Heal": Skill("int", "Treating injuries; also stopping Bleeding.", needs_training=True),
    "Intimidate": Skill("s", "Frightening someone into line."),
    "Intuition": Skill("i", "Sensing that something is off."),
    "Language": Skill("int", "Speaking another tongue, or casting.", needs_training=True),
    "Leadership": Skill("fel", "Getting orders obeyed."),
    "Lore": Skill("int", "Book learning in one field.", needs_training=True),
    "Melee": Skill("ws", "Attacking and parrying with a group of weapons."),
    "Navigation": Skill("i", "Finding the way."),
    "Outdoor Survival": Skill("int", "Finding food, fire and shelter."),
    "Perception": Skill("i", "Noticing things."),
    "Pick Lock": Skill("dex", "Opening locks without the key.", needs_training=True),
    "Pray": Skill("fel", "Calling on a god.", needs_training=True),
    "Ranged": Skill("bs", "Shooting or throwing a group of weapons.", needs_training=True),
    "Ride": Skill("ag", "Staying on a mount, and steering it."),
    "Row": Skill("s", "Moving a boat by oar."),
    "Sleight of Hand": Skill("dex", "Palming things and picking pockets.", needs_training=True),
    "Stealth": Skill("ag", "Going unseen and unheard."),
    "Swim": Skill("s", "Staying afloat, and getting somewhere."),
    "Track": Skill("i", "Following a trail.", needs_training=True),
    "Trade": Skill("dex", "Working at one craft.", needs_training=True),
}

# The outcomes of a Test: the least SL (either way), the name, and what a pass and a failure mean.
OUTCOMES = (
    (6, "Astounding ", "perfectly", "as badly as can be"),
    (4, "Impressive ", "yes, and", "no, and"),
    (2, "", "yes", "no"),
    (0, "Marginal ", "yes, but", "no, but"),
)

# The highest d100 that strikes each location.
HIT_LOCATIONS: LocationTable = (
    (9, "head"),
    (24, "left arm"),
    (44, "right arm"),
    (79, "body"),
    (89, "left leg"),
    (100, "right leg"),
)

# What each range, and each Size of target, adds to a shot.
RANGES = {"pointblank": 40, "short": 20, "long": -10, "extreme": -30}
SHOOTING_AT_SIZE = {
    "tiny": -30,
    "little": -20,
    "small": -10,
    "average": 0,
    "large": 20,
    "enormous": 40,
    "monstrous": 60,
}
# The bonus in melee at even odds, at 2 to 1, and at 3 to 1.
OUTNUMBERING = (0, 20, 40)
# The bonus to a Test for each point of Advantage.
PER_ADVANTAGE = 10
POINTS = ("fate", "fortune", "resilience", "resolve")

# The stances, which are also the marks that keep them.
AIMING, DEFENDING, EFFORT = "aiming", "on the defensive", "extra effort"
# What the Tests of magic are about. The last is also the stance of one who is gathering it.
CASTING, PRAYING, CHANNELLING = "casting", "praying", "channelling"
# What a Heal Test with bandages is about, and the infection that a bad failure gives.
BANDAGING, FESTERING = "bandaging", "Festering Wound"
# What each of these adds to a Test. The key is its label in the sum.
MODIFIERS = {
    "flank": 20,
    AIMING: 20,
    DEFENDING: 20,
    "called shot": -20,
    "off hand": -20,
    "smaller": 10,
    "charge": 10,  # With Group Advantage only.
    "fleeing": 20,
    "shield against a shot": -20,
    "mounted": -20,
    "from the saddle": 20,
    "at a rider": -10,
    "grappled": 20,
    "grappling": 10,
}
# The bonus for each who assists with a Test.
PER_HELPER = 10
FISTS = Weapon("Fists", 0, plus_sb=True, group="brawling", qualities={"undamaging": None})
