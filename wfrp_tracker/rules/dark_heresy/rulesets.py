"""The Dark Heresy rule set, put together."""

from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import Harmed
from wfrp_tracker.rules.changes import restore_wounds
from wfrp_tracker.rules.dark_heresy import actions, data, injury, policy, skill_tests, turn, view
from wfrp_tracker.rules.dark_heresy.verbs.combat import VERBS
from wfrp_tracker.rules.dark_heresy.verbs.fields import FIELDS
from wfrp_tracker.rules.ruleset import Play, Ruleset, View
from wfrp_tracker.rules.scene import Scene


def _initiative(_: Scene, combatant: Combatant) -> int | None:
    die, agility = combatant.initiative_die, combatant.profile.bonus("ag")
    return die + agility if isinstance(die, int) and agility is not None else None


DARK_HERESY = Ruleset(
    name="dh",
    title="Dark Heresy",
    about="Warhammer 40,000: reactions, bursts and ammunition.",
    game="dh",
    characteristics=data.CHARACTERISTICS,
    skills=data.SKILLS,
    conditions={key: rule.described(key) for key, rule in data.CONDITIONS.items()},
    options=data.OPTIONS,
    fields=FIELDS,
    marks_of_a_turn=actions.MARKS_OF_A_TURN,
    fists=None,
    example_damage="1d10+3",
    verbs=VERBS,
    arts=(),
    spell_tags={},
    play=Play(
        initiative=_initiative,
        initiative_die=lambda _: 10,
        loses_turn_to=injury.helpless,
        round_ends=injury.round_ends,
        round_started=actions.round_started,
        fight_ended=actions.fight_ended,
        wound=lambda scene, handle, amount: injury.take(scene, Harmed(handle, amount)),
        damage=injury.damage,
        heal=restore_wounds,
        gain_condition=injury.gain,
        shed_condition=injury.shed,
        means=injury.MEANS,
        is_down=policy.is_down,
        lacks=policy.lacks,
        take_turn=policy.take_turn,
    ),
    view=View(
        harm_words=("damage", "damage"),
        called_out="degrees",
        names_outcomes=False,
        example_profile="ws=35 t=30 ag=40 w=12",
        deeds=view.DEEDS,
        margin=skill_tests.margin,
        short_margin=skill_tests.short_margin,
        columns=view.columns,
        tags=view.tags,
        details=view.details,
        choices=view.choices,
        turn=turn.choices,
        figures=turn.figures,
        attack_picks=view.attack_picks,
        pages=view.pages,
        combatant_json=lambda c: {
            "damage": c.lost,
            "unloaded": [
                w.name.lower() for w in c.profile.weapons if actions.rounds_left(c, w) == 0
            ],
            "reaction": c.status == "in" and not actions.no_reaction(c),
        },
        policy=policy.POLICY,
    ),
)
