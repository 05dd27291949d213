"""Ending a fight, healing after it, and starting the next."""

from gm import at_the_screen
from helpers import A_CORE_FIGHT, Fight
from setups import A_PRIEST

PCS = "rules core; add Anka pc ws=50 t=35 i=50 w=12 weapon=Axe:8"
PCS += "; add Mira pc t=30 i=40 int=42 w=10 heal=48"
A_FIGHT = f"{PCS}; add Mook ws=20 t=30 i=20 w=40; start"


async def test_the_end_of_a_fight_leads_to_saving_the_party_and_to_the_next_fight():
    Fight("rules core; add wolf x2", save="The Den").tracker.journal.close()
    async with at_the_screen(Fight(f"{A_FIGHT}; anka -5")) as gm:
        await gm.enter("end fight", "")
        assert "Enter save the party" in gm.text
        await gm.enter("", "")
        assert "Wolf ×2" in gm.text
        await gm.enter("")
        assert [each.wounds for each in gm.encounter.living_pcs] == [7, 10]


async def test_the_sheet_shows_what_lasts_and_heals_with_the_players_own_dice():
    fight = Fight(
        f"{A_FIGHT}; set anka wounds=2 sin=1; mira -1; injury anka Limp ag-10 for 3 days; end fight"
    )
    async with at_the_screen(fight) as gm:
        await gm.enter("party")
        assert all(each in gm.text for each in ("2/12", "Sin 1", "Limp ag-10, 3 days left"))
        await gm.press("Treat Wounds")
        await gm.enter("41", "61", "party")
        await gm.press("Sleep")
        assert len(gm.app.fight.state.sheet_rows) == 2
        await gm.enter("55", "11")
    fight.has("anka", wounds=9, days_left={"limp": 2}).has("mira", wounds=10)


async def test_saving_an_older_copy_is_asked_about():
    fight = Fight(f"{PCS}; party save; start")
    Fight("rules core; add party; anka -4; party save")
    async with at_the_screen(fight) as gm:
        await gm.enter("party save")
        assert "older than the saved one" in gm.text
        Fight("add party").has("anka", wounds=8)
        await gm.enter("yes")
    Fight("add party").has("anka", wounds=12)


async def test_reinforcements_are_shown_as_due_and_keep_the_fight_going():
    async with at_the_screen(Fight(f"{A_FIGHT}; add wolf arrives=3; kill mook")) as gm:
        assert "Due: Wolf (round 3)" in gm.text
        assert "End the fight" not in gm.text


async def test_a_new_encounter_brings_the_pcs_as_they_are_and_counts_no_horse():
    fight = Fight(f"{PCS}; add Horse ally; mount anka on horse; party save; anka -3")
    async with at_the_screen(fight) as gm:
        await gm.enter("new")
        assert "Bring the 2 PCs" in gm.text
        await gm.enter("Next")
        tracker = gm.app.fight.tracker
        assert (tracker.catch_up(), tracker.confirmation_for("party save")) == ("", "")
        assert [each.wounds for each in gm.encounter.party] == [9, 10, 22]


async def test_between_fights_a_number_is_asked_for_and_a_healing_prayer_is_offered():
    script = f"{A_PRIEST} prayer=Balm:heal2; anka -5; end fight"
    async with at_the_screen(Fight(f"{A_CORE_FIGHT}; {script}"), size=(160, 50)) as gm:
        assert "Balm: Anka" in gm.text
        while "[Rest for days" not in gm.text:
            await gm.keys("<right>")
        assert ("type how many days" in gm.text, "whole number" in gm.text) == (True, False)


async def test_bleeding_comes_first_after_a_fight_with_no_healer_and_sleep_asks():
    cast = "rules core; add Anka pc from=knight; add Bo pc from=mercenary; add orc; start"
    async with at_the_screen(Fight(f"{cast}; anka bleeding 2; end fight")) as gm:
        await gm.enter("sleep")
        assert "This will not wait: Treat Anka's Bleeding" in gm.text
        await gm.keys("<escape>")
        await gm.enter("01")
        assert "bleeding" not in gm.encounter.combatants["an"].conditions
