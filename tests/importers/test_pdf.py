"""Stat blocks and tables out of PDFs."""

import multiprocessing
from unittest.mock import Mock

import pytest
from fpdf import FPDF
from hypothesis import given
from hypothesis import strategies as st
from typeset import (
    COLUMN_BREAK,
    block,
    book,
    cards,
    heading,
    prose,
    read_in_this_process,
    table,
    values,
)

from wfrp_tracker.importers.formats import read_profiles
from wfrp_tracker.model.refusal import Refusal

BREAK = [COLUMN_BREAK]
TRAITS = "<b>Traits:</b> Armour 1, Weapon (Flail) +7"
ROWS = [
    [
        f"{low:02}–{(low + 4) % 100:02}",
        f"Knock {low}",
        "2",
        f"{'It smarts badly. ' * 5}Gain 1 Prone Condition.",
    ]
    for low in range(1, 100, 5)
]


def read(pdf):
    with read_in_this_process():
        return read_profiles(pdf, "mill.pdf")


def rows_by_name(found):
    return {p.name: [p.movement, *p.characteristics.values(), p.max_wounds] for p in found.profiles}


@pytest.mark.parametrize("columns", [1, 2])
@pytest.mark.parametrize("lead_in", range(9, 16))
def test_blocks_are_whole_wherever_a_column_or_a_page_breaks_them(lead_in, columns):
    skills = "<b>Skills:</b> " + "Lore (Mills) 31, " * 8 + "Dodge 44"
    blocks = [block(f"HAND {name}", n, skills, TRAITS) for n, name in enumerate("ABCDEFG", 1)]
    found = read(book(heading("The Yard"), *(prose(lead_in) + b for b in blocks), columns=columns))
    assert rows_by_name(found) == {f"Hand {name}": values(n) for n, name in enumerate("ABCDEFG", 1)}
    assert {(p.skills["Dodge"], p.weapons[0].damage) for p in found.profiles} == {(44, 7)}
    assert found.warnings == []


def test_each_profile_has_its_page_and_its_head_count():
    found = read(book(block("REAPERS (6)", 1, TRAITS), BREAK, prose(), BREAK, block("OX", 2)))
    assert found.listings == [(1, 6), (2, 0)]
    assert found.profiles[1].notes == ("From mill, page 2",)


def test_a_title_that_wraps_is_one_and_a_broken_word_is_mended():
    title = "MARGARETHE VON DER UNTEREN WASSERMÜHLE – HUMAN MILLER (SILVER 2)"
    [profile] = read(book(block(title, 1, "<b>Talents:</b> Very Resil-<br/>ient"))).profiles
    assert profile.name == "Margarethe von der Unteren Wassermühle"
    assert [*profile.traits] == ["Very Resilient"]


def test_a_full_width_box_is_read_after_both_columns():
    left, right = prose(3) + block("LEFT HAND", 1), prose(2) + block("RIGHT HAND", 2, TRAITS)
    box = block("THE MILLER", 3, "<b>Traits:</b> Bite +9", width=42)
    found = read(book(left, BREAK, right, BREAK, box, box_below=200))
    assert [[w.damage for w in p.weapons] for p in found.profiles] == [[], [7], [9]]
    assert rows_by_name(found)["The Miller"] == values(3)


@pytest.mark.parametrize("turned", [False, True])
def test_words_are_ordered_by_where_they_stand_and_not_as_they_were_drawn(turned):
    blocks = [(f"Card {name}", n, f"Traits: Weapon +{n}") for n, name in enumerate("ABCD", 1)]
    found = read(cards(*blocks, turned=turned))
    assert rows_by_name(found) == {name: values(n) for name, n, _ in blocks}
    assert all(p.weapons[0].damage == " ABCD".index(p.name[-1]) for p in found.profiles)


def test_level_blocks_across_a_tight_gutter_are_kept_apart():
    left, right = (prose(2) + block(f"HAND {n}", n, TRAITS) + prose(2) for n in (1, 2))
    found = read(book(left, BREAK, right, gutter=6))
    assert rows_by_name(found) == {"Hand 1": values(1), "Hand 2": values(2)}
    assert found.warnings == []


@pytest.mark.parametrize("spacing", [0.8, 2])
def test_a_title_whose_letters_are_spaced_out_is_read_as_words(spacing):
    found = read(cards(("Miss Effie Stetten (3)", 1, "Traits: Weapon +1"), title_spacing=spacing))
    assert (found.profiles[0].name, found.listings[0].head_count) == ("Miss Effie Stetten", 3)


def test_a_list_does_not_run_on_into_the_title_of_the_next_column():
    left, right = prose() + block("OX", 1, "<b>Traits:</b> Bestial"), block("Of Oxen", 2)[:1]
    assert [*read(book(left, BREAK, right, prose())).profiles[0].traits] == ["Bestial"]


def test_a_tables_title_may_stand_above_a_paragraph_and_its_rows_open_with_their_names():
    printed = table([["Roll", "Effect"], ["01–00", "Wax Ears: You hear a hum."]], [50, 180])
    [row] = read(book(heading("Minor Miscasts"), prose(), printed)).tables["minor-miscast"].rows
    assert (row.name, row.text) == ("Wax Ears", "You hear a hum.")


@pytest.mark.parametrize("align", ["TOP", "MIDDLE"])
@pytest.mark.parametrize("repeat_header", [False, True])
@pytest.mark.parametrize(("columns", "widths"), [(1, [50, 90, 60, 290]), (2, [45, 65, 50, 90])])
def test_a_table_is_read_across_columns_and_pages(align, repeat_header, columns, widths):
    rows = [["Roll", "Description", "Wounds", "Effects"], *ROWS]
    printed = table(rows, widths, align=align, repeat_header=repeat_header)
    title = heading("Head Critical Wounds")
    found = read(book(prose(9), title, printed, prose(), block("OX", 1), columns=columns))
    assert [(r.name, r.wounds, r.conditions, r.text) for r in found.tables["head"].rows] == [
        (name, 2, {"prone": 1}, text) for _, name, _, text in ROWS
    ]
    assert [profile.name for profile in found.profiles] == ["Ox"]


def blank_pages(count):
    pdf = FPDF()
    for _ in range(count):
        pdf.add_page()
    return bytes(pdf.output())


@pytest.mark.parametrize(
    ("make", "why"),
    [
        (lambda: blank_pages(2), "no text"),
        (lambda: blank_pages(1001), "1,001 pages"),
        (lambda: book(block("OX", 1), encrypt="secret"), "locked"),
        (lambda: book(block("OX", 1))[:600], "damaged"),
        (lambda: book(prose()), "no stat block"),
    ],
)
def test_a_pdf_that_cannot_be_read_is_refused_by_name(make, why):
    with pytest.raises(Refusal, match=f"mill.pdf: .*{why}"):
        read(make())


def test_an_import_that_is_cancelled_leaves_the_next_free_to_run():
    pdf = book(block("OX", 1))
    with pytest.raises(KeyboardInterrupt):
        read_profiles(pdf, "mill.pdf", Mock(side_effect=KeyboardInterrupt))
    assert read_profiles(pdf, "mill.pdf").profiles


def test_a_pdf_that_takes_too_long_is_refused_and_its_process_is_ended(monkeypatch):
    monkeypatch.setattr("wfrp_tracker.importers.pdf.document._MOST_SECONDS", 0)
    others = set(multiprocessing.active_children())
    with pytest.raises(Refusal, match=r"mill\.pdf: .*from page 1 takes over 0 seconds"):
        read_profiles(book(block("OX", 1)), "mill.pdf")
    assert set(multiprocessing.active_children()) <= others


UNPACKED = book(block("OX", 1, TRAITS), prose(), pageCompression=0)


@given(st.lists(st.tuples(st.integers(8, len(UNPACKED) - 1), st.sampled_from(b"0 9-.(/]e"))))
def test_a_damaged_pdf_is_read_or_refused(damage):
    pdf = bytearray(UNPACKED)
    for at, byte in damage:
        pdf[at] = byte
    try:
        assert read(bytes(pdf)).profiles
    except Refusal as refusal:
        assert str(refusal).startswith("mill.pdf: ")
