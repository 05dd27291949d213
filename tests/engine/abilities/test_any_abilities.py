"""What must hold of any abilities and effects, in either game."""

import pytest
from helpers import Fight
from hypothesis import given
from hypothesis import strategies as st
from lines import CAST

from wfrp_tracker.games.registry import RULESETS

CHANGES = st.lists(
    st.builds(
        "{}{:+}".format,
        st.sampled_from(
            ["ws", "s", "t", "ag", "dodge", "attack", "defence", "tests", "sl", "damage", "ap"]
        ),
        st.integers(-60, 60),
    )
    | st.sampled_from(["trait=Ward:5", "trait=Armour:2", "trait=Fast", "trait=Tearing"]),
    min_size=1,
    max_size=4,
).map(" ".join)
EXCHANGES = "a m1 by an charge; a an by m2; t an t; damage an 6; round; next"


def begun(rules, script, seed):
    cast = "; ".join(CAST[RULESETS[rules].game])
    return Fight(f"rules {rules}; {cast}; set all w=99; set all wounds=99; {script}", seed=seed)


def outcome(fight):
    state = fight.do(EXCHANGES).state
    for each in state["combatants"]:
        each["effects"].sort()
    return state["combatants"], state["last"]


@pytest.mark.parametrize("rules", ["core", "dh"])
@given(changes=CHANGES, seed=st.integers(0, 99), way=st.integers(0, 2))
def test_an_effect_that_has_ended_leaves_every_number_as_it_was(rules, changes, seed, way):
    lasting, end = [("for 1", "round"), ("until m1", "round"), ("", "unset all spell")][way]
    plain = begun(rules, "start" if "unset" in end else "start; round", seed)
    touched = begun(rules, "start", seed)
    touched.do(f"effect all Spell {changes} {lasting}; {end}")
    if way == 1:
        for fight in (plain, touched):
            fight.do("round")
    assert touched.encounter == plain.encounter
    assert outcome(touched) == outcome(plain)


@pytest.mark.parametrize("rules", ["core", "dh"])
@given(data=st.data(), effects=st.lists(CHANGES, max_size=3), seed=st.integers(0, 99))
def test_a_fight_goes_the_same_in_whatever_order_abilities_were_given(rules, data, effects, seed):
    known = [each for each in RULESETS[rules].abilities if each.kind != "stance"]
    names = sorted({f'"{each.name}:4"' for each in known})
    traits = data.draw(st.lists(st.sampled_from(names), max_size=8, unique=True))
    lines = [f"set all trait={name}" for name in traits]
    lines += [f"effect all E{n} {changes}" for n, changes in zip("abc", effects, strict=False)]
    one, other = (
        begun(rules, "; ".join([*order, "start"]), seed)
        for order in (lines, data.draw(st.permutations(lines)))
    )
    assert outcome(one) == outcome(other)
