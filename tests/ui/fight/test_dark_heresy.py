"""The turn bar, the order and the exchange, in Dark Heresy."""

from gm import at_the_screen
from helpers import A_FIREFIGHT, Fight


def offered(fight, who, target):
    return [
        each.label
        for each in fight.tracker.game.view.turn(fight.tracker.scene, fight[who], fight[target])
    ]


def test_the_engaged_are_offered_pistols_and_no_other_gun():
    fight = Fight(f"{A_FIREFIGHT}; set sibyl weapon=Rifle:1d10:range90; engage s1 kade,sibyl")
    assert "Sword" in (labels := offered(fight, "kade", "scav1"))
    assert not any("Rifle" in each or "Suppress" in each for each in labels)
    assert "Stubber" in offered(fight, "scav1", "kade")
    assert offered(fight, "sibyl", "scav1")[0] == "Fists"
    fight.do("a s1 by sibyl with Fists 99").last(hit=False)


def test_first_aid_is_offered_whoever_the_target_is():
    assert "First aid: Kade" in offered(Fight(f"{A_FIREFIGHT}; kade -3; next"), "sibyl", "scav1")


async def test_a_pinning_test_is_no_parry_and_a_fear_test_is_no_exchange():
    async with at_the_screen(Fight(A_FIREFIGHT)) as gm:
        await gm.keys("suppress s1,s2 50")
        assert "Scav 1 tests" in gm.text
        await gm.keys("<escape>", "fear pcs 2")
        assert "no defence" not in gm.text


async def test_the_dice_of_a_grenade_name_each_victim():
    fight = Fight(f"{A_FIREFIGHT}; set kade weapon=Frag:1d10:thrown:blast3")
    async with at_the_screen(fight) as gm:
        await gm.enter("a s1,s2 with frag 12", "50", "5")
        assert all(each in gm.text for each in ("Damage to Scav 1", "Where on Scav 2"))


async def test_the_order_shows_half_an_action_for_the_pinned_and_no_critical_for_the_dead():
    script = "option injury full; s1 -22; kill s1; kade -2; kade +1; kade pinned"
    async with at_the_screen(Fight(f"{A_FIREFIGHT}; {script}")) as gm:
        order = "".join(gm.lines[:6])
        assert ("half" in order, "body 2?" in order, "1 Wound" in gm.text) == (True, False, True)


def test_a_gun_or_a_power_leads_for_one_who_is_not_engaged():
    fight = Fight(f"{A_FIREFIGHT}; add gang boss; add rogue psyker")
    assert offered(fight, "gang boss", "kade")[0] == "Heavy Pistol"
    assert offered(fight, "rogue psyker", "kade")[0] == "Mind Splinter"


def test_hits_that_a_burst_had_left_over_are_offered_to_another_foe():
    fight = Fight(f"{A_FIREFIGHT}; set s1 w=1 wounds=1; a s1 auto noreact 03 dmg=9")
    [also] = [each for each in fight.tracker.second_thoughts() if each.label == "Also Scav 2"]
    assert fight.do(also.line)["scav2"].lost


async def test_a_d5_is_asked_for_as_a_d5():
    async with at_the_screen(Fight(f"{A_FIREFIGHT}; kade -5")) as gm:
        await gm.enter("fate kade heal")
        assert "type Kade's d5" in gm.text
