"""The folders under released/ hold files that each release really wrote. Never change them."""

import shutil
from pathlib import Path

import pytest
from helpers import Fight

from wfrp_tracker.model.encounter import UnresolvedRoll
from wfrp_tracker.session.library import Library
from wfrp_tracker.storage import paths, saves, settings
from wfrp_tracker.views.report import as_markdown, summarise

RELEASED = Path(__file__).with_name("released")


@pytest.fixture
def format1(home):
    shutil.copytree(RELEASED / "v1", home)


@pytest.mark.parametrize("folder", sorted(RELEASED.iterdir()), ids=lambda path: path.name)
def test_what_a_released_version_stored_opens_whole(folder, home):
    shutil.copytree(folder, home)
    assert not [each.fault for each in saves.listing() if each.fault]
    fight = Fight(save="Released").has(rules="core", phase="round_end", round=1, pools=None)
    fight.has("anka", wounds=9, fortune=1, conditions={"stunned": 1})
    fight.has("mook1", critical_wounds=1)
    fight.do("redo; next; add eel").has(round=2).has("eel", wounds=7)
    assert fight.do("; ".join(["undo"] * len(fight.tracker.history.done))).order == []
    dark = Fight(save="Released dh").has("thug", damage=7, reaction=False)
    dark.do("undo; redo").has("thug", damage=7)
    Fight("add party").has("anka", wounds=9)
    assert (Library().tables["body"].row_for(50).name, settings.recall().theme) == ("Gash", "nord")


def test_a_format_1_save_is_only_appended_to_and_says_where_the_later_format_begins(format1):
    path = paths.saves() / "released.jsonl"
    old = path.read_bytes()
    fight = Fight("redo", save="Released").reopened().do("next")
    assert path.read_bytes().startswith(old + b'{"version":4}\n{"do":"redo"}\n{"id":')
    assert Fight(save=str(saves.copy(path, "Twin"))).encounter == fight.encounter


@pytest.mark.parametrize("line", ["fix def=87", "fix step=2 ws=50", "undo step=5"])
def test_a_mend_of_a_format_1_step_is_refused_and_says_to_undo(format1, line):
    Fight(save="Ambush").refuses(line, "Undo back to it instead")


def test_steps_played_on_from_a_format_1_save_can_be_mended(format1):
    fight = Fight("set orc w=30 wounds=30; damage orc 9", save="Ambush")
    fight.reopened().do("undo step=-1").has("orc", wounds=30)


def test_a_format_1_secret_stays_one(format1):
    history = Fight(save="Ambush").tracker.history
    assert "- Lurker" not in as_markdown(summarise(history, "", for_players=True))


def test_each_kind_of_file_has_its_own_version(format1):
    table = paths.tables() / "body.json"
    table.write_bytes(table.read_bytes().replace(b'"version": 1', b'"version": 4'))
    library = Library()
    assert (library.tables, library.profile("wfrp", "eel").max_wounds) == ({}, 7)
    assert "from a newer wfrp-tracker" in library.faults[0]


def test_format_2_effects_counts_and_mobs_open_and_can_be_mended(home):
    shutil.copytree(RELEASED / "v2", home)
    fight = Fight(save="Effects").has("orla", effects=["might", "limp"], counters={"arrows": 12})
    fight.has("orla", wielding=["Axe"]).has("mook1", wounds=9)
    fight.do("undo step=7").has("orla", effects=["limp"]).has("mook1", wounds=12)
    Fight("add Tusker trait=Ironhide").has("tusker", abilities={"ironhide": "applied"})


def test_format_2_abilities_mounts_and_grapples_open_and_play_on(home):
    shutil.copytree(RELEASED / "v2", home)
    fight = Fight(save="Abilities").has("orla", mount="Warhorse", unloaded=["handgun"])
    fight.has("ulf", grappling=["Troll"]).do("reload orla 12").has("orla", unloaded=[])
    assert "frenzied" in fight["ulf"].marks
    fight.do("undo step=-2").has("ulf", grappling=[])


def test_format_3_spells_injuries_and_the_party_open_and_play_on(home):
    shutil.copytree(RELEASED / "v3", home)
    fight = Fight(save="Magic").has("ilsa", effects=["valour"]).has("mook1", wounds=5)
    assert [each.text for each in fight["odo"].injuries] == ["Cracked shin"]
    assert (fight["wolf"].arrives, fight.tracker.confirmation_for("party save coven")) == (3, "")
    fight.do("fix step=7 roll=95").has("mook1", wounds=12)
    joined = Fight("rules core; add party coven; add Vasko spell=Lash")
    assert (joined["odo"].injuries[0].days, joined["vasko"].profile.spells[0].cn) == (30, 3)
    assert "Cracked shin" in joined.tracker.library.typed_result_for(
        UnresolvedRoll("leg", 37, "lleg")
    )


def test_a_format_3_firefight_opens_and_plays_on(home):
    shutil.copytree(RELEASED / "v3", home)
    fight = Fight(save="Firefight").has("scav1", conditions={"pinned": 1})
    assert fight["sibyl"].effects[0].is_sustained_by("si")
    fight.do("undo; undo; undo").has("scav1", conditions={})


def test_format_4_parties_amounts_and_a_weapons_skill_open_and_play_on(home):
    shutil.copytree(RELEASED / "v4", home)
    fight = Fight("rules core; add party pilgrims; add Rat t=30 w=30 prayer=Zeal; start")
    fight.has("odo", wounds=12, mount="Mule", injuries=["turned ankle"])
    assert [each.shown for each in fight["odo"].effects if each.magic] == ["unnamed"]
    assert fight["rat"].profile.spells[0].changes == (("damage", "+felb"),)
    assert fight.tracker.library.defined("wfrp") == {"Zealous": (("damage", "+felb"),)}
    assert fight.tracker.library.profile("wfrp", "eel").weapons[0].skill == "Swim"
    assert fight.tracker.library.tables["body"].row_for(1).changes == (("ag", "-1d10"),)
    assert "ag-tb" in fight.tracker.library.typed_result_for(UnresolvedRoll("leg", 37, "lleg"))


def test_a_format_4_catching_up_is_merged_again_by_a_mend(home):
    shutil.copytree(RELEASED / "v4", home)
    inn = Fight("fix step=4 as set odo weapon=Pike:7", save="Inn").has("brand2", side="foe")
    inn.has("odo", wounds=12, mount="Mule")
    assert [each.name for each in inn["odo"].profile.weapons] == ["Whip", "Pike"]
    assert "Brand" not in Fight("start", save="Cellar").order
