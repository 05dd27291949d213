"""Dark Heresy as the tracker takes it: its rules, verbs, display and tactics in one `Game`."""

from functools import partial

from wfrp_tracker.commands.parsing.verb import RulesetWithVerbs
from wfrp_tracker.commands.readers.morale import make_morale_verb
from wfrp_tracker.engine.abilities.stats import has
from wfrp_tracker.engine.combat.combatant_state import restore_wounds
from wfrp_tracker.engine.ruleset import Play
from wfrp_tracker.games.dark_heresy import tactics
from wfrp_tracker.games.dark_heresy.abilities import ABILITIES
from wfrp_tracker.games.dark_heresy.display import reference, view
from wfrp_tracker.games.dark_heresy.fields import FIELDS
from wfrp_tracker.games.dark_heresy.rules import (
    actions,
    conditions,
    data,
    first_aid,
    injury,
    powers,
    rounds,
)
from wfrp_tracker.games.dark_heresy.rules.fear_and_pinning import (
    SHOCK,
    DarkHeresyMorale,
    offer_fear_tests,
)
from wfrp_tracker.games.dark_heresy.rules.movement import MustFlee
from wfrp_tracker.games.dark_heresy.rules.turn_tests import TURN_TESTS, RollTurnTest
from wfrp_tracker.games.dark_heresy.turn import DarkHeresyTurn
from wfrp_tracker.games.dark_heresy.verbs import combat, other_actions, psychic
from wfrp_tracker.games.game import Game, View
from wfrp_tracker.games.shared.stock import our_table
from wfrp_tracker.model.events import Harmed
from wfrp_tracker.model.table import BODY_PARTS

_RULES = RulesetWithVerbs(
    name="dh",
    title="Dark Heresy",
    about="Warhammer 40,000: reactions, bursts and ammunition.",
    game="dh",
    characteristics=data.CHARACTERISTICS,
    skills=data.SKILLS,
    conditions={key: rule.described(key) for key, rule in conditions.CONDITIONS.items()},
    options=data.OPTIONS,
    fields=FIELDS,
    marks_of_a_turn=[
        *actions.MARKS_OF_A_TURN,
        *(mark for mark, stance in ABILITIES.stances.items() if stance.ends_as_the_turn_comes),
    ],
    combat_tables=[f"{kind}-{part}" for kind in data.DAMAGE_TYPES for part in BODY_PARTS],
    mishap_tables=(SHOCK, powers.PHENOMENA, powers.PERILS),
    our_table=our_table,
    unit_of_length="m",
    fists=data.FISTS,
    example_damage="1d10+3",
    misnamed_qualities={"full": "auto", "fullauto": "auto", "semiauto": "semi", "burst": "semi"},
    verbs=[
        *combat.VERBS,
        *other_actions.VERBS,
        *psychic.VERBS,
        make_morale_verb(DarkHeresyMorale, "one who fails WP runs, until they pass it."),
    ],
    tests_in_a_turn={name: partial(RollTurnTest, what=name) for name in TURN_TESTS},
    abilities=ABILITIES,
    play=Play(
        initiative=rounds.initiative,
        initiative_die=lambda _: 10,
        loses_turn_to=rounds.loses_turn_to,
        round_ends=rounds.round_ends,
        round_started=rounds.round_started,
        fight_ended=rounds.fight_ended,
        night=rounds.night,
        joined=rounds.joined,
        fight_started=lambda scene: offer_fear_tests(scene, scene.encounter.order),
        wound=lambda scene, handle, amount: injury.take_damage(scene, Harmed(handle, amount)),
        damage=injury.deal_damage,
        heal=restore_wounds,
        gain_condition=conditions.gain,
        shed_condition=conditions.shed,
        table_effects=injury.TABLE_EFFECTS,
        is_down=conditions.is_down,
        is_fleeing=lambda scene, handle: has(scene, handle, MustFlee),
    ),
)
DARK_HERESY = Game(
    name="dh",
    rulesets=[_RULES],
    arts=("power",),
    spell_tags=powers.POWER_TAGS,
    tactics=tactics.TACTICS,
    view=View(
        harm_words=("damage", "damage"),
        points_in_play=("fate",),
        called_out="degrees",
        names_outcomes=False,
        example_profile="ws=35 t=30 ag=40 w=12",
        deeds=view.DEEDS,
        margin=view.margin,
        short_margin=view.short_margin,
        columns=view.columns,
        tags=view.tags,
        states=view.states,
        counters_in_play=("insanity", "corruption", "xp"),
        details=view.details,
        choices=view.choices,
        turn=DarkHeresyTurn.choices_of,
        action_is_spent=actions.action_is_spent,
        figures=view.figures,
        attack_picks=view.attack_picks,
        pages=reference.pages,
        json=view.JSON_VIEW,
        example_rows={
            SHOCK: "Shaken tests-10 for 3 rounds insanity=1",
            powers.PHENOMENA: "Chill tests-10 for 1 round",
            powers.PERILS: "Backlash -1d10 corruption=1",
        },
        verbs_with_a_target=("attack",),
        verb_against_death="fate",
        second_thoughts=view.second_thoughts,
        care=first_aid.care_after_a_fight,
    ),
)
