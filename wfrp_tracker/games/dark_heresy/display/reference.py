"""Dark Heresy's pages of the reference."""

from wfrp_tracker.engine.ruleset import Page, Ruleset
from wfrp_tracker.games.dark_heresy.rules import data
from wfrp_tracker.games.dark_heresy.rules.ability_registry import ABILITIES
from wfrp_tracker.games.dark_heresy.rules.injury import DEAD_PAST_WOUNDS, DEADLY_CRITICAL
from wfrp_tracker.games.dark_heresy.rules.jams import BURST_JAMS_FROM, SHOT_JAMS_FROM
from wfrp_tracker.games.dark_heresy.rules.movement import PACES
from wfrp_tracker.games.dark_heresy.rules.powers import POWER_TAGS
from wfrp_tracker.games.dark_heresy.rules.situation import ATTACK_WORDS
from wfrp_tracker.games.dark_heresy.rules.skill_tests import MODIFIER_LIMIT
from wfrp_tracker.games.shared.display import common_pages, tags_page
from wfrp_tracker.model.text import signed


def pages(rules: Ruleset) -> list[Page]:
    """The pages that both games have, with this game's Combat page and the tags of its powers."""
    two_to_one, three_to_one = map(signed, data.OUTNUMBERING[1:])
    combat = [
        (
            "Tests",
            "A d100 at or under the target passes, with a degree for each full 10 under."
            f" Modifiers total {MODIFIER_LIMIT} at most, either way.",
        ),
        (
            "Opposed",
            "A lone pass wins. Of two passes, the higher bonus, then the higher score.",
        ),
        (
            "Critical damage",
            f"With “option injury full”: damage past Wounds is one total, and each hit applies"
            f" that row. With no table, {DEADLY_CRITICAL} kills. More degrees then win an"
            f" Opposed Test.",
        ),
        (
            "Fate Points",
            "Reroll a failure, add a degree, heal d5, end Stunned, or count initiative as 10."
            " Burn one to survive.",
        ),
        (
            "Cover",
            "Its AP come off first, and Pen works on them. A hit that gets through takes 1 off it.",
        ),
        (
            "Suppressing fire",
            "All there test WP −20 or are Pinned. Then BS −20: a hit, and one more for 2"
            " degrees, at random.",
        ),
        ("Fear", "WP, at −10 a point past the first. A failure rolls Shock, at +10 a degree."),
        (
            "Powers",
            "Up to Psy Rating d10s + WPB must reach the threshold. Each 9 is a Phenomenon, and"
            " 75 or more there is Perils. Sustaining 1, 2 or 3 takes off 4, 8 or 16.",
        ),
        ("Initiative", "d10 + Agility Bonus, rolled once a fight."),
        ("Actions", "One full action or two halves a turn, with one attack at most."),
        (
            "Movement",
            ", ".join(f"{pace} AgB × {times}" for pace, times in PACES.items()) + " metres.",
        ),
        ("Reaction", "One a round, outside one's own turn: Dodge, or Parry in melee."),
        (
            "Outnumbering",
            f"{two_to_one} at 2 to 1, {three_to_one} at 3 to 1."
            f" Shots into melee: {signed(data.INTO_MELEE_PENALTY)}.",
        ),
        (
            "Damage",
            "The weapon's dice and number, less TB and AP. It adds up: past Wounds is Unconscious,"
            f" and {DEAD_PAST_WOUNDS} past is dead.",
        ),
        ("Righteous Fury", "A 10 on the damage die, confirmed by a second Test, adds more."),
        (
            "Jams",
            f"A shot jams and misses from {SHOT_JAMS_FROM}, a burst from {BURST_JAMS_FROM}.",
        ),
        *(
            (f"Burst at the {first}", f"Further hits: {', '.join(further)}, and so on.")
            for first, further in data.FURTHER_HITS.items()
        ),
    ]
    conditions, difficulties, *others = common_pages(
        rules, data.HIT_LOCATIONS, ATTACK_WORDS | ABILITIES.words
    )
    return [
        conditions,
        difficulties,
        Page("Combat", "The tracker works all this out.", combat),
        tags_page("power=NAME:THRESHOLD[:TAG…]", POWER_TAGS),
        *others,
    ]
