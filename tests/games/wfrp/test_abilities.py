"""Abilities in a fight."""

import pytest
from helpers import A_CORE_FIGHT, Fight

from wfrp_tracker.engine.abilities.ability import Ability, on
from wfrp_tracker.engine.combat.combatant_state import ConditionGained, add_stacks
from wfrp_tracker.games.wfrp.rules.entries import ABILITIES, trait
from wfrp_tracker.views.script_output import as_text


@pytest.fixture
def fight():
    return Fight(A_CORE_FIGHT)


def test_the_trait_fast_is_no_harder_to_parry_but_the_quality_is(fight):
    fight.do("set m1 trait=Fast; a anka by m1 parry 91 21").last(defence_target=50)
    fight.do("undo; set m1 weapon=Club:7:fast; a anka by m1 parry 91 21").last(defence_target=40)


def test_a_swarm_ignores_size(fight):
    fight.do("set m1 size=tiny trait=Swarm; a m1 with bow 83").last(target=85, damage=7)


def test_a_tail_attack_is_free_and_knocks_the_smaller_down(fight):
    fight.do("set m1 size=large adv=1 trait=Tail Attack:6; a anka by m1 with tail free dodge 12 91")
    assert "prone" in fight["anka"].conditions


def test_a_shot_that_needs_the_size_bonus_has_no_sl(fight):
    fight.do("set m1 size=large; a m1 with bow 58").last(target=65, sl=0)
    fight.do("fix roll=38").last(sl=3)


def test_resilience_wins_an_opposed_test(fight):
    fight.do("set m1 ws=80; a m1 78 12; resilience anka 23").last(winner="Anka", net_sl=1)


def test_a_bow_that_is_fired_while_engaged_warns_and_a_pistol_does_not(fight):
    assert "Pistol" in fight.do("engage anka m1; a m1 with bow 91 91").log
    fight.do("set anka weapon=Gun:8:ranged:pistol")
    assert "Pistol" not in fight.do("a m1 with gun 91 91").log


def test_a_point_blank_shot_cannot_miss_the_unconscious(fight):
    fight.do("m1 un; a m1 with bow pointblank at=head 97").last(hit=True, location="head")


def test_one_who_fainted_at_no_wounds_wakes_only_once_healed(fight):
    fight.do("set anka wounds=0 unconscious=1; rest anka 1")
    assert "unconscious" in fight["anka"].conditions


def test_luck_raises_the_refill(fight):
    fight.do("set anka fate=2 fortune=0 trait=Luck:1; refill anka").has("anka", fortune=3)


def test_the_bestial_only_dodge(fight):
    fight.do("set m1 ws=60 trait=Bestial; a m1 91 91").last(defence_target=30)


def test_immunity_to_psychology_needs_no_test(fight):
    fight.do("set anka trait=Immunity to Psychology; fear anka 2")
    assert not fight["anka"].fears


def test_a_charge_earns_nothing_while_engaged(fight):
    fight.do("a m1 charge 91 21").last(target=60).do("a m1 charge 91 21").last(target=50)


def test_fortune_buys_the_first_place_for_one_round(fight):
    fight.do("set anka init=1; next; fortune anka first; round").has(active="Anka", round=2)
    fight.has("anka", fortune=1).do("round").has(active="Mook 1")


def test_no_deflection_against_a_blow_that_ignores_armour(fight):
    fight.do("set anka ap=1 wounds=1; damage anka 9 noarmour crit=20")
    fight.refuses("deflect anka", "ignore")


def test_abilities_that_set_each_other_off_come_to_an_end(fight, monkeypatch):
    monkeypatch.setattr(ABILITIES, "_entries", {**ABILITIES._entries})

    @trait("Spite", "Whoever has it shares each Condition with their foes.")
    class Spite(Ability):
        @on
        def shares(self, gained: ConditionGained):
            for foe in gained.scene[gained.owner].engaged:
                add_stacks(gained.scene, foe, gained.condition, 1)

    fight.do("set anka,m1 trait=Spite; engage anka m1; anka bleeding")
    fight.has("anka", conditions={"bleeding": 2}).has("mook1", conditions={"bleeding": 1})


def test_robust_softens_the_flames(fight):
    fight.do("set anka trait=Robust:2; anka,m1 ablaze; round")
    fight.do("roll anka ablaze 9; roll m1 ablaze 9; next")
    fight.has("anka", wounds=16).has("mook1", wounds=14)


def test_a_venoms_difficulty_is_that_of_the_test_against_it(fight):
    fight.do("set m1 trait=Venom:hard; a anka by m1 12 91; round")
    assert "Endurance, needs 0" in "".join(as_text(fight.tracker.scene))


def test_defensive_counts_for_each_hand_once_the_hands_are_known(fight):
    fight.do("set anka weapon=Sword:8:defensive weapon=Buckler:5:defensive")
    fight.do("a anka by m1 parry 41 41").last(net_sl=3)
    fight.do("undo; wield anka sword and buckler; a anka by m1 parry 41 41").last(net_sl=4)
