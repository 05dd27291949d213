"""Grapples, mounts, cover, falls, Extended Tests and the optional rules."""

import pytest
from helpers import A_CORE_FIGHT, Fight

from wfrp_tracker.views.headlines import headlines


@pytest.fixture
def fight():
    return Fight(A_CORE_FIGHT)


@pytest.fixture
def riding(fight):
    return fight.do("add warhorse ally; mount anka on warhorse")


def test_a_grapple_takes_hold_without_damage_and_then_ignores_armour(fight):
    fight.do("set m1 ap=4 s=35; grapple m1 31 62")
    fight.has("mook1", wounds=20, conditions={"entangled": 1}, grappling=["Anka"])
    fight.do("grapple m1 damage 25 43").last(target=40, defence_target=25, wounds_lost=5)


def test_a_grappler_with_more_advantage_lets_go_without_a_test(fight):
    fight.do("grapple m1 31 62; grapple m1 escape").has("mook1", conditions={}, grappling=[])


def test_outsiders_hit_the_grappler_with_less_advantage_more_easily(fight):
    fight.do("grapple m1 31 62; a anka by m2 alone 91 91").last(target=45)
    fight.do("undo; set anka adv=0; set m1 adv=1; a anka by m2 alone 91 91").last(target=55)


def test_a_struggle_needs_a_grapple(fight):
    fight.refuses("grapple m1 damage", "not grappling")


def test_a_mounted_charge_has_the_mounts_strength_and_size(riding):
    riding.do("set anka s=20; a m1 charge dodge 48 35").last(target=80, damage=16)


def test_a_rider_is_harder_to_hit_and_dodges_worse(riding):
    riding.do("a anka by m1 dodge 91 91").last(target=25, defence_target=15)


def test_a_mount_has_no_turn_of_its_own_until_it_is_left(riding):
    riding.do("set warhorse init=30; round; next").has(active="Mook 1")
    riding.do("dismount anka; round; next").has(active="Warhorse")


def test_a_mount_travels_with_the_party(riding):
    riding.do("warhorse -4; party save")
    Fight("rules core; add party").has("anka", mount="Warhorse").has("warhorse", wounds=23)


def test_nobody_rides_two_mounts(riding):
    riding.do("add horse ally").refuses("mount anka on horse", "with Warhorse already")


def test_cover_and_darkness_are_held_to_the_limit(fight):
    fight.do("a m1 with bow cover=medium dark 31").last(target=15, hit=False)


def test_a_shot_that_passes_only_for_the_group_has_no_sl(fight):
    fight.do("a m1 with bow group=5 51").last(target=65, sl=0, wounds_lost=4)


def test_a_near_miss_into_a_melee_hits_the_friend(fight):
    fight.do("add Ben pc t=30 w=10; engage ben m1; a m1 with bow intomelee 32")
    fight.has("ben", wounds=5).has("mook1", wounds=20)


def test_a_shot_does_not_stray_if_it_would_be_at_the_limit_without_the_melee(fight):
    fight.do("add Ben pc t=30 w=10; engage ben m1; a m1 with bow intomelee dark 32")
    fight.last(target=15).has("ben", wounds=10)


def test_a_breath_uses_up_an_aim_and_extra_effort(fight):
    fight.do("option advantage group; set m1 bs=30 trait=Breath:5; adv m1 +6; aim m1")
    fight.do("spend m1 effort; a anka by m1 with breath 90 10").last(target=60)
    fight.do("a anka by m1 with breath 90 10").last(target=30)


def test_a_struggle_in_a_grapple_uses_up_extra_effort(fight):
    fight.do("option advantage group; grapple m1 31 62; adv anka +2; spend anka effort")
    fight.do("grapple m1 hold 11 90").last(target=50).do("test anka s 11").last(target=40)


def test_treating_uses_up_extra_effort(fight):
    fight.do("option advantage group; set anka int=30 heal=40; adv anka +2; anka -3")
    fight.do("spend anka effort; treat anka 11").last(target=50)
    fight.do("test anka heal 11").last(target=40)


def test_a_fall_ignores_armour_and_a_good_jump_is_harmless(fight):
    fight.do("set anka ap=3; fall anka 4 6").has("anka", wounds=5, conditions={"prone": 1})
    fight.do("undo; fall anka 4 jump=21").has("anka", wounds=20)


def test_an_extended_test_adds_up_with_its_helpers(fight):
    fight.do("extended 5 anka athletics helpers=2 21").last(target=50)
    fight.do("extended 5 anka athletics 91").has("anka", counters={})
    fight.do("extended 5 anka athletics +3; extended 5 anka athletics +2").says("completes")


def test_a_deathblow_follows_a_hit_on_a_smaller_foe(fight):
    fight.do("set anka size=large; a m1 dodge 24 45; a m2 deathblow dodge 24 45")
    assert fight["mook2"].lost and "!" not in fight.log


def test_a_wound_starts_the_reloading_again(fight):
    fight.do("set anka weapon=Bow:7:ranged:reload3; a m1 with bow 91; reload anka 28; anka -1")
    fight.do("reload anka 28").has("anka", unloaded=["bow"])


def test_an_empty_weapon_still_fires_with_a_warning(fight):
    fight.do("set anka weapon=Bow:7:ranged:reload3; a m1 with bow 91; a m1 with bow 23")
    fight.last(hit=True).says("reload")


@pytest.mark.parametrize(
    ("setting", "line", "cause"),
    [
        ("set anka trait=Bite:5", "a m1 with bite free", "costs 1 Advantage"),
        ("set anka bs=30 adv=2 trait=Vomit", "a m1 with vomit", "costs 3 Advantage"),
        ("set anka adv=1", "frenzy anka", "does not have Frenzy"),
        ("set anka trait=Hatred:Elves", "hatred anka", "Nobody here"),
        ("set anka trait=Disarm; set m1 size=large", "disarm m1", "too large"),
        ("set anka trait=Dual Wielder", "a m1 dual", "no second weapon"),
        ("set anka adv=1", "a m1,m2 with bow", "one target"),
        (
            "set anka weapon=Gun:9:ranged:blackpowder; a m1 with gun 88",
            "a m1 with gun",
            "destroyed",
        ),
    ],
)
def test_what_cannot_be_used_is_refused_with_the_reason(fight, setting, line, cause):
    fight.do(setting).refuses(line, cause)


def test_each_ability_has_an_honest_state(fight):
    fight.do('set m1 trait=night-vision trait=VENOM trait=Big trait=Etiquette trait="Third Eye"')
    known = {"night-vision": "reminder", "venom": "applied", "big": "included"}
    fight.has("mook1", abilities=known | {"etiquette": "noncombat", "third eye": "unknown"})


def test_totals_are_raised_only_by_set_and_only_once(fight):
    fight.do("add Brute s=40 t=40 ag=30 trait=Big; set brute trait=Big; set m1 trait=Big")
    assert [fight[each].profile.characteristics["s"] for each in ("brute", "mook1")] == [40, 40]


@pytest.mark.parametrize(
    ("option", "line", "wanted"),
    [
        ("sl fast", "test anka melee 41", {"sl": 4}),
        ("sl fast", "test anka melee 71", {"sl": -2}),
        ("sl fast", "test anka melee 03", {"sl": 1}),
        ("above-100 on", "set anka melee=125; test anka melee 41", {"sl": 10}),
        ("doubles all", "test anka melee 44", {"outcome": "Astounding Success"}),
        ("doubles all", "test anka melee 55", {"outcome": "Astounding Failure"}),
    ],
)
def test_an_optional_rule_changes_the_test(fight, option, line, wanted):
    fight.do(f"option {option}; {line}").last(**wanted)


def test_up_in_arms_adds_to_a_critical_for_each_wound_past_zero(fight):
    fight.do("option criticals up-in-arms; set anka wounds=1; damage anka 6 crit=31").says("51")


@pytest.mark.parametrize(("rules", "scores"), [("core; option initiative d10", "i=30"), ("dh", "")])
def test_copies_can_share_one_initiative_roll(rules, scores):
    def rolls(option):
        fight = Fight(f"rules {rules}; option copies {option}; add Rat x9 ag=30 {scores}; start")
        return {each["initiative"] for each in fight.state["combatants"]}

    assert len(rolls("together")) == 1 < len(rolls("each"))


def test_the_bar_offers_what_can_be_paid_for_and_an_area_at_every_foe(fight):
    def bar():
        scene = fight.tracker.scene
        return {
            c.label: c for c in fight.tracker.game.view.turn(scene, fight["anka"], fight["mook2"])
        }

    fight.do("set anka bs=40 adv=1 trait=Bite:5 trait=Breath:5:fire")
    assert [label for label in bar() if "Adv" in label or "Breath" in label] == ["Bite (1 Adv)"]
    fight.do("adv anka").do(bar()["Breath at all foes"].filled("12 def=91,91,91"))
    assert all("ablaze" in fight[f"mook{n}"].conditions for n in (1, 2, 3))


def test_a_mount_joins_its_riders_side_and_takes_them_down_with_it(fight):
    fight.do("add horse; mount anka on horse").has("horse", side="ally")
    fight.do("fall horse 3").says("fall an 3")


def test_only_the_worst_condition_hampers_a_grappler(fight):
    fight.do("grapple m1 31 62; m1 fa2; grapple m1 hold 25 43").last(defence_target=10)


def test_a_test_that_a_blow_sets_off_has_a_headline(fight):
    fight.do("set anka trait=Iron Jaw; set m1 bs=20 adv=3 trait=Vomit")
    fight.do("a anka by m1 with vomit 15 def=90 ironjaw=22")
    told = headlines(fight.encounter, fight.tracker.history.steps[-1].events)
    assert "Anka passes Endurance, +2 SL" in [each.sentence for each in told]


def test_a_breath_ends_surprise_as_any_attack_does():
    fight = Fight(f"{A_CORE_FIGHT}; set anka bs=40 adv=2 trait=Breath:3:cold; m1 surprised")
    fight.do("a m1 with breath 95").has("mook1", conditions={})
