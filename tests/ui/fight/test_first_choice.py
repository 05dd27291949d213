"""A turn is its dice and Enter: the bar's first choice, and what it leads in with."""

from gm import at_the_screen
from helpers import A_CORE_FIGHT, Fight

A_PRIEST = (
    "rules core; add Odo pc from=Roadside Friar i=60 prayer=Blessing of Battle;"
    " add Anka pc from=Knight; add Bruno pc from=Mercenary; add orc; start"
)
TWO_AND_THREE_MOOKS = (
    "rules core; add Anka pc ws=40 t=30 i=50 ag=30 w=30 weapon=Axe:8;"
    " add Mook x3 ws=30 t=30 i=40 ag=30 w=30 weapon=Club:7;"
    " add Bo pc ws=40 t=30 i=10 ag=30 w=30 weapon=Axe:8; start"
)
A_HORSE_AND_NINE = "rules core; add Anka pc from=Knight; add horse ally; add goblin x9; start"


def last_lines(fight, count):
    return [step.line for step in fight.tracker.history.steps[-count:]]


async def test_dice_after_the_action_are_the_next_combatants():
    fight = Fight(f"{A_CORE_FIGHT}; remove m2,m3; a m1 95 96")
    async with at_the_screen(fight) as gm:
        assert "[Mook 1: Club" in gm.text
        assert fight.encounter.active == "an"
        await gm.keys("?", "4", "1", "<enter>")
    assert last_lines(fight, 2) == ["next", "attack an ? 41"]


async def test_dice_pass_over_a_foe_who_can_do_nothing():
    fight = Fight(f"{A_CORE_FIGHT}; m1 stunned; m2 -20; a m3 95 96")
    async with at_the_screen(fight) as gm:
        await gm.enter("95 12")
        assert "does nothing" not in gm.text
    assert fight.encounter.active == "m3"


async def test_the_arrows_aim_the_next_ones_choice_and_reach_the_last_enemy_either_way():
    fight = Fight(f"{A_CORE_FIGHT}; add Bruno pc ws=40 i=40 weapon=Axe:8; round; a m1 95 96")
    async with at_the_screen(fight) as gm:
        await gm.keys("<up>")
        assert "at Mook 3" in gm.text
        await gm.keys("<down>", "<down>")
        await gm.enter("95 96")
    assert last_lines(fight, 2) == ["next", "attack m2 95 96"]


async def test_the_die_goes_to_the_test_that_the_screen_shows_first():
    fight = Fight(f"{A_CORE_FIGHT}; set anka m=4; distance 10; fear anka 1 from m1")
    async with at_the_screen(fight) as gm:
        assert "type Anka's Cool" in gm.text
        await gm.enter("99")
    assert fight["anka"].place == 0
    assert fight.tracker.history.steps[-1].dice[0][1:3] == ("cool", 99)


async def test_after_a_fight_the_bleeding_come_before_saving_the_party():
    fight = Fight(f"{A_CORE_FIGHT}; set anka heal=50; anka bleeding; end fight")
    async with at_the_screen(fight) as gm:
        await gm.enter("12")
    assert "bleeding" not in fight["anka"].conditions


async def test_a_step_too_long_for_the_log_shows_its_start():
    fight = Fight(f"{A_CORE_FIGHT}; add Rat x19 w=9 t=10; rats -1")
    async with at_the_screen(fight) as gm:
        assert "Rat 1 is hurt" in " ".join(gm.text.split())
        assert "more lines: PgDn" in gm.text
        await gm.keys("<pagedown>")
        assert "Rat 19 is hurt" in gm.text


async def test_a_refused_die_does_not_pass_the_turn():
    fight = Fight(f"{A_CORE_FIGHT}; remove m2,m3; a m1 95 96")
    async with at_the_screen(fight) as gm:
        await gm.enter("123")
    assert fight.encounter.active == "an"


async def test_the_prone_stand_up_before_they_strike():
    fight = Fight(f"{A_CORE_FIGHT}; anka prone")
    async with at_the_screen(fight) as gm:
        assert "[Stand, Sword" in gm.text
        await gm.enter("95 96")
    fight.has("anka", conditions={}).last(target=50)


async def test_a_mob_shares_out_its_attacks_and_asks_for_each_players_die():
    fight = Fight(f"{A_CORE_FIGHT}; add Bruno pc ws=40 t=30 w=20 i=10; round; next")
    async with at_the_screen(fight) as gm:
        await gm.enter("?", "95", "95", "95")
    assert [[*fight[name].engaged] for name in ("anka", "bruno")] == [["m1", "m3"], ["m2"]]


async def test_a_mob_far_off_runs_in_as_one():
    fight = Fight("rules core; add Anka pc from=Knight; add orc x4; distance 60; start; next")
    async with at_the_screen(fight) as gm:
        await gm.enter("?", "")
    assert fight.encounter.round == 2
    assert all(fight[f"orc{n}"].place < 40 for n in range(1, 5))


async def test_a_turn_in_which_nothing_can_be_done_is_one_key():
    fight = Fight(f"{A_CORE_FIGHT}; anka stunned")
    async with at_the_screen(fight) as gm:
        await gm.enter("")
    assert fight.encounter.active == "m1"


async def test_enter_ends_a_fight_that_is_won_unless_a_pc_still_bleeds():
    fight = Fight(f"{A_CORE_FIGHT}; kill foes; anka bleeding")
    async with at_the_screen(fight) as gm:
        assert "Enter end the round" in gm.text
        await gm.enter("cond anka bleeding -1", "")
    assert fight.encounter.phase == "over"


async def test_a_blessing_known_only_by_name_is_for_a_friend_and_the_arrows_pick_another():
    async with at_the_screen(Fight(f"{A_PRIEST}; engage bruno orc"), (200, 40)) as gm:
        await gm.click("Blessing of Battle")
        assert "on Bruno" in gm.text
        await gm.keys("<down>")
        assert "on Bruno" not in gm.text
        assert "[Blessing of Battle" in gm.text


async def test_a_healer_first_sees_to_a_friend_who_is_badly_hurt():
    async with at_the_screen(Fight(f"{A_PRIEST}; set anka wounds=2")) as gm:
        assert "[Mended Hem" in gm.text
        assert "on Anka" in gm.text


async def test_a_name_with_an_entry_in_it_is_offered_that_entry():
    fight = Fight("rules core")
    async with at_the_screen(fight) as gm:
        await gm.enter("add goblin archer x3", "", "add wolf spider", "no")
    assert fight["Goblin Archer 3"].name == "Goblin Archer 3"
    assert fight["Goblin Archer 3"].wielding == ("Short Bow",)
    assert fight["wolf spider"].profile.max_wounds is None


async def test_copies_share_a_row_of_the_sheet_and_their_dice_are_one_key():
    fight = Fight(f"{A_HORSE_AND_NINE}; fear goblins 1 from horse; round")
    async with at_the_screen(fight) as gm:
        assert gm.text.count("or rolled") == 1
        assert "Goblin ×9" in gm.text
        await gm.enter("")
    assert fight.encounter.round == 2


async def test_several_dice_fill_several_rows_at_the_rounds_end():
    fight = Fight(f"{A_CORE_FIGHT}; all stunned; round")
    async with at_the_screen(fight) as gm:
        await gm.enter("85 20 30 40 50")
        assert "Nothing calls for the die 50" in gm.text
        await gm.enter("85 20 30")
    assert [*fight.encounter.answers.values()] == [85, 20, 30]


async def test_a_die_after_a_full_sheet_is_the_next_rounds_unless_a_row_is_picked():
    fight = Fight(f"{A_CORE_FIGHT}; m1 stunned; round")
    async with at_the_screen(fight) as gm:
        await gm.enter("85")
        await gm.keys("<up>", "86", "<enter>")
        assert [*fight.encounter.answers.values()] == [86]
        await gm.enter("95 96")
    assert last_lines(fight, 2) == ["next", "attack m1 with Sword 95 96"]


async def test_any_attack_word_mends_the_picked_step():
    fight = Fight(f"{A_CORE_FIGHT}; a m1 with bow 41")
    async with at_the_screen(fight) as gm:
        await gm.keys("<ctrl+l>", "cover=medium", "<enter>")
    fight.last(target=25)


async def test_a_mend_asks_for_a_players_die_that_it_newly_needs():
    fight = Fight(f"{A_CORE_FIGHT}; a anka by m1 unopposed 95; m2 -1")
    async with at_the_screen(fight) as gm:
        await gm.enter("fix step=-2 as a anka by m1 95")
        assert "type Anka's roll" in gm.text
        fight.has("anka", advantage=0)
        await gm.enter("12")
    fight.has("anka", advantage=1).has("mook2", wounds=19)
    assert len(fight.tracker.history.done[-1].new) == 2


async def test_a_mend_asks_for_a_die_of_a_later_step_and_can_be_dropped():
    fight = Fight(f"{A_CORE_FIGHT}; anka unconscious; a anka by m1 with club 95; anka +20")
    before = fight.encounter
    async with at_the_screen(fight) as gm:
        await gm.enter("undo step=-3")
        assert "type Anka's roll" in gm.text
        await gm.keys("<ctrl+z>")
        assert (fight.encounter, fight.tracker.pending) == (before, None)
        await gm.enter("undo step=-3", "12")
    fight.has("anka", advantage=1, conditions={})


async def test_conditions_outrank_the_figures_beside_them():
    async with at_the_screen(Fight(f"{A_CORE_FIGHT}; m1 bl2 st1 prone; distance 10")) as gm:
        assert "Bleeding 2 Stunned 1 Prone" in " ".join(gm.text.split())


async def test_a_draw_to_roll_again_leaves_the_action():
    fight = Fight(A_CORE_FIGHT.replace("core", "starter")).do("a m1 41 21")
    async with at_the_screen(fight) as gm:
        assert "roll again" in gm.text
        assert "type Anka's roll" in gm.text


async def test_a_mobs_turn_is_one_choice_and_each_players_die():
    fight = Fight(TWO_AND_THREE_MOOKS).do("engage anka m1,m2; engage bo m3; next")
    async with at_the_screen(fight) as gm:
        assert "[Mob of 3" in gm.text
        await gm.enter("91", "21", "23", "24")
        step = fight.tracker.history.steps[-1]
        assert [(die.who, die.face) for die in step.dice if die.what == "def"] == [
            ("an", 21),
            ("an", 23),
            ("bo", 24),
        ]


async def test_the_arrows_go_through_enemies_before_friends():
    async with at_the_screen(Fight(TWO_AND_THREE_MOOKS).do("next")) as gm:
        await gm.keys("<down>")
        assert "at Bo" in gm.text


async def test_a_rounds_end_with_only_foes_dice_is_one_key_unless_the_gm_rolls_for_them():
    for first, round_after in (("a m1 23", 2), ("a m1 23 91", 1)):
        script = f"{TWO_AND_THREE_MOOKS}; {first}; m2 stunned; next; next; next; next; defend bo"
        async with at_the_screen(Fight(script)) as gm:
            await gm.keys("<enter>")
            assert gm.encounter.round == round_after


def test_no_mob_is_offered_at_someone_whom_none_of_it_would_attack():
    fight = Fight(TWO_AND_THREE_MOOKS).do("engage anka m1,m2,m3; next")
    assert "Mob of 3" in fight.bar("an")
    assert "Mob of 3" not in fight.bar("bo")


def test_an_archer_in_melee_leads_with_fists_and_is_left_out_of_the_mob():
    archers = TWO_AND_THREE_MOOKS.replace("Club:7", "Bow:7:ranged")
    assert "Mob of 2" in Fight(archers).do("engage bo m3; next").bar("an")
    assert Fight(archers).do("engage anka m1; next").bar("an")[:2] == ["Fists", "Bow"]


async def test_armour_deflects_a_critical_wound_while_the_mob_is_still_attacking():
    fight = Fight(TWO_AND_THREE_MOOKS).do("set anka ap=2; engage anka m1,m2,m3; next")
    async with at_the_screen(fight) as gm:
        await gm.enter("11", "95")
        await gm.click("deflect")
        await gm.enter("??")
    assert {roll.table for roll in fight["anka"].unnamed} <= {"fumble"}
    assert sum(fight["anka"].armour_lost.values()) == 1


async def test_fate_cancels_a_blow_of_the_mob_that_is_attacking_and_no_earlier_one():
    fight = Fight(TWO_AND_THREE_MOOKS).do("set anka fate=1; a anka 23 95 by m1; round; next")
    wounds = fight["anka"].wounds
    async with at_the_screen(fight) as gm:
        await gm.enter("a anka by m1,m2 12", "95", "fate anka", "1")
    assert (fight["anka"].wounds, fight["anka"].points["fate"]) == (wounds, 0)


async def test_a_refused_command_never_passes_a_spent_turn():
    fight = Fight(f"{A_CORE_FIGHT}; a m1 95 96")
    async with at_the_screen(fight) as gm:
        await gm.enter("a m2 with club 12 95")
    assert (fight.encounter.active, fight["mook2"].lost) == ("an", 0)


async def test_rolling_the_rest_with_no_dice_due_says_so():
    async with at_the_screen(Fight(A_CORE_FIGHT)) as gm:
        await gm.enter("??")
        assert "No dice are waiting" in gm.text
