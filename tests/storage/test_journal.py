"""A save: writing it, opening it again, and finding it damaged."""

import errno
import os
import re
import shutil
from pathlib import Path

import pytest
from helpers import A_CORE_FIGHT, Fight

from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.session.library import Library
from wfrp_tracker.session.tracker import Tracker
from wfrp_tracker.storage import paths, saves, settings
from wfrp_tracker.storage.journal import Journal, read_save_file
from wfrp_tracker.storage.save_format import Damaged, Header, read_save
from wfrp_tracker.views.headlines import headlines
from wfrp_tracker.views.script_output import as_text

SCRIPT = (
    "add Jürgen pc ws=50 t=30 i=40 w=12 weapon=Axe:8; add Mook x2 ws=25 t=30 w=11; start;"
    " a m1 23 41; m2 bl2; undo; redo; remove m1; round"
)
EXAMPLES = sorted((Path(__file__).parents[2] / "saves").glob("*.jsonl"))


@pytest.fixture
def fight():
    return Fight(SCRIPT, save="Ford")


@pytest.fixture
def path(fight):
    fight.tracker.journal.close()
    return fight.tracker.journal.path


def with_line(path, number, change):
    lines = path.read_bytes().splitlines(keepends=True)
    lines[number - 1] = change(lines[number - 1])
    path.write_bytes(b"".join(lines))
    return path.read_bytes()


def test_undo_and_redo_survive_a_restart(fight):
    end = fight.encounter
    again = fight.do("undo; undo").reopened()
    assert again.do("redo; redo").encounter == end
    assert again.reopened().do("; ".join(["undo"] * 7)).order == []


def test_a_save_cut_at_any_byte_opens_at_the_last_whole_step(path):
    content, states = path.read_bytes(), [Fight().encounter] * 2
    replay = Fight()
    states += [replay.do(line).encounter for line in SCRIPT.split("; ")]
    for size in range(len(content) + 1):
        whole_lines = content[: size + 1].count(b"\n")
        assert read_save(content[:size], "cut").history.encounter == states[whole_lines]


def test_a_torn_last_line_is_noticed_and_cut_off_before_the_next(path):
    path.write_bytes(path.read_bytes()[:-20])
    fight = Fight(save="Ford")
    assert "cut short" in fight.tracker.journal.notice
    fight = fight.has(round=1).do("m2 -1").reopened().has("mook2", wounds=10)
    assert not fight.tracker.journal.notice


def test_a_save_that_an_editor_has_resaved_goes_on(fight, path):
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n\r\n").rstrip())
    again = Fight(save="Ford")
    assert again.encounter == fight.encounter
    again.do("m2 -1").reopened().has("mook2", wounds=8)


@pytest.mark.parametrize(
    "damage",
    [
        lambda line: line[:40] + b"\n",
        lambda line: line.replace(b'"lost":10', b'"lost":"many"'),
        lambda line: line.replace(b'"lost"', b'"lots"'),
        lambda line: line.replace(b'"m1":{"lost"', b'"zz":{"lost"'),
        lambda line: line.replace(b'"engaged":{"m1"', b'"engaged":{"zz"'),
        lambda line: line.replace(b'"lost":10', b'"mount":"zz"'),
        lambda line: line.replace(b'"lost":10', b'"rider":"zz"'),
        lambda line: line.replace(b'"lost":10', b'"grapples":["zz"]'),
        lambda line: line.replace(b'"lost":10', b'"profile":{"name":"Mook","game":"zz"}'),
        lambda line: line.replace(b'"change":{', b'"change":{"encounter":{"active":""},'),
        lambda line: line.replace(b'"id":4', b'"id":2'),
        lambda _: b'{"mends":9,"line":"undo step=9"}\n',
        lambda _: b'{"do":"redo"}\n',
        lambda _: b"[" * 100_000 + b"\n",
        lambda _: b"\xff\xfe\x00\n",
    ],
)
def test_a_damaged_line_is_named_and_a_copy_is_offered_up_to_there(path, damage):
    content = with_line(path, 5, damage)
    with pytest.raises(Damaged, match="line 5"):
        saves.open_or_create("Ford")
    Fight(save=str(saves.recover(path))).has(round=1).has("mook1", wounds=11)
    assert path.read_bytes() == content


@pytest.mark.parametrize(
    ("number", "change"),
    [
        (1, lambda line: line.replace(b'"version":4', b'"version":5')),
        (6, lambda _: b'{"version":5}\n'),
    ],
)
def test_a_newer_format_is_refused_untouched(path, number, change):
    content = with_line(path, number, change)
    with pytest.raises(Refusal, match="newer format"):
        saves.open_or_create("Ford")
    assert path.read_bytes() == content


def test_control_characters_in_a_save_never_reach_the_screen(path):
    path.write_bytes(path.read_bytes().replace("Jürgen".encode(), b"J\\u001b[2Jx"))
    assert Fight(save="Ford").order[0] == "Jx"


def test_a_second_window_is_refused_but_a_reader_is_not(fight):
    with pytest.raises(Refusal, match="another window"):
        saves.open_or_create("ford")
    assert read_save_file(fight.tracker.journal.path).history.encounter == fight.encounter


def test_two_windows_on_one_new_name_do_not_overwrite_each_other():
    first, second = Fight(save="New"), Fight(save="New")
    first.do("add Anka").tracker.journal.close()
    assert "Another program" in second.do("add Bruno").tracker.journal.notice
    assert second.reopened().order == ["Bruno"]
    assert read_save_file(first.tracker.journal.path).history.encounter == first.encounter


def test_play_goes_on_when_the_disk_is_full_and_the_save_catches_up(fight, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        fight.do("m2 -1; m2 -1").has("mook2", wounds=7)
        assert fight.tracker.journal.failure == "no space left on device"
    assert fight.tracker.journal.flush()
    assert fight.reopened().encounter == fight.encounter


def test_a_save_deleted_in_mid_fight_is_written_again(fight):
    fight.tracker.journal.path.unlink()
    assert fight.do("next").reopened().encounter == fight.encounter


def test_a_new_encounter_has_no_file_before_its_first_command(home):
    Fight(save="Nothing yet")
    assert not home.exists()


def test_awkward_titles_are_kept_in_safe_and_separate_files():
    titles = ["../x", "CON", "a/b", "a_b", "a\\b", "..", "名前" * 40, "[/]", "nul.txt"]
    for title in titles:
        Fight("add Anka", save=title).tracker.journal.close()
    listing = saves.listing()
    assert sorted(each.name for each in listing) == sorted(titles)
    assert {each.path.parent for each in listing} == {paths.saves()}
    assert not {"con", "nul"} & {each.path.name.split(".")[0] for each in listing}


def test_saves_are_copied_renamed_and_trashed(fight, path):
    copy = saves.copy(path, "Twin")
    with pytest.raises(Refusal, match="already"):
        saves.rename(copy, "FORD")
    renamed = saves.rename(copy, "Mill")
    assert read_save_file(renamed).history.encounter == fight.encounter
    assert saves.delete(path).parent == paths.trash()
    assert [each.name for each in saves.listing()] == ["Mill"]


def test_a_broken_save_is_listed_without_stopping_the_rest(path):
    (paths.saves() / "junk.jsonl").write_text("hello\n", encoding="utf-8")
    assert {each.name: bool(each.fault) for each in saves.listing()} == {
        "Ford": False,
        "junk": True,
    }


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.stem)
def test_an_example_opens_as_a_copy(example, tmp_path):
    original = Path(shutil.copy(example, tmp_path))
    fight = Fight(save=str(original))
    count = len(fight.order)
    assert len(fight.do("add Newcomer").reopened().order) == count + 1 > 3
    assert original.read_bytes() == example.read_bytes()
    assert fight.tracker.journal.path.parent == paths.saves()


def test_broken_settings_give_the_defaults(home):
    settings.remember(theme="nord")
    assert settings.recall().theme == "nord"
    paths.settings().write_text("{", encoding="utf-8")
    assert settings.recall() == settings.Settings()


def test_a_long_save_reopens_with_every_earlier_state_to_go_back_to():
    play = "; ".join(f"m{n % 3 + 1} fa1; next; anka -1; heal all full" for n in range(40))
    fight = Fight(f"{A_CORE_FIGHT}; {play}; undo; undo; redo; remove m3; anka -1", save="Long")
    played, opened = fight.tracker.history, fight.reopened().tracker.history
    assert (opened.encounter, opened.done) == (played.encounter, played.done)
    assert [*opened.states_of("m2")] == [*played.states_of("m2")]
    opened = Fight(save=str(saves.copy(fight.tracker.journal.path, "Twin"))).tracker.history
    while played.done:
        assert (opened.undo(), opened.encounter) == (played.undo(), played.encounter)


@pytest.mark.parametrize(
    ("name", "whole", "edited"),
    [
        ("magic", rb'"counter":"[^"]+"', b'"counter":""'),
        ("magic", rb'"targets":\[[^]]+\](?=[^{}]*"kind":"invoked")', b'"targets":[]'),
        ("firefight", rb'"half actions spent":\d', b'"half actions spent":-7'),
    ],
)
def test_an_edited_save_that_opens_can_be_shown_at_each_step(name, whole, edited):
    content = (Path(__file__).parent / f"released/v3/saves/{name}.jsonl").read_bytes()
    content, edits = re.subn(whole, edited, content)
    journal = Journal(None, Header(""))
    history = journal.history = read_save(content, name).history
    tracker = Tracker(journal, Library())
    assert edits
    while history.done:
        as_text(tracker.scene)
        headlines(tracker.encounter, history.steps[-1].events)
        tracker.second_thoughts()
        history.undo()


def test_a_mend_of_a_step_whose_action_has_lost_its_kind_is_plainly_refused():
    fight = Fight("add Mook w=9; mook -1; mook -2", save="Edited")
    path = fight.tracker.journal.path
    fight.tracker.journal.close()
    path.write_bytes(path.read_bytes().replace(b'"kind":"wounds"', b'"kin":"wounds"'))
    Fight(save="Edited").refuses("fix step=-1 3", "not one that this wfrp-tracker knows")


def test_a_mend_of_a_spell_at_nobody_is_plainly_refused():
    fight = Fight(
        "rules core; add Ilsa int=60 wp=40 spell=Lash:0:missile3; add Mook t=30 w=9; start;"
        " cast lash by ilsa at mook 12",
        save="Spell",
    )
    journal = fight.tracker.journal
    journal.close()
    with_line(journal.path, 6, lambda line: re.sub(rb'"targets":\["\w+"', b'"targets":[""', line))
    with pytest.raises(Refusal, match="not in the fight"):
        Fight("fix roll=13", save="Spell")
