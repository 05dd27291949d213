"""What follows from a step goes with it, and a group is counted again."""

import pytest
from helpers import A_FIREFIGHT, Fight

AMBUSH = (
    "rules core; add Anka pc i=40 ws=45 s=30 t=30 ag=30 wp=30 w=12 ap=1 fate=2 fortune=2"
    " weapon=Axe:8; add Reaver ws=40 t=30 i=10 w=20 weapon=Club:6; start"
)
A_CRITICAL = f"{AMBUSH}; attack anka by reaver unopposed 11 crit=40"
A_MOB = (
    "rules core; add Anka pc i=50 ws=40 t=30 ag=30 w=40 weapon=Axe:8;"
    " add Goblin x3 ws=30 t=30 ag=30 i=10 w=9 weapon=Club:6; start"
)


@pytest.mark.parametrize("injury", ["Gash -3 bleeding2 for 30 days", "Beheaded dead"])
@pytest.mark.parametrize(
    "mend",
    ["fix step=5 roll=90", "fix step=5 crit=41", "undo step=5", "deflect", "fate anka blow"],
)
def test_an_injury_goes_with_the_roll_that_it_answered(injury, mend):
    fight = Fight(f"{A_CRITICAL}; injury anka {injury}")
    before = fight.encounter
    assert f"Drops “injury anka {injury[:8]}" in fight.preview(mend)
    fight.do(mend).says("is dropped: the roll that it answered")
    fight.has("anka", status="in", injuries=[], conditions={})
    assert len(fight["anka"].unnamed) == ("crit=41" in mend)
    assert fight.do("undo").encounter == before


def test_an_injury_stays_while_its_roll_does():
    fight = Fight(f"{A_CRITICAL}; injury anka Gash -1; fix step=5 roll=22")
    fight.has("anka", injuries=["gash"], unnamed=[], critical_wounds=1)


def test_fate_cancels_the_blow_and_not_only_what_was_looked_up():
    Fight(f"{A_CRITICAL}; injury anka Gash -3; fate anka blow").has("anka", wounds=12, fate=1)


def test_the_dead_may_cheat_a_death_that_was_looked_up_or_cancel_its_blow():
    fight = Fight(f"{A_CRITICAL}; injury anka Beheaded dead")
    assert any(each.line.startswith("fate") for each in fight.tracker.second_thoughts())
    fight.do("fate anka").has("anka", status="out", fate=1)
    fight.do("fix step=5 roll=90").says("Anka no longer dies").has("anka", status="in", fate=2)


def test_fortune_takes_away_the_fumble_that_was_looked_up():
    fight = Fight(f"{AMBUSH}; attack reaver by anka unopposed 99; suffer anka Stumble -1 prone")
    fight.do("fortune anka 12").has("anka", wounds=12, conditions={}, unnamed=[])


def test_of_two_injuries_only_the_one_whose_roll_is_gone_goes():
    fight = Fight(
        f"{AMBUSH}; crit anka body 20; crit anka head 30; injury anka Cut; injury anka Rib"
    )
    fight.do("undo step=6").has("anka", injuries=["rib"], critical_wounds=1, unnamed=[])
    fight.do("undo; undo step=5").has("anka", injuries=["cut"], critical_wounds=1, unnamed=[])


def test_an_answer_does_not_pass_to_an_earlier_roll_that_fell_the_same():
    fight = Fight(f"{AMBUSH}; crit anka body 20; crit anka body 20; injury anka Rib")
    fight.do("undo step=6").has("anka", injuries=[], unnamed=["body, 20"])
    fight.do("undo; undo step=5").has("anka", injuries=["rib"], unnamed=[])


def test_an_answer_does_not_take_a_roll_that_a_mend_adds():
    fight = Fight(f"{AMBUSH}; crit anka body 20; anka -1; injury anka Rib; injury anka Sprain")
    fight.do("fix step=6 as crit anka head 30")
    fight.has("anka", injuries=["rib", "sprain"], unnamed=["head, 30"], critical_wounds=3)


def test_in_dark_heresy_fate_takes_away_what_was_looked_up():
    fight = Fight(f"{A_FIREFIGHT}; option injury full; kade -12; next")
    fight.do("attack kade by scav1 with pipe 12 def=90 dmg=9")
    fight.do("injury kade Crushed dead; fate kade reroll 01").says("is dropped")
    fight.has("kade", status="in", fate=2, critical_wounds=0)


def test_those_caught_in_a_mishap_go_free_with_it():
    fight = Fight(f"{AMBUSH}; mishap reaver minor 40; mishap anka minor 40 caught")
    fight.do("suffer anka Scorched -2; fix step=5 as mishap reaver minor 41").has(
        "anka", wounds=12, unnamed=[]
    )


def test_a_line_that_was_offered_goes_with_the_offer():
    fight = Fight(f"{AMBUSH}; add Horse ally t=30 w=20; mount anka on horse; fall horse 3")
    fight.do("fall anka 3")
    assert fight["anka"].lost
    fight.do("undo step=7").says("“fall anka 3” is dropped").has("anka", wounds=12)


def test_a_dropped_step_stays_in_the_log_of_a_reopened_save():
    fight = Fight(f"{A_CRITICAL}; injury anka Gash; fix step=5 roll=90", save="Ambush").reopened()
    assert "is dropped" in fight.tracker.history.steps[-1].events[0].text
    assert "Drops" not in fight.preview("fix roll=91")
    fight.do("fix roll=11").has("anka", injuries=[], critical_wounds=1)


def test_a_new_target_may_leave_a_die_unused():
    fight = Fight(f"{AMBUSH}; add Gnat ws=30 t=20 w=2; attack gnat by anka 23 61")
    fight.do("fix target=reaver").has("gnat", wounds=2).has("reaver", wounds=11)


@pytest.mark.parametrize(
    "line",
    [
        "foes -2",
        "all -2",
        "goblins -2",
        "g1-3 -2",
        "test foes t",
        "attack anka by g1-3",
        "g1,foes -2",
    ],
)
def test_a_group_takes_in_the_revived_and_lets_go_of_the_killed(line):
    def named(fight):
        return {getattr(each, "who", "") for each in fight.tracker.history.steps[-1].events}

    fight = Fight(f"{A_MOB}; kill g2; {line}", save="Mob").reopened()
    assert {"g1", "g2", "g3"} & named(fight) == {"g1", "g3"}
    assert {"g1", "g2", "g3"} & named(fight.do("fix step=5 as kill g3")) == {"g1", "g2"}
    assert {"g1", "g2", "g3"} <= named(fight.do("undo step=5"))


def test_a_mob_that_loses_one_keeps_each_its_typed_die():
    fight = Fight(f"{A_MOB}; g1 -1; attack anka by g1-3 roll=71,72,73; fix step=5 as kill g1")
    tests = [e for e in fight.tracker.history.steps[-1].events if e.kind == "test"]
    assert {e.who: e.roll for e in tests if e.die == "roll"} == {"g2": 72, "g3": 73}


def test_a_list_of_names_is_no_group():
    Fight(f"{A_MOB}; kill g2; g1,g3 -2; undo step=5").has("goblin 2", wounds=9)


def test_a_group_with_nobody_left_is_dropped():
    Fight(f"{A_MOB}; g1 -1; foes -2; fix step=5 as kill foes").says("nobody is left")


def test_one_whom_a_mend_revives_rests_with_the_party():
    fight = Fight(f"{AMBUSH}; add Bruno pc t=30 w=9; bruno -4; kill bruno; end fight; days 3")
    fight.do("undo step=7").has("bruno", wounds=9)
