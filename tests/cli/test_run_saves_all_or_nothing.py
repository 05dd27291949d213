"""A script that cannot be saved whole saves nothing, and no save is too long to open."""

import pytest
from helpers import Fight

from wfrp_tracker.cli import main
from wfrp_tracker.model.refusal import MAX_FILE_MB
from wfrp_tracker.storage import paths, save_names, saves
from wfrp_tracker.storage.following import Follower
from wfrp_tracker.storage.journal import Journal


@pytest.fixture
def run(tmp_path):
    def run(script):
        (path := tmp_path / "script.txt").write_text(script.replace("; ", "\n"))
        return main(["run", str(path), "--save", "Mill"])

    return run


def files_in(home):
    return {path: path.read_bytes() for path in home.rglob("*.json*") if path.is_file()}


def test_a_script_that_fails_on_the_party_file_saves_nothing(run, home):
    run("add Anka pc w=12; define Ironhide ap+1")
    (paths.parties("wfrp") / "party.json").mkdir(parents=True)
    before = files_in(home)
    assert run("anka -3; define Ironhide ap+2; keep anka; party save") == 1
    assert files_in(home) == before


def test_a_script_that_fails_on_the_fight_leaves_the_party_as_it_was(run, home, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    run("add Anka pc w=12; define Ironhide ap+1; party save")
    before = files_in(home)
    monkeypatch.setattr(Journal, "_append", full)
    assert run("undo; anka -3; keep anka; party save") == 1
    assert files_in(home) == before


def test_a_save_of_any_size_opens_is_watched_and_recovers():
    Fight("add Anka pc w=12", save="Mill").tracker.journal.close()
    path = save_names.path_for("Mill")
    with path.open("ab") as file:
        file.write(b" " * MAX_FILE_MB * 2**20 + b"\n")
    Fight("anka -3", save="Mill").has("anka", wounds=9).tracker.journal.close()
    follower = Follower(path)
    assert follower.poll()
    assert follower.history.encounter.in_order[0].wounds == 9
    with path.open("ab") as file:
        file.write(b"damage\n{}\n")
    Fight(save=str(saves.recover(path))).has("anka", wounds=9)
