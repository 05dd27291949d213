"""Fitting names into narrow columns."""

import pytest

from wfrp_tracker.ui.text_layout import short_name


@pytest.mark.parametrize(
    ("name", "width", "shown"),
    [
        ("Wild Berserker", 14, "Wild Berserker"),
        ("Wild Berserker", 13, "W. Berserker"),
        ("Goblin Archer 12", 12, "G. Archer 12"),
        ("Hobgoblin 12", 9, "Hobgo… 12"),
    ],
)
def test_a_name_too_long_for_its_column_keeps_its_last_word_and_its_number(name, width, shown):
    assert short_name(name, width) == shown
