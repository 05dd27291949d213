"""Stat blocks, pasted or in a text file."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wfrp_tracker.importers.formats import read_profiles
from wfrp_tracker.model.profile import LOCATIONS
from wfrp_tracker.model.refusal import Refusal

KEYS = ["ws", "bs", "s", "t", "i", "ag", "dex", "int", "wp", "fel"]
HEADERS = {
    "M WS BS S T I Ag Dex Int WP Fel W": ("Traits", "Weapon", "Armour", "Skills", "Dodge"),
    "M CC CT F E I Ag Dex Int FM Soc PB": ("Traits", "Arme", "Armure", "Compétences", "Esquive"),
    "B KG BF ST WI I GW GS IN WK CH LP": (
        "Eigenschaften",
        "Waffe",
        "Rüstung",
        "Fertigkeiten",
        "Ausweichen",
    ),
    "Sz WW US S Wt I Zw Zr Int SW Ogd Żyw": ("Cechy", "Broń", "Pancerz", "Umiejętności", "Unik"),
    "Ск ББ ДБ С В И Пр Л Инт СВ Х Зд": ("Черты", "Оружие", "Броня", "Навыки", "Уклонение"),
}
LAYOUTS = {
    "two rows": lambda h, v: f"\n{' '.join(h)}\n{'  '.join(v)}\n",
    "tabs": lambda h, v: "\n" + "\t".join(h) + "\n" + "\t".join(v) + "\n",
    "one line": lambda h, v: f" {' '.join(h + v)} ",
    "a word a line": lambda h, v: "\n" + "\n".join(h + v) + "\n",
    "pairs": lambda h, v: ". " + ", ".join(f"{a} {b}" for a, b in zip(h, v, strict=True)) + ". ",
    "a row each": lambda h, v: "\n" + "".join(f"{a}: {b}\n" for a, b in zip(h, v, strict=True)),
    "halves": lambda h, v: "\n" + "\n".join(map(" ".join, (h[:6], v[:6], h[6:], v[6:]))) + "\n",
    "markdown": lambda h, v: (
        f"\n\n| {' | '.join(h)} |\n{'|:-:' * 12}|\n| **{'** | **'.join(v)}** |\n\n"
    ),
    "html": lambda h, v: (
        f"\n<table><tr><th>{'</th><th>'.join(h)}</th></tr><tr><td>{'</td><td>'.join(v)}</td></tr></table>\n"
    ),
}
GRID = "M WS BS S T I Agi Dex Int WP Fel W\n4 41 32 33 34 35 36 37 38 39 40 12\n"


def read(text, encoding="utf-8"):
    return read_profiles(text.encode(encoding), "notes.txt")


def only(lists):
    found = read(f"Reed Lurker\n{GRID}{lists}")
    return found.profiles[0], found.warnings


def weapons(profile):
    return [(each.name, profile.flat_damage(each), each.ranged) for each in profile.weapons]


@pytest.mark.parametrize("layout", LAYOUTS)
@given(
    header=st.sampled_from(list(HEADERS)),
    scores=st.lists(st.none() | st.integers(1, 120), min_size=10, max_size=10),
    numbers=st.tuples(
        st.integers(1, 9), st.integers(1, 200), st.integers(1, 15), st.integers(1, 6)
    ),
    dash=st.sampled_from("-–—"),
    names=st.lists(
        st.sampled_from(["Reed Lurker", "Żaneta", "Old Père Noé"]), min_size=1, max_size=3
    ),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    line_end=st.sampled_from(["\n", "\r\n", "\r"]),
)
def test_a_random_profile_reads_back(
    layout, header, scores, numbers, dash, names, encoding, line_end
):
    move, wounds, damage, armour = numbers
    traits, weapon, armour_word, skills, dodge = HEADERS[header]
    values = [dash if n is None else str(n) for n in (move, *scores, wounds)]
    lists = f"{traits}: {armour_word} {armour}, {weapon} +{damage}\n{skills}: {dodge} 47\n\n"
    text = "".join(name + LAYOUTS[layout](header.split(), values) + lists for name in names)
    found = read(text.replace("\n", line_end), encoding)
    assert ([each.name for each in found.profiles], found.warnings) == (names, [])
    for profile in found.profiles:
        assert [profile.characteristics.get(key) for key in KEYS] == scores
        assert (profile.movement, profile.max_wounds, profile.skills) == (
            move,
            wounds,
            {"Dodge": 47},
        )
        assert (profile.weapons[0].damage, profile.armour) == (
            damage,
            dict.fromkeys(LOCATIONS, armour),
        )


@pytest.mark.parametrize(
    ("printed", "wanted"),
    [
        ("Weapon +7", [("Weapon", 7, False)]),
        ("Bite+9, Weapon (Sword) +7", [("Sword", 7, False), ("Bite", 9, False)]),
        ("Weapon (Dagger +5, Sword +7)", [("Dagger", 5, False), ("Sword", 7, False)]),
        ("Beak (Bite +7)", [("Bite", 7, False)]),
        ("2 Tentacles +7, 8×Claws+9", [("Tentacles (2)", 7, False), ("Claws (8)", 9, False)]),
        ("Ranged +8 (50)", [("Ranged", 8, True)]),
        ("Ranged (Crossbow) (60) +9", [("Crossbow", 9, True)]),
        ("Ranged (Bow) +8 (150) (Accurate, Damaging)", [("Bow", 8, True)]),
        ("Weapon (Boat\nHook)\n+7", [("Boat Hook", 7, False)]),
        ("Axe SB+4", [("Axe", 7, False)]),
        ("Weapon +7\nOptional: Bite +9", [("Weapon", 7, False)]),
        ("Weapon +7\nThey carry a sword +9 for their chief.", [("Weapon", 7, False)]),
        ("\n- Weapon +7\n- Horns +6", [("Weapon", 7, False), ("Horns", 6, False)]),
    ],
)
def test_attacks_are_read_as_printed(printed, wanted):
    assert weapons(only(f"Traits: {printed}")[0]) == wanted


def test_a_weapon_keeps_its_range_and_qualities():
    profile, _ = only("Traits: Ranged (Bow) +8 (150) (Accurate, Damaging)")
    assert profile.weapons[0].qualities == {"range": 150, "accurate": None, "damaging": None}


@pytest.mark.parametrize(
    "printed",
    [
        "Armour 2",
        "Armour (2)",
        "Armour (Leather Jack) 2",
        "Armour (Fur 2)",
        "Armour 2 (6)",
        "Armor 2\nTrappings: Mail 3",
    ],
)
def test_armour_is_the_printed_points(printed):
    assert {*map(only(f"Traits: {printed}")[0].points_at, LOCATIONS)} == {2}


def test_skills_are_totals_unless_they_have_a_plus():
    profile, _ = only(
        "Skills: Melee (Basic 45, Two-\nhanded 50), Dodge +5, Cool: 48,\n"
        "Lore (Law) 40, Percep-\ntion 33"
    )
    assert profile.skills == {
        "Melee (Basic)": 45,
        "Melee (Two-handed)": 50,
        "Dodge": 41,
        "Cool": 48,
        "Lore (Law)": 40,
        "Perception": 33,
    }


def test_what_is_unsure_is_a_note_and_a_warning():
    profile, warnings = only(
        "Traits: Armour (Mail 2, Hide 1), Weapon, Fear (2), Ward 9+, Size (Large)\nSkills: Row"
    )
    assert (profile.armour, profile.weapons, profile.skills) == ({}, (), {})
    assert (profile.traits, profile.size) == ({"Fear": 2, "Ward": 9}, "large")
    assert len(warnings) == len(profile.notes) == 3


def test_blocks_are_found_in_a_page_of_prose_with_their_head_counts():
    prose = "The barge leans in the mud, and 3 lanterns are lit as the party comes near.\n\n"
    found = read(
        f"{prose}BARGE HANDS (5) — BOATMAN (BRASS 3)\n\n{GRID}Traits: Weapon +6\n\n"
        f"{prose}## Ma Ketch, their cook\n{prose}{GRID}"
    )
    assert [(p.name, len(p.weapons)) for p in found.profiles] == [
        ("Barge Hands", 1),
        ("Ma Ketch", 0),
    ]
    assert [listing.head_count for listing in found.listings] == [5, 0]


def test_windows_code_pages_are_recognised():
    for name, header, encoding in (
        ("Fée Noyée", 1, "cp1252"),
        ("Strażnik", 3, "cp1250"),
        ("Старый страж", 4, "cp1251"),
    ):
        text = f"{name}\n{list(HEADERS)[header]}\n{GRID.splitlines()[1]}"
        assert read(text, encoding).profiles[0].name == name


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            "Orc\nM WS BS S T W I A Dex Ld Int Cl WP Fel\n4 33 25 3 4 7 20 1 29 29 18 29 29 18",
            "another edition",
        ),
        (
            "Orc\nWS BS S T Ag Int WP Fel\n35 35 35 45 25 25 30 20\nA W SB TB M Mag IP FP",
            "another edition",
        ),
        ("Orc\n" + GRID.replace(" 12\n", "\n4 men step out."), "11 values for 12"),
        ("Orc\n" + GRID.replace(" 12\n", "\n2 Tentacles +7"), "11 values for 12"),
        ("Orc\n" + GRID.removeprefix("M "), "more values"),
        ("Nothing but words here.", "no stat block"),
        ("%PDF-1.7", "PDF"),
        ("", "empty"),
    ],
)
def test_what_cannot_be_read_is_refused_with_the_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)


def test_a_dark_heresy_profile():
    found = read(
        "Dock Warden\nWS BS S T Ag Int Per WP Fel\n31 42 33 34 35 26 37 28 29\n"
        "Movement: 3/6/9/18; Wounds: 10\n"
        "Skills: Awareness (Per), Dodge (Ag) +10, Common Lore (Docks) (Int).\n"
        "Traits: Unnatural Toughness (×2).\nArmour: Plated coat (Arms 2, Body 3).\n"
        "Weapons: Long gun (90m; S/3/10; 1d10+3 I; Pen 1; Clip 30; Reload Full), hook "
        "(3m; 1d5+3† R; Primitive)."
    )
    [profile] = found.profiles
    assert (profile.game, profile.max_wounds, profile.move_rates, found.warnings) == (
        "dh",
        10,
        (3, 6, 9, 18),
        [],
    )
    assert profile.skills == {"Awareness": 37, "Dodge": 45, "Common Lore (Docks)": 26}
    assert profile.armour == {"left arm": 2, "right arm": 2, "body": 3}
    assert profile.traits == {"Unnatural Toughness": 2}
    assert [(each.formula, each.ranged, each.qualities) for each in profile.weapons] == [
        ("1d10+3", True, {"range": 90, "semi": 3, "auto": 10, "pen": 1, "clip": 30}),
        ("1d5+3", False, {"rending": None, "primitive": None}),
        ("1d5+3", True, {"range": 3, "rending": None, "primitive": None, "thrown": None}),
    ]


@pytest.mark.parametrize(
    "lists",
    [
        "Traits: Armour (Hide) 2 [6]. Weapon +7.\nSkills: Dodge 45",
        "Traits:\nArmour 2: It has a thick hide.\nWeapon +7: It has a big stick.\nSkills: Dodge 45",
        "Traits: Armour 2, Weapon +7 They come at dawn, with axes +2 and more\nSkills: Dodge 45",
        "Traits: Armour 2, Weapon +7\n43\nSkills: Dodge 45",
        "**Traits** Armour 2, Weapon +7\n**Skills** Dodge 45\n**Optional** Fear 2, Horns +6",
        "TRAITS Armour 2, Weapon +7\nOptional - Bite +9, Fear 2\nSkills: Dodge 45 (+9)",
    ],
)
def test_the_lists_read_the_same_however_they_are_set(lists):
    assert only(lists)[0].but(notes=()) == only("Traits: Armour 2, Weapon +7\nSkills: Dodge 45")[0]


def test_not_every_plus_is_an_attack_nor_every_number_a_range():
    profile, warnings = only(
        "Traits: Ward +9, Elite (+20 WS), Weapon (Elbow Spike) +5 (2), Bow (SB+3, 50 "
        "yds), Armour 2 (body only)"
    )
    assert weapons(profile) == [("Elbow Spike", 5, False), ("Bow", 6, True)]
    assert (profile.traits, profile.armour, len(warnings)) == (
        {"Ward": 9, "Elite (+20 WS)": None},
        {},
        2,
    )


def test_a_name_may_stand_above_its_role():
    assert read(f"Ott Brack\nHuman Soldier (Silver 3)\n{GRID}").profiles[0].name == "Ott Brack"


def test_lists_that_follow_other_text_are_flagged():
    assert (
        "check"
        in only("Traits: Weapon +7\n\nTheir chief is bigger than the rest.\nSkills: Dodge 60")[1][0]
    )


@pytest.mark.parametrize(("above", "corner", "label"), [("", "Name", "Eel"), ("Eel\n", "", "Base")])
def test_a_row_of_values_may_start_with_a_label(above, corner, label):
    header, values = (" | ".join(line.split()) for line in GRID.splitlines())
    table = f"| {corner} | {header} |\n{'|---' * 13}|\n| {label} | {values} |\n"
    [profile] = read(f"{above}{table}\nTraits: Weapon +7").profiles
    assert (profile.name, profile.max_wounds, len(profile.weapons)) == ("Eel", 12, 1)
