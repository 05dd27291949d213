"""Where the name ends on an `add` line."""

import pytest
from helpers import Fight


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("add 2 wolves quickly", "add 2 wolves"),
        ("add 2 more wolves", "add 2 wolves"),
        ("add another goblin", "add goblin"),
        ("add goblin to the fight", "add goblin"),
        ("add Brute with ws 45", "add Brute ws 45"),
        ("add Anka as pc", "add Anka pc"),
        ("add Anka the pc", "add Anka pc"),
        ("add Troll in round 3 secret", "add Troll arrives=3 secret"),
    ],
)
def test_a_name_that_runs_on_into_a_sentence_is_refused_with_the_likeliest_line(line, meant):
    fight = Fight().refuses(line, "would be part of the name")
    assert fight.tracker.preview(line).refusal.offer == meant
    assert fight.do(meant).encounter.combatants


@pytest.mark.parametrize(
    "name",
    [
        "Goblin Chief",
        "goblin boss",
        "Hans the Bold",
        "Karl von Drak",
        "man at arms",
        "Man With No Name",
        "Guard 7",
        "Unit 7 Servitor",
        '"Guard with 2 dogs"',
    ],
)
def test_a_name_may_have_several_words(name):
    [added] = Fight(f"add {name} t=30").encounter.in_order
    assert added.name == name.strip('"')


def test_a_number_and_m_is_not_guessed_to_be_movement():
    Fight("rules core").refuses("add bandit 40 m", "40 m")


def test_copies_are_counted_by_a_later_word_of_their_name():
    assert Fight('add "Giant Rat" x3; number rat 2').order == ["Giant Rat 1", "Giant Rat 2"]
