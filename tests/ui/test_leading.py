"""The screen leads: the bar, bare dice, the sheet, questions, and mending from the log."""

import pytest
from gm import at_the_screen
from helpers import A_CORE_FIGHT, Fight

from wfrp_tracker.storage import settings

CAST = (
    "rules core; add Anka pc ws=52 bs=40 s=40 t=35 i=50 ag=30 wp=35 w=12 fortune=1 weapon=Axe:8"
    " weapon=Bow:7:ranged; add Goblin x3 ws=25 t=30 i=20 ag=20 w=11 ap=1 weapon=Club:7"
)
THE_MILL = (
    "add Anka pc ws=52 t=35 i=50 w=12 weapon=Axe:8; add goblin x2; start; a g2 charge 23 41; next;"
    " a an 12 67; next; a an 87 34; next; a g2 13 98; next; a an 91 25; next; a g1 02 95; end fight"
)
# What the GM types of it, with nothing for each next turn.
DICE = ["23 41", "", "12", "67", "", "87", "34", "", "13 98", "", "91 25", "", "02 95"]


@pytest.fixture
def fight():
    return Fight(f"{CAST}; start")


def lines_played(fight):
    return [step.line for step in fight.tracker.history.steps[4:]]


async def test_a_whole_fight_needs_only_the_forms_arrows_digits_and_enter():
    async with at_the_screen(None) as gm:
        await gm.keys("<down>", "<enter>", "The Mill", "<enter>", "<right>", "<enter>", "Anka")
        await gm.keys("<down>", "<enter>", "52", *["<enter>"] * 3, "35", "<enter>", "50")
        await gm.keys(*["<enter>"] * 6, "12", *["<down>"] * 3, "Axe:8", *["<up>"] * 5, "<enter>")
        await gm.keys("<right>", "<right>", "<enter>", "goblin", "<tab>", "2", "<enter>")
        await gm.keys("<right>", "<enter>", "<down>", "<right>")
        await gm.enter(*DICE)
        await gm.keys("<right>", "<enter>")
        assert gm.dialog == "SummaryDialog"
        assert gm.encounter == Fight(THE_MILL).encounter


async def test_a_whole_fight_needs_only_the_mouse_and_digits():
    async with at_the_screen(None) as gm:
        await gm.click("New encounter")
        await gm.keys("The Mill")
        await gm.press("Begin")
        await gm.click("Add a combatant")
        await gm.keys("Anka")
        for field, value in {
            "ws": "52",
            "t": "35",
            "i": "50",
            "w": "12",
            "weapons": "Axe:8",
        }.items():
            await gm.pilot.click(f"#field-{field}")
            await gm.keys(value)
        await gm.press("Add")
        await gm.click("From the library")
        await gm.keys("goblin")
        await gm.pilot.click("#copies")
        await gm.keys("2")
        await gm.press("Add to the fight")
        await gm.click("Start the fight", "g2 ▲", "Charge")
        for each in DICE:
            await gm.keys(each)
            await gm.click("Enter ")
        await gm.click("End the fight")
        assert gm.encounter == Fight(THE_MILL).encounter


async def test_bare_dice_carry_out_the_choice_at_the_target_and_show_their_command(fight):
    async with at_the_screen(fight) as gm:
        await gm.keys("<down>", "<right>", "23")
        assert "[Bow 40%]" in gm.text
        assert "= attack g2 with Bow 23" in gm.text
        await gm.keys("<enter>")
    assert lines_played(fight) == ["attack g2 with Bow 23"]


async def test_the_exchange_shows_both_sides_with_their_modifiers(fight):
    async with at_the_screen(fight.do("v anka +2; g3 fa"), (120, 40)) as gm:
        await gm.keys("a g3")
        right = [" ".join(line[76:].replace("│", "").split()) for line in gm.lines]
        assert "Advantage +20 Fatigued −10" in right
        assert "needs 72 needs 15" in right
        assert "Goblin 1" not in "".join(right[:-3])


async def test_a_players_die_is_asked_for_and_a_second_enter_does_not_roll_it(fight):
    async with at_the_screen(fight.do("next")) as gm:
        await gm.enter("12", "")
        assert "Anka must still roll" in gm.text
        assert lines_played(fight) == ["next"]
        await gm.enter("87")
    assert fight.encounter == Fight(f"{CAST}; start; next; a anka 12 87").encounter


async def test_a_setting_lets_the_tracker_roll_everything(fight):
    async with at_the_screen(fight) as gm:
        await gm.enter("dice roll", "a g1")
    assert lines_played(fight) == ["a g1"]
    assert settings.recall().dice == "roll"


async def test_another_roll_drops_a_waiting_line_with_a_warning_before_and_after(fight):
    async with at_the_screen(fight) as gm:
        await gm.keys("a g1", "<enter>", "test g2 t")
        assert "This drops “a g1”" in gm.text
        await gm.keys("<enter>")
        assert "Dropped, unfinished: “a g1”" in gm.text
    assert lines_played(fight) == ["test g2 t"]


async def test_next_says_that_it_rolls_a_waiting_lines_dice_and_escape_keeps_those_typed(fight):
    async with at_the_screen(fight.do("add Bruno pc wp=30")) as gm:
        await gm.enter("test pcs cool", "90")
        await gm.keys("<escape>", "<escape>", "next")
        assert "First the tracker rolls the rest" in gm.text
        await gm.keys("<enter>")
    assert lines_played(fight)[1:] == ["test pcs cool", "next"]
    assert fight.tracker.history.steps[-2].dice[0].face == 90


async def test_a_question_in_the_middle_of_a_sheet_loses_no_die(fight):
    async with at_the_screen(fight.do("add Gu ws=40")) as gm:
        await gm.enter("a an by g1,gu ask", "50", "Axe 7", "51", "??")
    step = fight.tracker.history.steps[-1]
    assert [die.face for die in step.dice if (die.who, die.what) == ("an", "def")] == [50, 51]


async def test_a_question_names_the_number_that_its_answer_sets(fight):
    async with at_the_screen(fight.do("add Gu")) as gm:
        await gm.enter("test gu dodge 20")
        assert "Gu's Agility?" in gm.text


async def test_a_missing_weapon_is_asked_for_in_place_and_the_line_goes_on():
    fight = Fight("add Gunnar pc ws=50 s=40 t=40 i=50 w=12; add thug; start")
    async with at_the_screen(fight) as gm:
        await gm.enter("43 51")
        assert "Gunnar's weapon and Damage?" in gm.text
        await gm.enter("Axe 8")
    assert fight["gunnar"].profile.weapons[0].name == "Axe"
    assert fight["thug"].lost


async def test_fear_is_a_tick_list_as_the_fight_starts():
    fight = Fight(f"{CAST}; add Horror ws=30 t=30 i=10 w=20 trait=Fear:2")
    async with at_the_screen(fight) as gm:
        await gm.enter("start")
        assert "Due now" in gm.text
        await gm.enter("")
        assert "Due now" not in gm.text
    assert fight.tracker.history.steps[-1].verb == "fear"


async def test_a_step_picked_in_the_log_takes_a_new_die_and_shows_what_will_differ(fight):
    async with at_the_screen(fight.do("a g1 78 21; next; g2 -1")) as gm:
        await gm.keys("<ctrl+l>", "<up>", "13")
        assert "Goblin 1: Wounds 11 → 3" in gm.text
        await gm.keys("<enter>")
    assert fight.encounter == Fight(f"{CAST}; start; a g1 13 21; next; g2 -1").encounter


async def test_a_step_is_struck_out_by_clicks(fight):
    async with at_the_screen(fight.do("g1 -4; g2 -1")) as gm:
        await gm.click("4 Wounds", "Strike it out", "Enter ")
    fight.has("goblin1", wounds=11).has("goblin2", wounds=10)


async def test_an_undo_says_in_words_what_it_took_back(fight):
    async with at_the_screen(fight.do("a g1 13 21")) as gm:
        await gm.keys("<ctrl+z>")
        assert "Anka hits Goblin 1" in gm.text


async def test_the_dead_and_then_copies_fold_so_that_the_pcs_stay_in_view(fight):
    fight.do("add Rat x20 i=10 w=3; add Zed pc i=1 w=9; kill g1,g2; r3 -2")
    async with at_the_screen(fight) as gm:
        assert "Down: Goblin 1, Goblin 2" in gm.text
        assert "Rat ×20" in gm.text
        assert "●●◐●" in gm.text
        assert "● Zed" in gm.text


async def test_a_long_name_is_cut_in_the_middle_and_keeps_its_number(fight):
    async with at_the_screen(fight.do("add Grand Marauder Chieftain of the North x2")) as gm:
        assert [line for line in gm.lines if "▲ Grand Mar" in line and "… 2 " in line]


async def test_fortune_that_was_never_entered_is_asked_for_and_then_spent(fight):
    async with at_the_screen(fight.do("add Bruno pc wp=30; test bruno cool 90; g1 -1")) as gm:
        await gm.enter("bruno spends a fortune point")
        assert "How much Fortune did Bruno start with?" in gm.text
        await gm.enter("2", "12")
    fight.has("bruno", fortune=1).last(success=True)


async def test_an_area_attack_shows_each_victim_in_turn_and_names_a_side_test():
    fight = Fight(A_CORE_FIGHT).do("add Bo pc t=30 ag=30 w=20; set anka trait=Iron Jaw")
    fight.do("set m1 bs=20 adv=3 trait=Vomit")
    async with at_the_screen(fight) as gm:
        await gm.enter("a anka,bo by m1 with vomit 15", "90")
        assert "30% to pass" in gm.text
        await gm.enter("22")
        assert "Bo dodges" in gm.text


async def test_the_menu_leads_to_the_rule_of_an_ability():
    async with at_the_screen(Fight(A_CORE_FIGHT).do("set anka trait=Venom")) as gm:
        await gm.keys("<f5>", "venom", "<enter>")
        assert "A wounding hit gives 1 Poisoned" in gm.text


async def test_a_free_attack_leaves_the_prompt_asking_for_the_action():
    async with at_the_screen(Fight(A_CORE_FIGHT).do("set anka adv=1 trait=Bite:5")) as gm:
        await gm.enter("a m1 with bite free 91 21")
        assert "has acted" not in gm.text
        await gm.enter("a m1 91 21")
        assert "has acted" in gm.text
