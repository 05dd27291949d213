"""Files that are cut, garbled or too large give a result or a refusal."""

import json
import subprocess
import sys
from itertools import pairwise
from unittest.mock import Mock

import pytest
from helpers import Fight
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import HAMMERGEN, SEEDS, TABLE, actor, item, zip_of

from wfrp_tracker.importers import formats
from wfrp_tracker.importers.formats import read_profiles, read_table
from wfrp_tracker.importers.spreadsheets.combatants import as_csv
from wfrp_tracker.model.profile import Profile
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.value import adapter
from wfrp_tracker.session.library import Library


def test_an_export_imports_unchanged_and_runs_no_formula():
    fight = Fight(
        'add x from=knight name="=1+1" pc fate=2 trait=Hatred (Elves, Men) trait=Bite:6 '
        "skill.Juggling=5"
    )
    fight.do('add "\'@home"; add -Dash- weapon=Net; note dash +1, "quoted"')
    fight.do("set dash pieces=Coif:2:head:metal:partial talent=Hatred:Eels spell=Glim:2:missile3")
    library = Library()
    profiles = [each.profile.but(name=each.name) for each in fight.encounter.in_order]
    profiles += [
        entry.profile for game in ("wfrp", "dh") for entry in library.entries(game).values()
    ]
    content = as_csv(profiles)
    found = read_profiles(content, "export")
    assert (found.profiles, found.warnings) == (profiles, [])
    assert not [line for line in content.decode("utf-8-sig").splitlines() if line[0] in "=+-@"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"[" * 200_000, "nested too deeply"),
        (b'{"a":' * 200_000, "nested too deeply"),
        (b'{"name": "Cut', "broken or cut short"),
        (b'{"name": "Wizard", "hp": 4}', "neither a Foundry"),
        (zip_of(51 * 2**20), "limit of 50 MB"),
        (zip_of(5), "not an xlsx"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not text"),
        (TABLE.encode(), "--table"),
        (b'Name,WS,Notes\nA,1,"6 foot\nB,2,\n', "row 2 is not closed"),
        (b"Name,WS\n" + b"A,1\n" * 20_001, "20,000 rows"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unusable_file_is_refused_with_the_cause(content, cause):
    with pytest.raises(Refusal, match=cause):
        read_profiles(content, "file")


@settings(max_examples=settings().max_examples * 6)
@given(
    seed=st.sampled_from(SEEDS),
    start=st.floats(0, 1),
    length=st.sampled_from([0, 1, 4, 9999]),
    noise=st.binary(max_size=8),
)
def test_cut_or_garbled_bytes_give_a_result_or_a_refusal(seed, start, length, noise):
    at = int(start * len(seed))
    content = seed[:at] + noise + seed[at + length :]
    try:
        profiles = read_profiles(content, "file").profiles
    except Refusal as refusal:
        assert str(refusal).startswith("file: ")
    else:
        assert profiles
        for each in profiles:
            assert (
                adapter(Profile).validate_json(json.dumps(each, default=Profile.stored_fields))
                == each
            )
    try:
        table, _ = read_table(content, "file")
    except Refusal as refusal:
        assert str(refusal).startswith("file: ")
    else:
        assert all(low.high + 1 == high.low for low, high in pairwise(table.rows))


def test_a_long_run_of_one_thing_does_not_hang():
    # In a child process, as nothing else can stop a regular expression that has run away.
    code = (
        "import pytest; from wfrp_tracker.importers.formats import Refusal, read_profiles\n"
        "for unit in (b'\\r', b'WS ', b'M 4 WS 1 ', b'[[', b'(', b'| '):\n"
        "    with pytest.raises(Refusal): read_profiles(unit * 300_000, 'file')"
    )
    assert subprocess.run([sys.executable, "-c", code], timeout=120).returncode == 0


def test_colour_codes_from_a_terminal_are_no_part_of_the_text():
    block = "Rat\n\x1b[1mM WS BS S T I Ag Dex Int WP Fel W\x1b[0m\n"
    block += "\x1b[32m4 31 32 33 34 35 36 37 38 39 40 12\n\n" + "It gnaws at the ropes. " * 20
    [rat] = read_profiles(block.encode(), "rat.txt").profiles
    assert (rat.name, rat.characteristics["ws"], rat.max_wounds) == ("Rat", 31, 12)


def test_an_actor_with_no_name_is_warned_of():
    scores = {
        key: {"initial": 30} for key in ["ws", "bs", "s", "t", "i", "ag", "dex", "int", "wp", "fel"]
    }
    actor = json.dumps({"items": [], "system": {"characteristics": scores}}).encode()
    assert "Unnamed: it has no name." in read_profiles(actor, "actor.json").warnings


@pytest.mark.parametrize(
    "value", ["!!bool x", "!!int ''", "!!timestamp x", "0x" + "f" * 5000], ids=lambda v: v[:9]
)
def test_a_yaml_value_that_cannot_be_read_is_refused(value):
    with pytest.raises(Refusal):
        read_profiles(f"_id: a\nname: {value}\nsystem:\n  a: 1\n".encode(), "file")


def test_a_warning_holds_no_control_character_from_the_file():
    name = "Axe\x1b[2J\x07\ud800"
    weapon = item("weapon", name, damage={"value": "lots"}, range={"value": "far"})
    found = read_profiles(json.dumps(actor(weapon)).encode(), "file")
    assert len(found.warnings) == 2
    assert all(each.isprintable() for each in found.warnings)


def test_a_file_that_fills_the_memory_is_refused(monkeypatch):
    monkeypatch.setattr(formats, "documents_in", Mock(side_effect=MemoryError))
    with pytest.raises(Refusal, match="not enough memory"):
        read_profiles(b"[{}]", "file")


@pytest.mark.parametrize(
    "content",
    [
        json.dumps([{"attributes": HAMMERGEN["attributes"]}] * 20_001),
        ("Rat\nWS BS S T\n".ljust(251)) * 20_001,
    ],
    ids=["json", "text"],
)
def test_too_many_profiles_are_refused_before_any_is_read(content):
    progress = Mock()
    with pytest.raises(Refusal, match="20,000 profiles"):
        read_profiles(content.encode(), "file", progress)
    progress.assert_not_called()
