"""Whatever happens to the file, the fight ends up in a save that the GM is told of."""

import errno
import os
import shutil
import sys
from pathlib import Path
from types import SimpleNamespace

import filelock
import pytest
from helpers import Fight

from wfrp_tracker.storage import paths, save_names, saves, settings
from wfrp_tracker.storage.journal import read_save_file


@pytest.fixture
def fight():
    return Fight("add Anka w=20; anka -1; anka -2", save="G")


def in_place(path, content):
    times = path.stat()
    path.write_bytes(content)
    os.utime(path, ns=(times.st_atime_ns, times.st_mtime_ns))


def by_renaming(path, content):
    path.with_suffix(".new").write_bytes(content)
    path.with_suffix(".new").replace(path)


@pytest.mark.parametrize("more_play", ["", "anka -3"])
@pytest.mark.parametrize("write", [in_place, by_renaming])
@pytest.mark.parametrize(
    "change",
    [
        lambda content: content.replace(b"Anka", b"Inka"),
        lambda content: b"".join(content.splitlines(keepends=True)[:2]),
        lambda content: content + b'{"do":"undo"}\n',
        lambda _: b"junk",
    ],
    ids=["same size", "older", "newer", "junk"],
)
def test_a_replaced_save_is_kept_and_play_goes_on_in_another(fight, change, write, more_play):
    journal, path = fight.tracker.journal, fight.tracker.journal.path
    write(path, theirs := change(path.read_bytes()))
    fight.do(more_play)
    assert journal.flush()
    assert "“G rescued”" in journal.notice
    fight.do("anka -4").tracker.journal.close()
    assert Fight(save="G rescued").encounter == fight.encounter
    assert path.read_bytes() == theirs


@pytest.mark.parametrize("harm", [Path.unlink, lambda path: path.write_bytes(b"")])
def test_a_deleted_save_is_written_again_with_no_further_play(fight, harm):
    harm(fight.tracker.journal.path)
    assert fight.tracker.journal.flush()
    assert "written again" in fight.tracker.journal.notice
    assert fight.reopened().encounter == fight.encounter


def test_a_long_save_is_not_played_on_once_it_has_been_replaced(fight):
    fight.do("; ".join([f"note anka {'x' * 1900}"] * 12))
    by_renaming(path := fight.tracker.journal.path, theirs := path.read_bytes().replace(b"x", b"y"))
    assert fight.do("anka -1").tracker.journal.moved
    assert path.read_bytes() == theirs


def test_the_same_bytes_put_back_change_nothing(fight):
    by_renaming(path := fight.tracker.journal.path, path.read_bytes())
    fight.do("anka -3")
    assert (fight.tracker.journal.notice, save_names.save_files()) == ("", [path])


def test_a_save_that_cannot_be_written_is_rescued_to_the_first_folder_that_will_do(fight, tmp_path):
    journal = fight.tracker.journal
    journal.close()
    shutil.rmtree(paths.saves())
    paths.saves().touch()
    assert fight.do("anka -3").tracker.journal.failure
    assert not journal.rescue()
    assert journal.rescue(tmp_path)
    assert str(tmp_path) in journal.moved
    assert read_save_file(journal.path).history.encounter == fight.encounter


def test_saves_of_one_title_are_told_apart_and_each_opens(fight):
    path = fight.tracker.journal.path
    for stem in ("g (conflicted copy)", "G"):
        if not path.with_stem(stem).exists():
            shutil.copy(path, path.with_stem(stem))
        fight.do("anka -1")
    fight.tracker.journal.close()
    listing = saves.listing()
    assert {"G", "g (conflicted copy)"} <= {each.name for each in listing}
    for each in listing:
        assert Fight(save=each.name).tracker.journal.path == each.path


def test_a_conflicted_copy_says_which_file_it_is(fight):
    shutil.copy(path := fight.tracker.journal.path, path.with_stem("g 2 (laptop)"))
    assert "g 2 (laptop).jsonl" in Fight(save="G 2 (Laptop)").tracker.journal.notice


@pytest.mark.parametrize("error", [NotImplementedError(), OSError(errno.ENOLCK, "No locks")])
def test_a_file_system_with_no_locks_is_played_on(monkeypatch, error):
    def acquire(*_, **__):
        raise error

    monkeypatch.setattr(filelock.FileLock, "acquire", acquire)
    fight = Fight("add Anka w=9", save="Share").reopened().do("anka -1")
    fight.reopened().has("anka", wounds=8).tracker.journal.close()
    assert saves.delete(fight.tracker.journal.path).parent == paths.trash()


def test_on_macos_each_step_is_flushed_past_the_drives_cache(fight, monkeypatch):
    calls = []
    macos = SimpleNamespace(F_FULLFSYNC=51, fcntl=lambda _, command: calls.append(command))
    monkeypatch.setitem(sys.modules, "fcntl", macos)
    fight.do("anka -1")
    assert calls == [51]


def test_a_setting_is_kept_though_windows_will_not_replace_the_open_file(monkeypatch):
    def in_use(*_):
        raise PermissionError(errno.EACCES, "Access is denied")

    settings.remember(theme="solarized-light")
    monkeypatch.setattr(Path, "replace", in_use)
    settings.remember(theme="nord")
    assert settings.recall().theme == "nord"


def test_broken_settings_go_to_the_trash_before_new_ones_are_written(home):
    home.mkdir()
    paths.settings().write_bytes(b'{"theme": "nord",}')
    settings.remember(rules="core")
    assert (paths.trash() / "settings.json").read_bytes() == b'{"theme": "nord",}'
