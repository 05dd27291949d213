"""The totals of a Test or a blow are the same whichever ability answers first.

A fight sorts abilities before it asks them, which would hide a fault. So these tests put the
questions themselves, to talents, traits, qualities and stances in shuffled orders.
"""

from functools import partial
from random import Random

import pytest
from helpers import Fight

from wfrp_tracker.engine.abilities import test as tests
from wfrp_tracker.engine.abilities.attack_moments import Attack
from wfrp_tracker.engine.abilities.blow import Blow
from wfrp_tracker.engine.abilities.stat_changes import ability_from_changes, parse_changes
from wfrp_tracker.engine.abilities.stats import stats_of
from wfrp_tracker.engine.combat.damage import IncomingBlow, apply_blow_modifiers, kinds_of_harm
from wfrp_tracker.model.events import sum_of

# An Ogre is larger and tougher than Anka, and wears armour of several kinds.
CASTS = {
    "core": "add Anka pc ws=45 bs=40 s=30 t=35 w=12 weapon=Axe:8 weapon=Bow:7:ranged;"
    " add Ogre s=50 t=60 w=40 size=enormous ap=3 armour=Hides:2:all armour=Helm:2:all:partial",
    "dh": "add Anka pc ws=45 bs=40 s=30 t=35 w=12 weapon=Axe:1d10+SB weapon=Bow:1d10+3:range30;"
    " add Ogre s=50 t=60 w=40 armour=Hides:6:all:primitive",
}
# Their handles.
ANKA, OGRE = "an", "og"
# Whatever an ability might waive or build on.
SITUATION = (
    *((name, -20) for name in ("off hand", "called shot", "two weapons", "darkness", "mounted")),
    ("extreme range", -30),
    ("aim", 20),
    ("2 to 1", 10),
)
DETAILS = ("", "fire", "poison", "poison and disease", "everyone")


def attack_with(scene, weapon, words):
    weapons = {each.name: each for each in stats_of(scene, ANKA).weapons}
    return Attack(ANKA, OGRE, weapons[weapon], frozenset(words.split()), called="head")


def totals_of_a_test(scene, own, opposing, *, skill, role="", weapon="Axe", words="", about=""):
    attack = attack_with(scene, weapon, words)
    test = tests.Test(scene, ANKA, skill, own, role, attack.weapon)
    test.attack, test.against, test.about, test.situation = attack, OGRE, about, SITUATION
    tests.apply_test_modifiers(test, own, opposing)
    return {
        "situation": sum_of(test.situation),
        "beyond the limits": sum_of(test.beyond_limits),
        "SL": [sum_of(terms) for terms in (test.sl, test.sl_if_passed, test.sl_if_failed)],
        "reversed": (bool(test.reversed_by), test.most_if_reversed),
        "passes anyway": test.auto_pass,
    }


def totals_of_a_blow(scene, dealing, taking, *, weapon, words="", critical=False):
    attack = attack_with(scene, weapon, words)
    base = (("", 20),)
    blow = Blow(scene, OGRE, "body", base, by=ANKA, weapon=attack.weapon, critical=critical)
    blow.roll, blow.sl, blow.degrees, blow.parried = 27, ("SL", 2), 4, True
    blow.words, blow.charged = attack.words, attack.charges
    blow.dealer_abilities, blow.kinds = dealing, kinds_of_harm(dealing)
    apply_blow_modifiers(blow, dealing, taking)
    return {
        "Damage": sum_of(blow.damage),
        "reduction": sum_of(blow.reduction(stats_of(scene, OGRE).armour_terms("body"))),
        "at least 1": blow.costs_a_wound_at_least,
        "dice": (blow.extra_dice, blow.spare_dice),
    }


def a_test(name, **given):
    questions = tests.Test, tests.OpposingTest
    return pytest.param(questions, partial(totals_of_a_test, **given), id=name)


def a_blow(name, **given):
    return pytest.param((Blow, IncomingBlow), partial(totals_of_a_blow, **given), id=name)


def some_that_answer(question, known, random):
    """About a third of the game's abilities that answer the question, and two effects."""
    chosen = [
        ability(random.randint(1, 3), random.choice(DETAILS))
        for ability in known
        if question in ability.handlers
        for _ in range(2 if ability.several else 1)
        if random.random() < 1 / 3
    ]
    blessing = ability_from_changes("Blessing", parse_changes("tests+10 sl+1 damage+2"))
    curse = ability_from_changes("Curse", parse_changes("attack-20 defence-5 sl-2 damage-1"))
    return tuple(random.sample([*chosen, blessing, curse], len(chosen) + 2))


@pytest.mark.parametrize("rules", CASTS)
@pytest.mark.parametrize(
    ("questions", "totals"),
    [
        a_test("a charge", skill="Melee (Basic)", role="attack", words="charge dual infighting"),
        a_test("a long shot", skill="Ranged (Bow)", role="attack", weapon="Bow", words="extreme"),
        a_test("a parry", skill="Melee (Basic)", role="parry"),
        a_test("a dodge", skill="Dodge", role="dodge", words="stepaside cramped"),
        a_test("Willpower against poison", skill="wp", about="poison"),
        a_blow("a blow", weapon="Axe"),
        a_blow("a Critical on a charge", weapon="Axe", words="charge", critical=True),
        a_blow("an aimed shot", weapon="Bow", words="aimed"),
        a_blow("a shot from afar", weapon="Bow", words="long"),
    ],
)
def test_the_order_of_abilities_never_changes_a_result(rules, questions, totals):
    scene = Fight(f"rules {rules}; {CASTS[rules]}; start").tracker.scene
    known = sorted(stats_of(scene, ANKA).registry, key=lambda each: (each.name, each.kind))
    random = Random(0)
    for _ in range(100):
        ours, theirs = (some_that_answer(each, known, random) for each in questions)
        # Reversing a shuffled order swaps every pair in it.
        names = [each.name for each in (*ours, *theirs)]
        assert totals(scene, ours, theirs) == totals(scene, ours[::-1], theirs[::-1]), names
