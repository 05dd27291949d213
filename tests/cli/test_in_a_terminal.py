"""The real program in a real pty, where Pilot would hide what goes wrong."""

import signal
import sys

import pytest
from helpers import Fight

from wfrp_tracker.storage import paths, saves
from wfrp_tracker.storage.journal import read_file

Terminal = pytest.importorskip("terminal", reason="needs a POSIX pty").Terminal
CAST = "add Anka pc i=50 w=900; add Mook x2 i=20 w=900; start"


@pytest.fixture
def saved():
    Fight(CAST, save="Pty").tracker.journal.close()
    return lambda: read_file(saves.path_for("Pty")).history


def test_a_burst_of_commands_is_applied_once_each_and_in_order(saved):
    keys, wanted = "", []
    for n in range(1, 31):
        keys += f"m1 -{n}x\x7f\r" + "\x1a" * (n % 5 == 0)
        wanted += [f"m1 -{n}"] * (n % 5 != 0)
    with Terminal("open", "Pty") as terminal:
        terminal.wait_for("ROUND 1").type(keys + "\ranka -7\r")
        terminal.wait_for("893/900")
    assert [step.command.line for step in saved().steps[3:]] == [*wanted, "next", "anka -7"]


def test_a_burst_goes_through_a_form_and_out_again(saved):
    with Terminal("open", "Pty") as terminal:
        terminal.wait_for("ROUND 1").type("\x1bOQEelx\x7f\t\t2\t\t41\re1 -3\r")
        terminal.wait_for("3 lost")
    assert [step.command.line for step in saved().steps[3:]] == ["add Eel x2 ws=41", "e1 -3"]


def test_a_killed_program_resumes_on_the_same_turn_and_the_demo_does_not_displace_it(saved):
    with Terminal("open", "Pty") as terminal:
        terminal.wait_for("ROUND 1").type("\ranka -7\r")
        terminal.wait_for("893/900").kill()
    with Terminal("demo") as terminal:
        terminal.wait_for("ROUND 2").type("\r\x11")
        assert terminal.exit_status() == 0
    with Terminal() as terminal:
        assert "Now Mook 1" in terminal.wait_for("893/900").text


@pytest.mark.parametrize("number", ["SIGTERM", "SIGHUP"])
def test_a_signal_leaves_the_terminal_as_it_was(saved, number):
    with Terminal("open", "Pty") as terminal:
        assert terminal.wait_for("ROUND 1").kill(getattr(signal, number)) == 128 + getattr(
            signal, number
        )
        assert terminal.is_restored


def test_closing_the_terminal_ends_the_program_and_frees_the_save(saved):
    with Terminal("open", "Pty") as terminal:
        terminal.wait_for("ROUND 1").hang_up()
        assert terminal.exit_status() != 0
    assert not paths.crash_log().exists()
    Fight("next", save="Pty").has(active="Mook 1")


def test_a_second_window_is_refused_while_the_players_follow(saved):
    with Terminal("open", "Pty") as gm, Terminal("watch") as players:
        gm.wait_for("ROUND 1").type("anka -7\r")
        players.wait_for("893/900")
        gm.type("\x1a")
        players.wait_for("900/900")
        with Terminal("open", "pty") as second:
            assert second.exit_status() == 1
            assert "open in another window" in second.text


def test_it_survives_a_tiny_window(saved):
    with Terminal("open", "Pty") as terminal:
        terminal.wait_for("ROUND 1").resize(20, 5)
        terminal.type("anka -7\r")
        terminal.wait_for("Anka").resize(80, 24)
        assert "F1 help" in terminal.wait_for("893/900").wait_for("^Q quit").text


def test_a_full_disk_shows_a_banner_warns_on_quitting_and_catches_up(saved):
    import resource

    limit = (saves.path_for("Pty").stat().st_size + 30, resource.RLIM_INFINITY)
    with Terminal(
        "open", "Pty", before=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, limit)
    ) as terminal:
        terminal.wait_for("ROUND 1").type("anka -7\r")
        terminal.wait_for("NOT SAVED").type("\x11")
        terminal.wait_for("they are lost").type("\r")
        if hasattr(resource, "prlimit"):
            resource.prlimit(terminal.process.pid, resource.RLIMIT_FSIZE, (limit[1], limit[1]))
            terminal.type("anka -1\r")
            terminal.wait_for("892/900")
            assert saved().encounter.combatants["an"].wounds == 892


def test_a_crash_restores_the_terminal_and_says_where_everything_is(saved):
    code = "from wfrp_tracker import cli, tracker; tracker.Tracker.submit = None; exit(cli.main())"
    with Terminal("open", "Pty", program=[sys.executable, "-c", code], size=(400, 24)) as terminal:
        terminal.wait_for("ROUND 1").type("\r")
        assert terminal.exit_status() == 70
        assert terminal.is_restored
        assert b"The fight is saved" in terminal.output
        assert b"Traceback" not in terminal.output
        assert str(paths.crash_log()).encode() in terminal.output
    assert "TypeError" in paths.crash_log().read_text(encoding="utf-8")


def test_a_new_name_writes_nothing_before_the_first_command_and_the_mouse_works(home):
    with Terminal("open", "Fresh") as terminal:
        terminal.wait_for("Nobody is here yet")
        assert not home.exists()
        terminal.type("add thug x2\r")
        terminal.wait_for("t2 ▲")
        for shown in ("❯    27 t2", "Lose Wounds"):
            terminal.type("\x1b[<0;20;4M\x1b[<0;20;4m")
            terminal.wait_for(shown)
