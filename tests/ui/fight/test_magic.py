"""A wizard and a priest, from the turn bar."""

from gm import at_the_screen
from helpers import A_CORE_FIGHT, Fight
from setups import A_PRIEST

from wfrp_tracker.engine.combat.spells import as_typed

A_PARTY = (
    "rules core; add Ilsa pc from=Cinder Witch i=60; add Odo pc from=Roadside Friar i=50 sin=2;"
    " add Vasko from=Cinder Witch; add bandit x2; start"
)


async def test_a_missile_at_the_selected_foe_takes_three_keys():
    fight = Fight(A_PARTY)
    async with at_the_screen(fight) as gm:
        assert "50% to cast" in gm.text
        assert "10% miscast" in gm.text
        await gm.keys("2", "3", "<enter>")
    fight.last(cast=True).has("vasko", wounds=6)


async def test_a_dispel_a_rider_and_an_overcast_are_offered_after_the_roll():
    fight = Fight(A_PARTY)
    async with at_the_screen(fight, (120, 40)) as gm:
        await gm.keys("13", "<enter>")
        await gm.click("Add Ablaze", "Also Bandit 1")
        fight.has("bandit1", conditions={"ablaze": 1})
        await gm.keys("<left>", "01", "<enter>")
    fight.last(cast=False, defence_target=56).has("bandit1", wounds=11)


async def test_channelling_shows_on_the_row_leads_the_bar_and_asks_when_interrupted():
    fight = Fight(f"{A_PARTY}; channel hail 21; round")
    async with at_the_screen(fight) as gm:
        assert "Hailstone Volley 3/6" in gm.lines[2]
        await gm.enter("12")
        assert "Hailstone Volley ready" in gm.lines[2]
        await gm.enter("ilsa -1")
        assert "Concentration" in gm.text
        await gm.enter("91", "37")
        assert "Minor Miscast: roll 37, to look up" in gm.text


async def test_a_priest_blesses_a_friend_and_is_asked_for_wrath():
    fight = Fight(f"{A_PARTY}; next")
    async with at_the_screen(fight) as gm:
        await gm.enter("ilsa", "41", "50")
    fight.last(wrath=70).has("ilsa", effects=["ferryman's nerve"])


async def test_the_form_says_what_a_spell_ignores():
    fight = Fight(A_PARTY)
    async with at_the_screen(fight) as gm:
        await gm.enter("spells", "Rot")
        await gm.keys("<down>", "<down>", "2", "<down>", "<right>", "<down>", "3", "<down>")
        await gm.keys("<right>", "<right>", "<down>", "<down>", "<enter>", "<escape>")
    assert as_typed(fight["ilsa"].profile.spells[-1]) == "Rot:2:missile3:notb"


async def test_a_spell_is_entered_in_a_short_form_and_given_by_name():
    fight = Fight(A_PARTY)
    async with at_the_screen(fight) as gm:
        await gm.enter("spells", "Frost Pin")
        await gm.keys(
            "<down>", "<down>", "2", "<down>", "<right>", "<down>", "3", "<enter>", "<escape>"
        )
        await gm.keys("spells", "<enter>", "<right>", "<right>", "frost", "<enter>")
    assert [as_typed(fight[each].profile.spells[-1]) for each in ("ilsa", "vasko")] == [
        "Frost Pin:2:missile3"
    ] * 2


async def test_a_priest_on_their_own_row_prays_for_themselves():
    fight = Fight(f"{A_CORE_FIGHT}; {A_PRIEST}; turn odo")
    async with at_the_screen(fight) as gm:
        await gm.enter("odo", "31")
    assert fight["odo"].effects


async def test_a_spell_that_is_only_a_name_is_asked_for_whole():
    fight = Fight(f"{A_CORE_FIGHT}; set anka language=70 spell=Bolt:3; cast bolt at m1 15")
    fight.says("Nothing is entered for what Bolt does").do("set anka spells=Dart")
    async with at_the_screen(fight) as gm:
        await gm.enter("cast dart at m1 15", "0 missile4")
    assert fight["mook1"].lost
