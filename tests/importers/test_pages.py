"""Whole pages of notes: prose, tags and captions around the blocks, and sheets of all layouts."""

import random

import pytest

from wfrp_tracker.importers.formats import read_profiles

KEYS = ["M", "WS", "BS", "S", "T", "I", "Ag", "Dex", "Int", "WP", "Fel", "W"]
NAMES = ["Fen Wardens", "Old Nan Pike", "Brother Osk", "Lock Rats", "Gerda von Aal", "Tar Hound"]
PROSE = [
    "Thin, sour and always wet, they keep to the reeds until the lamps are out.",
    "If 3 or more of the party wait here, a Hard (-20) Perception Test shows a boat.",
    "Nobody has seen them eat. Their leader came down the river last spring from\n"
    "Upper Weir, Long Ditch and Saltend\nwith nothing but a coat.",
    "“Pay the toll!”",
    "Quiet, mostly.",
]
CAPTIONS = [
    "Characteristics",
    "**Profile**",
    "(SILVER 2",
    "![](figure_3.png)",
    "Motivation: Money",
    "Trait: Sullen",
    "=== PAGE 12 ===",
    "Figure 4. The weir at dusk",
    "Boatman (2 Bargee) Silver 1 - Human",
]


def found_in(text):
    return read_profiles(text.encode(), "notes.md")


def a_page(dice):
    tag, blocks, paragraphs = dice.choice(["", "", "[B] "]), [], ["Chapter Two"]
    for name in dice.sample(NAMES, 4):
        values = [dice.randint(3, 6), *(dice.randint(10, 69) for _ in range(11))]
        damage, dodge = dice.randint(4, 12), dice.randint(20, 70)
        titles = [f"## {name}", f"[H3] {name}", f"{tag}{name.upper()} (3) — THUG (BRASS 2)"]
        titles += [f"**{name}**", f"Name: {name}", f"### {name} Profile"]
        grids = [
            f"{tag}{' '.join(KEYS)}\n\n{' '.join(map(str, values))}",
            f"| {' | '.join(KEYS)} |\n{'|---' * 12}|\n| {' | '.join(map(str, values))} |",
            ", ".join(f"{key} {n}" for key, n in zip(KEYS, values, strict=True)),
        ]
        label = dice.choice([f"{tag}%s:\n\n", "**%s:** ", "%s: ", "#### %s\n"])
        paragraphs += [dice.choice(titles), *dice.sample(PROSE, dice.randint(0, 3))]
        paragraphs += [*dice.sample(CAPTIONS, dice.randint(0, 2)), dice.choice(grids)]
        paragraphs += [f"{label % 'Traits'}Armour 1, Weapon +{damage}, Night Vision"]
        paragraphs += [f"{label % 'Skills'}Dodge {dodge}", *dice.sample(PROSE, dice.randint(0, 2))]
        blocks.append((name.lower(), values[1:-1], values[-1], [damage], {"Dodge": dodge}))
    return "\n\n".join(paragraphs), blocks


def test_generated_pages_give_each_block_under_its_own_name():
    for seed in range(150):
        page, blocks = a_page(random.Random(seed))
        read = [
            (
                each.name.lower(),
                [*each.characteristics.values()],
                each.max_wounds,
                [weapon.damage for weapon in each.weapons],
                each.skills,
            )
            for each in found_in(page).profiles
        ]
        assert read == blocks, page


GRID = "M WS BS S T I Ag Dex Int WP Fel W\n4 31 32 33 34 35 36 37 38 39 40 12\n"


@pytest.mark.parametrize(
    "above", ["Carter (1 Yard-hand) Brass 2\n", "## The Toll House\n\nHuman Carter (Brass 1)\n"]
)
def test_a_name_in_doubt_is_warned_of(above):
    assert "check the name" in found_in(above + GRID).warnings[0]


@pytest.mark.parametrize("header", ["", "Mv AC HP Sx Kq Zz\n"])
def test_a_row_of_values_with_no_profile_is_named_and_keeps_its_own_lists(header):
    found = found_in(
        f"Eel\n{GRID}\nPike\n{header}5 41 42 43 44 45 46 47 48 49 50 14\nTraits: Fear 2"
    )
    assert [(each.name, each.traits) for each in found.profiles] == [("Eel", {})]
    assert "5 41 42 43" in found.warnings[0]


@pytest.mark.parametrize(
    "header",
    [
        "| M | WS | BS S T I A | | g | Dex | Int | WP | Fel | W |",
        "М WS ВS S Т I Ag Dex lnt WP Fel W",
        "Ск ББ дБ C B И Пр П Инт CB X Зд",
    ],
)
def test_a_scanned_header_is_read(header):
    profile = found_in(f"Eel\n{header}\n4 31 _ 33 34 35 36 37 38 39 40 12").profiles[0]
    assert [*profile.characteristics.values()] == [31, *range(33, 41)]


@pytest.mark.parametrize(
    ("heading", "row"),
    [
        ("| Characteristic | Value | Bonus |", "| **{key} (So Called)** | {n} | {bonus} |"),
        ("| | Initial | Advances | Current | Bonus |", "| {key} | {base} | 5 | {n} | {bonus} |"),
        ("| | Initial | Advances |", "| {key} | {base} | +5 |"),
        ("| | Total | Base | Advances |", "| {key} | {n} | {base} | 5 |"),
        ("", "- {key}: {n} ({base}+5)"),
        ("", "{key}\t{n}\t{bonus}"),
    ],
)
def test_a_sheet_with_one_characteristic_a_row(heading, row):
    rows = [
        row.format(key=key, n=n, base=n - 5, bonus=n // 10)
        for n, key in enumerate(KEYS[1:-1], start=36)
    ]
    found = found_in(
        "# Ute Lamm\n\n**Wounds:** 9/14\n\n## Her Youth\n\nShe was born on a barge.\n\n"
        f"## Characteristics\n\n{heading}\n" + "\n".join(rows) + "\n\n**Movement:** 4\n\n"
        "## Looks\n\n## Skills\n\n| Skill | Advances | Total |\n|-|-|-|\n| Dodge | 5 | 46 |\n\n"
        "## Weapons\n\n| Weapon | Damage | Qualities |\n|---|---|---|\n| Axe | +SB+4 | Hack |\n"
    )
    (profile,) = found.profiles
    assert [*profile.characteristics.values()] == [*range(36, 46)]
    assert (profile.name, profile.max_wounds, profile.movement) == ("Ute Lamm", 14, 4)
    assert (profile.skills, profile.weapons[0].as_typed) == ({"Dodge": 46}, "Axe:SB+4:hack")
    assert not found.warnings


def test_of_rows_for_the_base_and_the_advances_the_total_is_read():
    rows = [("Initial", 30), ("Advances", 5), ("Current", 35)]
    lines = [f"| {label} |" + f" {n} |" * 10 for label, n in rows]
    found = found_in("\n".join(["Ute", f"| | {' | '.join(KEYS[1:-1])} |", *lines]))
    assert {*found.profiles[0].characteristics.values()} == {35}


def test_translated_traits_and_skills_apply():
    lists = "Traits : Morsure +6, Arme +8, Peur 2, Taille (Énorme), Lunatique\n"
    profile = found_in(f"Ver\n{GRID}{lists}Compétences : Corps à corps (Base) 45").profiles[0]
    assert [each.name for each in profile.weapons] == ["Weapon", "Bite"]
    assert (profile.traits, profile.size) == ({"Fear": 2, "Lunatique": None}, "enormous")
    assert profile.skills == {"Melee (Basic)": 45}


def test_labels_in_bold_need_no_colon():
    lists = "**Points d’Armure** Tête 2 PA / Tronc & Bras 1 PA **Armes Faux** (Dégâts DR + 7)"
    profile = found_in(f"Ver\n{GRID}\n{lists}").profiles[0]
    assert profile.armour == {"head": 2, "body": 1, "left arm": 1, "right arm": 1}
    assert profile.weapons[0].as_typed == "Faux:7"


def test_pieces_talents_spells_and_prayers_are_read():
    profile = found_in(
        f"Ute\n{GRID}Armour: Leather Jack (Body 1, Arms 1), Mail Shirt (Body 2)\n"
        "Talents: Hatred (Eels), Small\nSpells: Petty Magic (Glim, Nudge), Bog Fire (CN 4)\n"
        "Blessings: Dry Feet"
    ).profiles[0]
    pieces = ["Leather Jack:1:body+arms", "Mail Shirt:2:body:metal"]
    assert [each.as_typed for each in profile.pieces] == pieces
    assert (next(iter(profile.traits)), profile.size) == ("Hatred (Eels, talent)", "small")
    assert [(each.name, each.art, each.cn) for each in profile.spells] == [
        ("Glim", "spell", None),
        ("Nudge", "spell", None),
        ("Bog Fire", "spell", 4),
        ("Dry Feet", "prayer", None),
    ]


HERETIC = "Heretic\nWS BS S T Ag Int Per WP Fel\n31 32 33 {} 35 36 37 38 39\n"


@pytest.mark.parametrize(
    ("printed", "typed"),
    [
        ("Hoof (1d10+5 R or I)", ["Hoof:1d10+5:rending"]),
        ("Pot (9m; 2d10 X; Blast (4))", ["Pot:2d10:ranged:range9:explosive:blast4:thrown"]),
        ("Knife (3m; 1d5+3 I)", ["Knife:1d5+3", "Knife (thrown):1d5+3:ranged:range3:thrown"]),
        (
            "Gun (Pistol; 30m; S/–/–; 1d10 I; Reload 2Full)",
            ["Gun:1d10:ranged:pistol:range30:reload2"],
        ),
    ],
)
def test_a_dark_heresy_weapon(printed, typed):
    profile = found_in(HERETIC.format(44) + f"Weapons: {printed}.").profiles[0]
    assert [each.as_typed for each in profile.weapons] == typed


def test_a_label_as_a_heading_and_one_that_is_not_known():
    lists = (
        "### Movement: 3/6/9/18 Wounds: 14 Insanity Points: 2 Fate Points: 1 Armour: Vest (Body 3)"
    )
    profile = found_in(HERETIC.format(44) + lists).profiles[0]
    assert (profile.max_wounds, profile.armour) == (14, {"body": 3})
    assert (profile.notes, profile.points) == (("Insanity Points: 2",), {"fate": 1})


@pytest.mark.parametrize(
    ("lists", "traits"),
    [("", {"Unnatural Toughness": 2}), ("Traits: Daemonic (TB 8)", {"Daemonic": None})],
)
def test_a_bonus_in_brackets_is_counted_once(lists, traits):
    found = found_in(HERETIC.format("(8)44") + f"Wounds: 9\n{lists}")
    assert (found.profiles[0].traits, found.warnings) == (traits, [])
