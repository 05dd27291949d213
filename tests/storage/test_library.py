"""The library's entries and parties, on disk."""

import json
import shutil

import pytest
from helpers import Fight

from wfrp_tracker.model.profile import Profile
from wfrp_tracker.session.intake import take_in
from wfrp_tracker.session.library import Library
from wfrp_tracker.storage import paths


def test_a_name_starts_from_the_library_unless_it_has_numbers_of_its_own():
    fight = Fight("add goblin x2 w=4; add Wolf ws=10; add Grik from=goblin ws=60")
    fight.has("goblin2", wounds=4, max_wounds=4).has("wolf", wounds=None).has("grik", wounds=10)
    assert "From the library" in fight.preview("add orc")
    assert "Not from the library" in fight.preview("add orc ws=3")
    fight.refuses("add X from=gobiln", "Did you mean Goblin")


def test_the_gms_entry_wins_and_is_never_replaced_unasked():
    Fight("add goblin x2 w=33; goblin1 -5; keep goblin1")
    fight = Fight("add goblin").has("goblin", wounds=33).do("set goblin w=44")
    fight.refuses("keep goblin", "already has Goblin").do("keep goblin replace")
    assert Library().profile("wfrp", "GOBLIN").max_wounds == 44


def test_importing_numbers_a_namesake_and_skips_a_twin():
    library, eel = Library(), Profile("Eel", max_wounds=3)
    assert take_in(library, [eel, eel, eel.but(max_wounds=4)])[0] == 2
    assert take_in(library, [eel.but(max_wounds=4)])[0] == 0
    assert Library().profile("wfrp", "Eel (2)").max_wounds == 4


def test_a_broken_entry_is_named_and_the_rest_load():
    Library().put(Profile("../Eel"))
    (paths.library("wfrp") / "bad.json").write_text(
        '{"name": "Bad", "max_wonds": 3}', encoding="utf-8"
    )
    library = Library()
    assert "../Eel" in library.names("wfrp")
    assert "bad.json is broken (max_wonds" in library.faults[0]


def test_a_deleted_entry_goes_to_the_trash_and_the_built_in_one_returns():
    library = Library()
    library.put(Profile("Wolf", max_wounds=99))
    library.delete("wfrp", "wolf")
    assert library.profile("wfrp", "wolf").max_wounds == 10
    assert (paths.trash() / "wolf.json").exists()


def test_the_party_carries_its_state_and_leaves_the_paused_fight_alone():
    paused = Fight(
        "add Anka pc w=12 fortune=2; add Mook; start; anka -4; anka fa; adv anka; engage an mo",
        "Paused",
    )
    content = paused.do("set anka fortune=1; party save").tracker.journal.path.read_bytes()
    fight = Fight("add party; start; anka -1", "Next week").refuses("add party", "already here")
    fight.has("anka", wounds=7, conditions={"fatigued": 1}, fortune=1, advantage=0, engaged=[])
    assert fight.order == ["Anka"]
    assert paused.tracker.journal.path.read_bytes() == content
    Fight("rules dh").refuses("add party", "no saved party")


def trashed():
    return [json.loads(path.read_bytes()) for path in sorted(paths.trash().glob("*"))]


def test_a_replaced_party_goes_to_the_trash_and_the_preview_says_who_with_it():
    Fight("add Anka pc; add Bruno pc; party save; party save")
    assert trashed() == []
    other = Fight("add Anka pc; add Cora pc")
    assert "goes to the trash, and Bruno with it" in other.preview("party save")
    other.do("party save")
    assert [each["name"] for each in trashed()[0]["members"]] == ["Anka", "Bruno"]
    assert Fight("add party").order == ["Anka", "Cora"]


def test_a_replaced_entry_goes_to_the_trash_however_it_was_replaced():
    fight = Fight("add Eel w=1; keep eel; set eel w=2")
    assert "old Eel goes to the trash" in fight.preview("keep eel replace")
    with fight.tracker.library.all_or_nothing():
        fight.do("keep eel replace; set eel w=3; keep eel replace")
    take_in(Library(), [Profile("Eel", max_wounds=4)], replace=True)
    assert sorted(each["max_wounds"] for each in trashed()) == [1, 2, 3]


def test_copies_that_differ_are_all_kept():
    Fight("add Rat x3 w=3; set r2 w=5; keep r1-3").says("Rat and Rat (2)")
    take_in(Library(), [Profile("Eel", max_wounds=n) for n in (1, 2)], replace=True)
    wounds = {name: Library().profile("wfrp", name).max_wounds for name in ("Rat", "Rat (2)")}
    assert wounds == {"Rat": 3, "Rat (2)": 5}
    assert Library().profile("wfrp", "Eel (2)").max_wounds == 2


def test_two_files_for_one_entry_are_pointed_out():
    Library().put(Profile("Eel"))
    shutil.copy(paths.library("wfrp") / "eel.json", paths.library("wfrp") / "eel (copy).json")
    library = Library()
    assert library.own_entry("wfrp", "eel").path.name == "eel.json"
    assert "eel (copy).json and eel.json are both Eel" in library.faults[0]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_an_entry_opens_however_an_editor_has_saved_it(encoding):
    Library().put(Profile("Jürgen Müller"))
    [path] = paths.library("wfrp").iterdir()
    path.write_bytes(path.read_text(encoding="utf-8").encode(encoding))
    assert "Jürgen Müller" in Library().names("wfrp")
