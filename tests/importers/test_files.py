import io
import json
import zipfile

import openpyxl
import pytest
from helpers import Fight
from hypothesis import given, settings
from hypothesis import strategies as st

from wfrp_tracker.importers import export
from wfrp_tracker.importers.formats import read_profiles, read_table
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.storage.library import Library

KEYS = ["ws", "bs", "s", "t", "i", "ag", "dex", "int", "wp", "fel"]
ROWS = [
    ["Name", "Side", "WS", "T", "Wounds", "AP", "Weapon", "Dodge"],
    ["Åsa, the Red", "pc", 44, 41, 14, 2, "Sword +7", 34],
]
TABLE = (
    "Roll,Name,Wounds,Conditions,Text\n01-40,Graze,1,,Ow\n"
    '41-80,Gash,2,"Bleeding 2, Stunned",\n81-00,End,death,,\n'
)


def as_csv(rows, separator=","):
    return "".join(separator.join(f'"{cell}"' for cell in row) + "\n" for row in rows)


def as_xlsx(rows):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(out)
    return out.getvalue()


def item(kind, name, effects=(), **system):
    return {"_id": name, "type": kind, "name": name, "system": system, "effects": list(effects)}


def adds(key, amount, **more):
    return {
        "changes": [
            {"key": f"system.characteristics.{key}.initial", "mode": 2, "value": str(amount)}
        ],
        **more,
    }


def actor(*items, effects=(), name="Eel Wife", **system):
    scores = {key: {"initial": "30", "advances": 2, "modifier": None, "value": 99} for key in KEYS}
    system |= {
        "characteristics": scores,
        "status": {"wounds": {"max": 13}},
        "details": {"move": {"value": "4"}},
    }
    return {
        "_id": name,
        "name": name,
        "system": system,
        "items": list(items),
        "effects": list(effects),
    }


HAMMERGEN = {
    "name": "Tilde",
    "movement": 4,
    "wounds": 12,
    "size": "Small",
    "fate": 2,
    "attributes": {key.upper(): 35 for key in KEYS},
    "basicSkills": [{"name": "Dodge", "skill": 45}],
    "talents": [{"name": "Robust", "rank": 2}],
    "equippedWeapon": [
        {
            "name": "Sling",
            "group": "Sling",
            "rng": "60",
            "dmg": "+6",
            "qualitiesFlaws": [{"name": "Accurate"}],
        }
    ],
    "equippedArmor": [{"ap": 1, "locations": ["Body", "Arms"]}, {"ap": 2, "locations": ["Body"]}],
}


def one(document):
    [profile] = read_profiles(json.dumps(document).encode(), "file").profiles
    return profile


@pytest.mark.parametrize(
    "content",
    [
        as_csv(ROWS, ";").encode("cp1252"),
        as_csv(ROWS, "\t").encode("utf-16"),
        as_csv([["Our party"], [], [cell.upper() for cell in ROWS[0]], [""] * 8, ROWS[1]]).encode(
            "utf-8-sig"
        ),
        as_csv(ROWS, ";").replace('"14"', "14,0").replace("\n", "\r\n").encode(),
        as_xlsx([["Our party"], [], *ROWS]),
        f"```csv\n{as_csv(ROWS)}```\n".encode(),
    ],
    ids=["semicolons", "tabs", "title", "decimals", "xlsx", "fenced"],
)
def test_a_sheet_reads_the_same_however_it_was_saved(content):
    [clean] = read_profiles(as_csv(ROWS).encode(), "clean").profiles
    assert (clean.side, clean.max_wounds, clean.skills, clean.weapons[0].damage) == (
        "pc",
        14,
        {"Dodge": 34},
        7,
    )
    assert read_profiles(content, "saved").profiles == [clean]


def test_a_cell_that_is_not_understood_is_kept_and_named():
    found = read_profiles(b"Name,WS,Mood\nAsa,4.5,grim\nBo,1,2,3\n", "sheet")
    assert (found.profiles[0].characteristics, found.profiles[0].notes) == (
        {},
        ("WS: 4.5", "Mood: grim"),
    )
    assert "Row 3 has more cells" in found.warnings[2]


def test_an_export_imports_unchanged_and_runs_no_formula():
    fight = Fight(
        'add x from=knight name="=1+1" pc fate=2 trait=Hatred (Elves, Men) trait=Bite:6 '
        "skill.Juggling=5"
    )
    fight.do('add "\'@home"; add -Dash- weapon=Net; note dash +1, "quoted"')
    library = Library()
    profiles = [each.profile.but(name=each.name) for each in fight.encounter.in_order]
    profiles += [
        entry.profile for game in ("wfrp", "dh") for entry in library.entries(game).values()
    ]
    content = export.as_csv(profiles)
    found = read_profiles(content, "export")
    assert (found.profiles, found.warnings) == (profiles, [])
    assert not [line for line in content.decode("utf-8-sig").splitlines() if line[0] in "=+-@"]


def test_foundry_effects_count_once_and_only_when_they_apply():
    profile = one(
        actor(
            item("talent", "Copied", [adds("s", 5)]),
            item("talent", "Own", [adds("t", 5), adds("t", 9, disabled=True)]),
            item("trait", "Off", [adds("i", 9)]),
            item("spell", "Spell", [adds("ag", 9)]),
            item("disease", "Dormant", [adds("ag", -9)], duration={"active": False}),
            item("trapping", "Aura", [adds("wp", 9, system={"transferData": {"type": "aura"}})]),
            effects=[
                adds("s", 5, origin="Actor.x.Item.Copied"),
                adds("i", 9, origin="Actor.x.Item.Off"),
                {"statuses": ["bleeding"], "system": {"condition": {"value": 2}}},
            ],
            excludedTraits=["Off"],
        )
    )
    assert profile.characteristics == dict.fromkeys(KEYS, 32) | {"s": 37, "t": 37}
    assert (profile.max_wounds, profile.movement, profile.conditions) == (13, 4, {"bleeding": 2})


def test_foundry_items_give_weapons_armour_skills_and_ranks():
    profile = one(
        actor(
            item(
                "weapon",
                "Bow",
                damage={"value": "+9"},
                weaponGroup={"value": "bow"},
                qualities={"value": "Impale, Accurate"},
            ),
            item(
                "weapon",
                "Axe",
                damage={"value": "+SB+4"},
                weaponGroup={"value": "basic"},
                equipped={"value": True},
            ),
            item(
                "trait",
                "Bite",
                specification={"value": "+5"},
                rollable={"bonusCharacteristic": "s"},
            ),
            item("trait", "Armour", specification={"value": "1 (4)"}),
            item("trait", "Size", specification={"value": "Large"}),
            item("armour", "New", equipped={"value": True}, AP={"head": 2}, APdamage={"head": 1}),
            item("armour", "Old", worn={"value": True}, currentAP={"body": -1}, maxAP={"body": 2}),
            item("armour", "Packed", worn={"value": False}, AP={"body": 5}),
            item("skill", "Dodge", characteristic={"value": "ag"}, advances={"value": "10"}),
            *[item("talent", "Robust")] * 2,
        )
    )
    assert [(w.name, profile.flat_damage(w), w.ranged) for w in profile.weapons] == [
        ("Axe", 7, False),
        ("Bite", 8, False),
        ("Bow", 9, True),
    ]
    assert [profile.armour[each] for each in ("head", "body", "left leg")] == [2, 3, 1]
    assert (profile.skills, profile.traits, profile.size) == ({"Dodge": 42}, {"Robust": 2}, "large")


def test_in_a_compendium_the_last_line_wins_and_deletions_count():
    entries = [
        actor(name="A"),
        actor(name="B"),
        actor("abc", name="A"),
        {"_id": "B", "$$deleted": True},
    ]
    found = read_profiles(
        "\n".join(map(json.dumps, entries)).replace('"system"', '"data"').encode(), "x.db"
    )
    assert [each.name for each in found.profiles] == ["A"]
    assert "equipment" in found.warnings[0]


def test_a_hammergen_character():
    profile = one(HAMMERGEN)
    assert (profile.side, profile.size, profile.points, profile.traits) == (
        "pc",
        "small",
        {"fate": 2},
        {"Robust": 2},
    )
    assert profile.armour == {"body": 3, "left arm": 1, "right arm": 1}
    assert (profile.weapons[0].damage, profile.weapons[0].qualities) == (
        6,
        {"range": 60, "accurate": None},
    )


def zip_of(size):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("big", bytes(size))
    return out.getvalue()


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
        (b"Name,WS\n" + b"A,1\n" * 20_002, "20,000 rows"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unusable_file_is_refused_with_the_cause(content, cause):
    with pytest.raises(Refusal, match=cause):
        read_profiles(content, "file")


SEEDS = [
    as_csv(ROWS).encode(),
    as_xlsx(ROWS),
    TABLE.encode(),
    json.dumps(HAMMERGEN).encode(),
    json.dumps(actor(item("trait", "Weapon", [adds("s", 5)], specification={"value": 4}))).encode(),
    b"Eel\nM WS BS S T I Ag Dex Int WP Fel W\n4 1 2 3 4 5 6 7 8 9 10 11\n"
    b"Traits: Armour (Fur 1), Weapon (Axe +7)\nSkills: Row 4",
    b"Eel\nWS BS S T Ag Int Per WP Fel\n1 2 3 4 5 6 7 8 9\nWounds: 4\n"
    b"Weapons: Gun (9m; S/3/-; 1d10+3 I)",
]


@settings(max_examples=settings().max_examples * 6)
@given(
    seed=st.sampled_from(SEEDS),
    start=st.floats(0, 1),
    length=st.sampled_from([0, 1, 4, 9999]),
    noise=st.binary(max_size=8),
)
def test_cut_or_garbled_bytes_give_a_result_or_a_refusal(seed, start, length, noise):
    at = int(start * len(seed))
    for reader in (read_profiles, read_table):
        try:
            assert reader(seed[:at] + noise + seed[at + length :], "file")
        except Refusal as refusal:
            assert str(refusal).startswith("file: ")


def test_the_gms_table_applies_its_row():
    table, _ = read_table(TABLE.encode(), "arm.csv")
    for name in ("body", "fumble"):
        Library().put_table(name, table)
    fight = Fight("add Anka ws=50 t=30 w=30 weapon=Axe:4; add Mook ws=20 t=30 w=30; start")
    fight.do("a mook 44 30 loc=50 crit=41").says("Gash")
    fight.has("mook", wounds=25, critical_wounds=1, conditions={"bleeding": 2, "stunned": 1})
    fight.do("a mook unopposed 99 fumble=40").has("anka", wounds=29)
    fight.do("anka -30 crit=00").has("anka", status="in").do("anka -5 crit=81").has(
        "anka", status="dead"
    )


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("41-80", "45-80", "no row has 41-44"),
        ("41-80", "40-80", "overlap at 40"),
        ("01-40", "Jan-40", "date"),
    ],
)
def test_a_faulty_table_is_refused_by_name(old, new, cause):
    with pytest.raises(Refusal, match=cause):
        read_table(TABLE.replace(old, new).encode(), "arm.csv")


def test_a_foundry_roll_table_gives_its_words():
    results = [
        {"range": [1, 50], "text": "<b>Graze</b><br>It &amp; stings"},
        {"range": [51, 100], "name": "Gash"},
    ]
    table, _ = read_table(json.dumps({"results": results}).encode(), "t.json")
    assert [(row.name, row.text) for row in table.rows] == [("Graze", "It & stings"), ("Gash", "")]
    assert (table.row_for(-5).name, table.row_for(140).name) == ("Graze", "Gash")


def test_a_sheets_lists_and_advances_are_read_as_printed():
    [profile] = read_profiles(
        b"Name,Dodge,Ag,Traits\nAsa,+5,35,Armour 2; Weapon +7; Size (Large)", "s"
    ).profiles
    assert (profile.skills, profile.armour["body"], profile.size) == ({"Dodge": 40}, 2, "large")


@pytest.mark.parametrize("unit", [b"\r", b"WS ", b"M 4 WS 1 ", b"[[", b"(", b"| "])
def test_a_long_run_of_one_thing_does_not_hang(unit):
    with pytest.raises(Refusal):
        read_profiles(unit * 300_000, "file")
