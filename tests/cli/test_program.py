"""The program's commands from a shell: `run`, `saves`, `forecast` and `import`."""

import importlib.util
import io
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import Fight

from wfrp_tracker.cli import main
from wfrp_tracker.session.library import Library
from wfrp_tracker.storage import paths, save_names

DOCS = Path(__file__).parents[2] / "docs"


@pytest.fixture
def program(capsys, monkeypatch):
    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin), encoding="utf-8"))
        return main([*map(str, arguments)]), *capsys.readouterr()

    return run


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_script_runs_however_it_was_saved(program, encoding):
    script = "# Set-up\r\n\r\nadd Jürgen pc w=12\r\n\tJURGEN –2 \r\n".encode(encoding)
    status, out, _ = program("run", "-", "--json", stdin=script)
    [combatant] = json.loads(out)["combatants"]
    assert (status, combatant["name"], combatant["wounds"]) == (0, "Jürgen", 10)


def test_a_script_with_terminal_colours_is_text_and_a_picture_is_not(program):
    assert "Anka joins" in program("run", "-", stdin=b"add \x1b[31mAnka\x1b[0m\n")[1]
    assert program("run", "-", stdin=b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")[2] == "-: it is not text.\n"


def test_a_refused_line_is_named_and_nothing_at_all_is_saved(program):
    program("run", "-", "--save", "Mill", stdin=b"add Anka pc")
    before = save_names.path_for("Mill").read_bytes()
    status, out, err = program("run", "-", "--save", "mill", stdin=b"keep anka\nparty save\n\nzzz")
    assert (status, out, err[:8]) == (1, "", "line 4: ")
    assert save_names.path_for("Mill").read_bytes() == before
    assert [each.name for each in paths.home().iterdir()] == ["saves"]


def test_a_seed_gives_the_same_dice(program):
    runs = [program("run", "-", "--seed", seed, stdin=b"roll 20d10") for seed in (1, 1, 2)]
    assert runs[0] == runs[1] != runs[2]


def test_saves_are_listed_and_reported(program):
    program("run", "-", "--save", "The Mill", stdin=b"rules core\nadd Anka\nstart")
    assert re.search(r"The Mill +core .* round 1 +\d{4}-", program("list")[1])
    assert program("report", "the mill")[1].startswith("# The Mill\n")
    assert "Did you mean “The Mill”" in program("report", "the mil")[2]


def test_the_forecast_prints_text_or_json(program):
    program("run", "-", "--save", "F", stdin=b"add knight pc\nadd goblin")
    result = json.loads(program("forecast", "F", "--fights", 20, "--seed", 1, "--json")[1])
    assert (result["fights"], result["party_wins"]) == (20, 1)
    assert "The party wins 100%" in program("forecast", "F", "--fights", 20, "--seed", 1)[1]


def test_one_bad_file_leaves_the_library_unchanged(program, tmp_path):
    good, bad = tmp_path / "good.csv", tmp_path / "bad.txt"
    good.write_text("Name,S,Weapon\nEel,30,Tail:SB+2\n", encoding="utf-8")
    with bad.open("wb") as file:
        file.truncate(51 * 2**20)
    assert "over the limit of 50 MB" in program("import", good, bad)[2]
    assert (
        json.loads(program("import", good, "--dry-run", "--json")[1])["profiles"][0]["weapons"][0][
            "damage"
        ]
        == 5
    )
    assert Library().profile("wfrp", "eel") is None
    program("import", good)
    assert program("export", bad)[0] == 1
    assert program("export", bad, "--replace")[0] == 0
    assert "in the library already" in program("import", bad)[1]


@pytest.mark.parametrize("arguments", [[], ["demo"], ["open", "x"], ["watch"]])
def test_the_screens_need_a_terminal(program, arguments, home):
    status, _, err = program(*arguments)
    assert (status, "needs a terminal" in err, home.exists()) == (1, True, False)


def test_run_never_loads_the_screen():
    code = (
        "import sys; from wfrp_tracker.cli import main; main(['run', '-']); "
        "sys.exit('textual' in sys.modules)"
    )
    assert (
        subprocess.run([sys.executable, "-c", code], input=b"add A", capture_output=True).returncode
        == 0
    )


def test_the_generated_references_are_current():
    spec = importlib.util.spec_from_file_location("build", DOCS / "build.py")
    build = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(build)
    assert (DOCS / "commands.md").read_text(encoding="utf-8") == build.command_reference()
    assert (DOCS / "abilities.md").read_text(encoding="utf-8") == build.ability_reference()


def test_the_first_fight_plays_as_written():
    blocks = re.findall(
        r"```text\n(.*?)```", (DOCS / "first-fight.md").read_text(encoding="utf-8"), re.S
    )
    Fight("".join(blocks)).has("goblin 2", wounds=7).has("goblin 3", conditions={"bleeding": 1})
