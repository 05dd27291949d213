"""Folders, patterns and LevelDB packs."""

import json

import pytest
from samples import HAMMERGEN, actor, adds, as_a_log, as_a_manifest, as_a_table, item

from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.session.import_paths import read_all, sources_of
from wfrp_tracker.session.library import Library

EEL = actor() | {"items": ["big"], "effects": []}
BIG = item("trait", "Big", specification={"value": ""}) | {"effects": ["more"]}
RECORDS = [
    ("!actors!eel", EEL | {"name": "Old Eel"}),
    ("!actors!eel", EEL),
    ("!actors.items!eel.big", BIG),
    ("!actors.items.effects!eel.big.more", adds("s", 10)),
    ("!actors!pike", actor(name="Pike")),
    ("!actors!pike", None),
    ("!folders!river", {"name": "River"}),
]


def read(*paths):
    return read_all(sources_of([*map(str, paths)]), Library().catalogue)


@pytest.fixture
def pack(tmp_path):
    folder = tmp_path / "world" / "pack"
    folder.mkdir(parents=True)
    (folder / "000003.log").write_bytes(as_a_log(*RECORDS))
    (folder / "CURRENT").write_text("MANIFEST-000002\n", encoding="utf-8")
    (folder / "MANIFEST-000002").write_bytes(as_a_manifest({}))
    return folder


@pytest.mark.parametrize("way_in", [".", "CURRENT", "000003.log", ".."])
def test_a_pack_gives_its_latest_actors_whole_and_is_left_as_it_was(pack, way_in):
    before = {each: each.stat().st_mtime_ns for each in (pack, *pack.iterdir())}
    found = read(pack / way_in)
    assert [(p.name, p.characteristics["s"]) for p in found.profiles] == [("Eel Wife", 42)]
    assert not found.warnings
    assert before == {each: each.stat().st_mtime_ns for each in (pack, *pack.iterdir())}


def test_a_record_that_is_not_json_is_named(pack):
    (pack / "000003.log").write_bytes(as_a_log(*RECORDS, ("!actors.items!eel.big", b'{"na')))
    assert "!actors.items!eel.big is damaged" in read(pack).warnings[0]


def test_a_cut_off_table_refuses_the_pack_even_inside_a_folder(pack):
    (pack / "000005.ldb").write_bytes(b"half a table" * 20)
    (pack / "MANIFEST-000002").write_bytes(as_a_manifest({5: 480}))
    with pytest.raises(Refusal, match="The pack pack is damaged"):
        read(pack.parent)


def test_a_table_that_the_manifest_lists_must_be_there(pack):
    (pack / "MANIFEST-000002").write_bytes(as_a_manifest({5: 100}))
    with pytest.raises(Refusal, match=r"000005\.ldb is missing"):
        read(pack)


@pytest.mark.parametrize("name", ["000003.log", "000005.ldb", "MANIFEST-000002"])
def test_a_changed_byte_never_gives_other_numbers(pack, name):
    table = as_a_table("!actors!carp", actor(name="Carp"))
    (pack / "000005.ldb").write_bytes(table)
    (pack / "MANIFEST-000002").write_bytes(as_a_manifest({5: len(table)}))
    assert [each.name for each in read(pack).profiles] == ["Carp", "Eel Wife"]
    whole = (pack / name).read_bytes()
    # A table ends in a footer, most of which is padding.
    for at in range(0, len(whole) - 48 * name.endswith("ldb"), 5):
        (pack / name).write_bytes(whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :])
        with pytest.raises(Refusal, match="is damaged"):
            read(pack)


def test_only_the_manifest_that_current_names_counts(pack):
    (pack / "MANIFEST-000009").write_bytes(as_a_manifest({8: 100}))
    (pack / "000007.ldb").write_bytes(as_a_table("!actors!carp", actor(name="Deleted Carp")))
    assert [each.name for each in read(pack).profiles] == ["Eel Wife"]
    (pack / "MANIFEST-000002").unlink()
    with pytest.raises(Refusal, match="CURRENT names “MANIFEST-000002”, which is missing"):
        read(pack)


def test_a_folder_or_a_pattern_gives_what_is_in_it(pack):
    world = pack.parent
    (world / "tilde.json").write_text(json.dumps(HAMMERGEN), encoding="utf-8")
    (world / "readme.txt").write_text("Nothing here.", encoding="utf-8")
    (world / "20240101.log").write_text("Another program's log.", encoding="utf-8")
    (world / "map.png").write_bytes(b"\x89PNG")
    found = read(world)
    assert [each.name for each in found.profiles] == ["Tilde", "Eel Wife"]
    assert [each[:20] for each in found.warnings] == ["Left out: readme.txt"]
    assert [each.name for each in read(world / "*.json").profiles] == ["Tilde"]
    with pytest.raises(Refusal, match="No file matches"):
        read(world / "*.xlsx")
    with pytest.raises(Refusal, match=r"readme\.txt: no stat block"):
        read(world / "*.txt")
