"""WFRP as the engine sees it: two rule sets, one for each edition, made from the same parts."""

from wfrp_tracker.commands.parsing.verb import RulesetWithVerbs
from wfrp_tracker.commands.readers.morale import make_morale_verb
from wfrp_tracker.commands.readers.tests import make_test_verb
from wfrp_tracker.engine.combat.table_rolls import MUTATION
from wfrp_tracker.engine.ruleset import Play
from wfrp_tracker.games.game import Game, View
from wfrp_tracker.games.shared.stock import our_table
from wfrp_tracker.games.wfrp import tactics
from wfrp_tracker.games.wfrp.abilities import ABILITIES
from wfrp_tracker.games.wfrp.display import menus, reference, view
from wfrp_tracker.games.wfrp.display.json_view import JSON_VIEW
from wfrp_tracker.games.wfrp.display.view import DEEDS
from wfrp_tracker.games.wfrp.fields import FIELDS
from wfrp_tracker.games.wfrp.rules import (
    aftermath,
    conditions,
    fight,
    free_attacks,
    healing,
    injury,
    opposed_tests,
    round_end,
    skill_tests,
)
from wfrp_tracker.games.wfrp.rules.condition_table import BROKEN
from wfrp_tracker.games.wfrp.rules.data import CHARACTERISTICS, FISTS, SKILLS
from wfrp_tracker.games.wfrp.rules.editions import EDITIONS, OPTIONS, Edition
from wfrp_tracker.games.wfrp.rules.magic import mishaps
from wfrp_tracker.games.wfrp.rules.magic.landing import SPELL_TAGS
from wfrp_tracker.games.wfrp.turn import WfrpTurn
from wfrp_tracker.games.wfrp.verbs import actions, combat, fortune, magic, recovery, treatment
from wfrp_tracker.model.events import Harmed
from wfrp_tracker.model.table import BODY_PARTS

_PLAY = Play(
    initiative=fight.initiative,
    initiative_die=fight.initiative_die,
    loses_turn_to=conditions.loses_turn_to,
    joined=fight.joined,
    fight_started=fight.fight_started,
    round_ends=round_end.round_ends,
    round_started=round_end.round_started,
    fight_ended=fight.fight_ended,
    table_effects=mishaps.TABLE_EFFECTS,
    is_down=conditions.is_down,
    is_fleeing=lambda scene, handle: BROKEN in scene[handle].conditions,
    night=healing.sleep_a_night,
    pay=mishaps.pay,
    wound=lambda scene, handle, amount: injury.inflict_wounds(scene, Harmed(handle, amount)),
    damage=injury.damage_from_the_gm,
    heal=injury.heal,
    gain_condition=conditions.gain,
    shed_condition=conditions.shed,
)
_VIEW = View(
    harm_words=("Wound", "Wounds"),
    points_in_play=("fortune", "resolve"),
    margin=skill_tests.sl_in_words,
    short_margin=skill_tests.sl_in_words,
    columns=view.columns,
    headline=view.headline,
    tags=view.tags,
    states=view.states,
    counters_in_play=("corruption", "sin", "xp"),
    details=view.details,
    choices=menus.choices,
    turn=WfrpTurn.choices_of,
    action_is_spent=free_attacks.action_is_spent,
    figures=view.figures,
    attack_picks=menus.attack_picks,
    second_thoughts=menus.second_thoughts,
    deeds=DEEDS,
    pages=reference.pages,
    json=JSON_VIEW,
    example_rows={
        **dict.fromkeys(BODY_PARTS, "Gash -2 bleeding2 ws-10 for 5 days; or dead"),
        injury.FUMBLE: "Stumble -1 prone, or Off balance attack-10 for 2 rounds",
        mishaps.MINOR: "Backlash bleeding1 corruption=1",
        mishaps.MAJOR: "Backlash -1d10 stunned1 corruption=1",
        mishaps.WRATH: "Rebuke -1d10 pray-10 for 7 days",
        MUTATION: "Scales ap+1 fel-10",
    },
    verbs_with_a_target=("attack", "cast"),
    verb_against_death="fate",
    care=menus.care,
    pools=view.pools,
    called_out="an SL",
    names_outcomes=True,
    example_profile="ws=45 t=35 i=50 w=12",
)
_VERBS = [
    *combat.VERBS,
    make_test_verb(opposed_tests.MakeWfrpTests, with_helpers=True),
    make_morale_verb(aftermath.WfrpMorale, "a failed Cool Test gives 1 Broken, and 1 more an SL."),
    *actions.VERBS,
    *magic.VERBS,
    *recovery.VERBS,
    *treatment.VERBS,
    *fortune.VERBS,
]


def _ruleset(name: str, edition: Edition) -> RulesetWithVerbs:
    return RulesetWithVerbs(
        name=name,
        title=edition.title,
        about=edition.about,
        game="wfrp",
        characteristics=CHARACTERISTICS,
        skills=SKILLS,
        conditions={key: rule.described(key) for key, rule in sorted(edition.conditions.items())},
        options={
            key: option._replace(default=edition.defaults.get(key, option.default))
            for key, option in OPTIONS.items()
        },
        fields=FIELDS,
        marks_of_a_turn=[
            mark for mark, stance in ABILITIES.stances.items() if stance.ends_as_the_turn_comes
        ],
        combat_tables=(*BODY_PARTS, injury.FUMBLE),
        mishap_tables=(mishaps.MINOR, mishaps.MAJOR, mishaps.WRATH, MUTATION),
        our_table=our_table,
        unit_of_length="yd",
        fists=FISTS,
        example_damage="SB+4",
        misnamed_qualities={},
        verbs=[*_VERBS, *combat.PSYCHOLOGY_VERBS] if edition.psychology else _VERBS,
        tests_in_a_turn={},
        abilities=ABILITIES,
        play=_PLAY,
    )


WFRP = Game(
    name="wfrp",
    rulesets=[_ruleset(name, edition) for name, edition in EDITIONS.items()],
    arts=("spell", "prayer"),
    spell_tags=SPELL_TAGS,
    view=_VIEW,
    tactics=tactics.TACTICS,
)
