"""The turn bar: what it offers, and playing from it with keys, the mouse or bare dice."""

import pytest
from gm import at_the_screen
from helpers import A_CORE_FIGHT, Fight
from setups import GOBLINS_AND_A_TROLL, LANCER, THREE_GOBLINS

# What the GM types of it: the dice, and nothing for the turns between them.
DICE = ["23 41", "87", "12", "02 95"]
THE_MILL = (
    "add Anka pc ws=52 t=35 i=50 w=12 weapon=Axe:12; add goblin x2; start; a g2 charge 23 41; next;"
    " a an 87 12; next; a g1 02 95; end fight"
)


@pytest.fixture
def fight():
    return Fight(f"{THREE_GOBLINS}; start")


def lines_played(fight):
    return [step.line for step in fight.tracker.history.steps[4:]]


async def test_a_whole_fight_needs_only_the_forms_arrows_digits_and_enter():
    async with at_the_screen(None) as gm:
        await gm.keys("<down>", "<enter>", "The Mill", "<enter>", "<right>", "<enter>", "Anka")
        await gm.keys("<down>", "<enter>", "52", *["<enter>"] * 3, "35", "<enter>", "50")
        await gm.keys(*["<enter>"] * 6, "12", *["<down>"] * 3, "Axe:12", *["<up>"] * 5, "<enter>")
        await gm.keys("<right>", "<right>", "<enter>", "goblin", "<tab>", "2", "<enter>")
        await gm.keys("<right>", "<enter>", "<enter>", "<down>", "<right>")
        await gm.enter(*DICE)
        await gm.keys("<right>", "<enter>")
        assert gm.dialog == "SummaryDialog"
        assert gm.encounter == Fight(THE_MILL).encounter


async def test_a_whole_fight_needs_only_the_mouse_and_digits():
    async with at_the_screen(None) as gm:
        await gm.click("New encounter")
        await gm.keys("The Mill")
        await gm.press("Begin")
        await gm.click("Add…")
        await gm.keys("Anka")
        for field, value in {
            "ws": "52",
            "t": "35",
            "i": "50",
            "w": "12",
            "weapons": "Axe:12",
        }.items():
            await gm.pilot.click(f"#field-{field}")
            await gm.keys(value)
        await gm.press("Add")
        await gm.click("Library…")
        await gm.keys("goblin")
        await gm.pilot.click("#copies")
        await gm.keys("2")
        await gm.press("Add to the fight")
        await gm.click("Start the fight", "Enter start", "g2 ▲", "Charge")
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


async def test_a_lance_leads_the_bar_only_for_a_charge():
    fight = Fight(f"{GOBLINS_AND_A_TROLL}; start")
    async with at_the_screen(fight.do(LANCER)) as gm:
        assert "[Lance charge" in gm.text
        assert "Lance +10" in gm.text
        await gm.enter("engage grim g1")
        assert "[Sword" in gm.text
        await gm.keys("<right>")
        assert "[Lance (no charge)" in gm.text
        assert "Lance +5" in gm.text


async def test_the_frenzied_are_not_offered_a_way_out_of_melee():
    fight = Fight(f"{GOBLINS_AND_A_TROLL}; start")
    async with at_the_screen(fight.do("engage grim g1"), (160, 50)) as gm:
        assert "Retreat  Flee" in gm.text
        await gm.enter("set grim trait=Frenzy", "frenzy 12")
        assert "Flee" not in gm.text


async def test_the_usual_target_is_one_who_stands_and_is_engaged():
    script = "a m1 95 96; disengage anka; engage anka m2,m3; set m2 wounds=0; round"
    async with at_the_screen(Fight(f"{A_CORE_FIGHT}; {script}")) as gm:
        assert "at Mook 3" in gm.text


async def test_after_the_action_bare_dice_are_for_a_free_attack():
    fight = Fight(f"{A_CORE_FIGHT}; set anka trait=Frenzy; frenzy 12; round; a m1 95 96")
    async with at_the_screen(fight) as gm:
        assert "Anka has a free attack" in gm.text
        await gm.enter("95 96")
    assert "free" in fight.tracker.history.steps[-1].line


async def test_once_the_last_foe_is_down_the_first_arrow_is_for_ending_the_fight():
    async with at_the_screen(
        Fight(f"{A_CORE_FIGHT}; a m1 95 96; kill foes; test anka ws 99")
    ) as gm:
        assert "Anka: reroll" in gm.text
        await gm.keys("<right>", "<enter>")
        assert gm.encounter.phase == "over"
