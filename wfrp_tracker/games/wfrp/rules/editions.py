"""Where the Starter Set and the Core Rulebook differ, and the optional rules of both."""

from collections.abc import Mapping
from typing import NamedTuple

from wfrp_tracker.engine.rulebook import COPIES, RESULTS, Option
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.wfrp.rules import condition_table
from wfrp_tracker.games.wfrp.rules.condition_table import ConditionRule


class Edition(NamedTuple):
    """One rule set of WFRP. The defaults of its switches are the Starter Set's."""

    title: str
    # Its one line of help.
    about: str
    conditions: Mapping[str, ConditionRule]
    # The options whose default differs from the one in OPTIONS.
    defaults: Mapping[str, str]
    # Whether 01-05 always passes, and 96-00 always fails.
    has_automatic_results: bool = False
    # Whether the higher skill wins a tied Opposed Test. If not, a draw is rolled again.
    draws_go_to_skill: bool = False
    # The most that penalties, and that bonuses, can add up to.
    modifier_limits: tuple[int, int] = (-9999, 9999)
    # Whether attacking a Surprised target ends the Condition, and earns 1 more Advantage.
    attack_ends_surprise: bool = False
    # Whether spending Resolve on Prone also heals 1 Wound.
    resolve_heals_prone: bool = False
    # Whether Bleeding at 0 Wounds makes one Unconscious, and may then kill.
    bleeding_out: bool = False
    # Whether the Size rules apply, other than to be shot at.
    size_matters: bool = False
    # Whether Fear and Terror apply.
    psychology: bool = False
    # Whether a point-blank shot at an Unconscious target cannot miss, as a melee attack cannot.
    helpless_to_shots: bool = False
    # Whether one who is Unconscious at 0 Wounds must be healed before they can wake.
    wakes_only_when_healed: bool = False


EDITIONS = {
    "starter": Edition(
        "Starter Set",
        "Simple WFRP 4e: eight Conditions, no Fear or Size.",
        condition_table.STARTER,
        defaults={},
    ),
    "core": Edition(
        "Core Rulebook",
        "Full WFRP 4e: twelve Conditions, Fear and Size.",
        condition_table.CORE,
        defaults={"penalties": "worst", "decay": "on"},
        has_automatic_results=True,
        draws_go_to_skill=True,
        modifier_limits=(-30, 60),
        attack_ends_surprise=True,
        resolve_heals_prone=True,
        bleeding_out=True,
        size_matters=True,
        psychology=True,
        helpless_to_shots=True,
        wakes_only_when_healed=True,
    ),
}

OPTIONS = {
    "penalties": Option(
        "Condition penalties",
        "When several Conditions hamper one Test.",
        {"add": "their penalties add up", "worst": "only the worst counts"},
        "add",
    ),
    "decay": Option(
        "Advantage fades",
        "Whether Advantage fades at the round's end.",
        {"off": "it stays", "on": "lose 1 if none was gained, or when outnumbered"},
        "off",
    ),
    "advantage": Option(
        "Advantage is held by",
        "Who holds Advantage.",
        {"individual": "each combatant", "group": "each side has a pool to spend (Up in Arms)"},
        "individual",
    ),
    "cap": Option(
        "Most Advantage",
        "The most Advantage that one combatant can hold.",
        {"none": "no limit", "ib": "their Initiative Bonus"},
        "none",
        numeric=True,
    ),
    "initiative": Option(
        "The order is by",
        "What sets the order. Dice are rolled once a fight.",
        {
            "fixed": "Initiative",
            "d10": "d10 + Initiative",
            "bonus": "d10 + Initiative and Agility Bonuses",
            "sl": "the SL of an Initiative Test",
        },
        "fixed",
    ),
    "sudden-death": Option(
        "Sudden death for",
        "Who dies outright on going past 0 Wounds.",
        {"minions": "minions", "foes": "minions and all foes", "off": "nobody"},
        "minions",
    ),
    "copies": COPIES,
    "results": RESULTS,
    "sl": Option(
        "A pass's SL is",
        "A failure is always the tens of the target less those of the roll.",
        {"tens": "the target's tens less the roll's", "fast": "the roll's own tens"},
        "tens",
    ),
    "above-100": Option(
        "A target above 100",
        "What a passed Test gains from it.",
        {"off": "gives nothing more", "on": "gives +1 SL for each full 10"},
        "off",
    ),
    "doubles": Option(
        "Doubles matter",
        "Outside combat, a double is an Astounding Success or Failure.",
        {"combat": "only in combat", "all": "on every Test"},
        "combat",
    ),
    "criticals": Option(
        "Going past 0 Wounds",
        "Only this of Up in Arms' injury rules is applied.",
        {"core": "−20 if by less than TB", "up-in-arms": "+10 for each Wound past 0"},
        "core",
    ),
}


def edition(scene: Scene) -> Edition:
    """The edition that the encounter is played by."""
    return EDITIONS[scene.rules.name]
