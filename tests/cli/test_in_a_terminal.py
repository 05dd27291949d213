"""The real program in a real pty, where Pilot would hide what goes wrong."""

import shutil
import signal
import sys

import pytest
from helpers import Fight

from wfrp_tracker.storage import paths, save_names
from wfrp_tracker.storage.journal import read_save_file

Terminal = pytest.importorskip("terminal", reason="needs a POSIX pty").Terminal
ForkedTerminal = pytest.importorskip("forked_terminal").ForkedTerminal
CAST = "add Anka pc i=50 w=900; add Mook x2 i=20 w=900; start"


@pytest.fixture
def saved():
    Fight(CAST, save="Pty").tracker.journal.close()
    return lambda: read_save_file(save_names.path_for("Pty")).history


def test_a_burst_of_commands_is_applied_once_each_and_in_order(saved):
    keys, wanted = "", []
    for n in range(1, 31):
        keys += f"m1 -{n}x\x7f\r" + "\x1a" * (n % 5 == 0)
        wanted += [f"m1 -{n}"] * (n % 5 != 0)
    with ForkedTerminal("open", "Pty") as terminal:
        terminal.wait_for("ROUND 1").type(keys + "\ranka -7\r")
        terminal.wait_for("893/900")
    assert [step.line for step in saved().steps[3:]] == [*wanted, "next", "anka -7"]


@pytest.mark.parametrize("in_one_burst", [False, True])
def test_the_key_budgets_hold(in_one_burst):
    cast = (
        "add Anka pc ws=52 t=35 i=50 w=900 weapon=Axe:8;"
        " add Goblin x6 ws=25 t=30 i=20 w=900 weapon=Club:7; start"
    )
    Fight(cast, save="Keys").tracker.journal.close()
    jobs = ["23\r", "?\r", *["78\r"] * 6, "g3 -6\r", "g4 -1\r", "\x1a"]
    with ForkedTerminal("open", "Keys") as terminal:
        terminal.wait_for("ROUND 1")
        for keys in ["".join(jobs)] if in_one_burst else "".join(jobs):
            terminal.type(keys)
            terminal.settle(0.01)
        terminal.wait_for("Undone")
    steps = read_save_file(save_names.path_for("Keys")).history.steps[3:]
    assert [step.verb for step in steps] == ["attack", "next", "attack", "wounds"]
    assert [die.face for die in steps[2].dice if die.who == "an"].count(78) == 6


def test_a_burst_goes_through_a_form_and_out_again(saved):
    with ForkedTerminal("open", "Pty") as terminal:
        terminal.wait_for("ROUND 1").type("\x1bOQEelx\x7f\r\r2\r\r41\x13e1 -3\r")
        terminal.wait_for("3 lost")
    assert [step.line for step in saved().steps[3:]] == ["add Eel x2 ws=41", "e1 -3"]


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
    with ForkedTerminal("open", "Pty") as gm, ForkedTerminal("watch") as players:
        gm.wait_for("ROUND 1").type("anka -7\r")
        players.wait_for("893/900")
        gm.type("\x1a")
        players.wait_for("900/900")
        with ForkedTerminal("open", "pty") as second:
            assert second.exit_status() == 1
            assert "open in another window" in second.text


def test_it_survives_a_tiny_window(saved):
    with ForkedTerminal("open", "Pty") as terminal:
        terminal.wait_for("ROUND 1").resize(20, 5)
        terminal.type("anka -7\r")
        terminal.wait_for("Anka").resize(80, 24)
        assert "F1 help" in terminal.wait_for("893/900").wait_for("^Q quit").text


def test_a_full_disk_shows_a_banner_warns_on_quitting_and_catches_up(saved):
    import resource

    limit = (save_names.path_for("Pty").stat().st_size + 30, resource.RLIM_INFINITY)
    # Without -B, the limit would cut short the bytecode that every other test goes on to import.
    program = [sys.executable, "-B", "-m", "wfrp_tracker"]
    with Terminal(
        "open",
        "Pty",
        program=program,
        before=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, limit),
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
    code = (
        "from wfrp_tracker import cli; from wfrp_tracker.session.tracker import Tracker; "
        "Tracker.submit = None; exit(cli.main())"
    )
    with Terminal("open", "Pty", program=[sys.executable, "-c", code], size=(400, 24)) as terminal:
        terminal.wait_for("ROUND 1").type("\r")
        assert terminal.exit_status() == 70
        assert terminal.is_restored
        assert b"The fight is saved" in terminal.output
        assert b"Traceback" not in terminal.output
        assert str(paths.crash_log()).encode() in terminal.output
    assert "TypeError" in paths.crash_log().read_text(encoding="utf-8")


def test_a_new_name_writes_nothing_before_the_first_command_and_the_mouse_works(home):
    with ForkedTerminal("open", "Fresh") as terminal:
        terminal.wait_for("Nobody is here yet")
        assert not home.exists()
        terminal.type("add thug x2\r")
        terminal.wait_for("t2 ▲")
        for shown in ("❯   27 t2", "Lose Wounds"):
            terminal.type("\x1b[<0;20;4M\x1b[<0;20;4m")
            terminal.wait_for(shown)


def replace_with_one_of_the_same_size(path):
    path.write_bytes(theirs := path.read_bytes().replace(b"Mook", b"Muck"))
    return theirs


@pytest.mark.parametrize("leave", ["save", "quit", "hang up", "wait and kill"])
def test_a_save_replaced_behind_the_screen_loses_neither_version(saved, leave):
    path = save_names.path_for("Pty")
    with ForkedTerminal("open", "Pty", size=(200, 24)) as terminal:
        terminal.wait_for("ROUND 1").type("anka -7\r")
        terminal.wait_for("893/900")
        theirs = replace_with_one_of_the_same_size(path)
        if leave == "hang up":
            terminal.hang_up()
            terminal.exit_status()
        elif leave == "wait and kill":
            terminal.wait_for("saved as “Pty rescued”").kill()
        else:
            terminal.type("save\r" * (leave == "save") + "\x11")
            assert terminal.exit_status() == 0
            assert "saved as “Pty rescued”" in terminal.text
    assert path.read_bytes() == theirs
    assert not paths.crash_log().exists()
    with ForkedTerminal(size=(200, 24)) as terminal:
        assert "Pty rescued" in terminal.wait_for("893/900").text


@pytest.mark.parametrize("hang_up", [False, True])
def test_a_save_deleted_behind_the_screen_is_there_afterwards(saved, hang_up):
    with ForkedTerminal("open", "Pty") as terminal:
        terminal.wait_for("ROUND 1").type("anka -7\r")
        terminal.wait_for("893/900")
        shutil.rmtree(paths.saves())
        terminal.hang_up() if hang_up else terminal.type("\x11")
        terminal.exit_status()
    assert saved().encounter.combatants["an"].wounds == 893


def spoil(terminal):
    terminal.wait_for("ROUND 1")
    (path := save_names.path_for("Pty")).unlink()
    path.mkdir()
    terminal.type("anka -7\r")
    return terminal.wait_for("NOT SAVED")


def test_after_not_saved_play_goes_on_in_the_copy(saved):
    with ForkedTerminal("open", "Pty") as terminal:
        spoil(terminal).type("copy C2\ranka -1\r")
        assert "NOT SAVED" not in terminal.wait_for("892/900").wait_for("C2 ·").text
        terminal.hang_up()
        terminal.exit_status()
    Fight(save="C2").has("anka", wounds=892)
    assert not paths.crash_log().exists()


def test_a_hang_up_while_not_saved_rescues_the_fight_and_says_so_next_time(saved):
    with Terminal("open", "Pty") as terminal:
        spoil(terminal).hang_up()
        terminal.exit_status()
    assert not paths.crash_log().exists()
    with Terminal(size=(200, 24)) as terminal:
        terminal.wait_for("893/900").wait_for("Last time: pty.jsonl could not be written")


def test_the_next_line_replaces_a_refused_one_even_in_a_burst(saved):
    with ForkedTerminal("open", "Pty") as terminal:
        terminal.wait_for("ROUND 1").type("m1 sleepy\reffect m2 cursed for 2\r")
        terminal.type("m1 -2x\r\x7f\r" + "m2 -3x\r")
        terminal.wait_for("Esc clears").type("\x1b")
        terminal.wait_for("or a command").type("\x12\x7f\r")
        terminal.wait_for("897/900")
    lines = [step.line for step in saved().steps[3:]]
    assert lines == ["effect m2 cursed for 2", "m1 -2", "m2 -3"]


def test_two_prepared_fights_with_a_night_and_a_restart_between_carry_everything_over():
    Fight("rules core; add Anka pc t=35 i=50 w=14; add Bruno pc t=30 i=40 w=12; party save")
    for name in ("Ford", "Mill"):
        Fight("rules core; add party; add Mook i=20 w=9", save=name).tracker.journal.close()
    with ForkedTerminal("open", "Ford") as terminal:
        terminal.wait_for("SETTING UP").type("start\ranka -9\rbruno -3\rcrit anka head 37\r")
        terminal.wait_for("Or type the book").type(
            "Gash -2 ws-10 for 5 days\ranka prone\rend fight\r"
        )
        terminal.wait_for("Leaves with").type("aftermath infection=5\rsleep\r")
        terminal.wait_for("night's sleep").type("55\r81\r")
        terminal.wait_for("save the party").type("\r")
        terminal.wait_for("Saved Anka and Bruno").type("\x11")
        assert terminal.exit_status() == 0
    with ForkedTerminal("open", "Mill") as terminal:
        terminal.wait_for("brought up to date").type("start\rbruno -1\r")
        terminal.wait_for("8/12")
    fight = Fight(save="Mill").has("bruno", wounds=8)
    fight.has("anka", wounds=6, conditions={}, critical_wounds=1, days_left={"gash": 4})
