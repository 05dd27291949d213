"""Outside the games' folders, no code knows a game, an ability or a line's wording.

Import-linter checks the imports. These tests check the strings.
"""

import ast
from functools import cache
from pathlib import Path

import pytest

import wfrp_tracker
from wfrp_tracker.games.registry import GAMES, RULESETS

PACKAGE = Path(wfrp_tracker.__file__).parent
# An import format belongs to a game, and the migration of format 1 to the release that wrote it.
MAY_KNOW_A_GAME = {"wfrp", "dark_heresy", "importers", "format1.py"}
ABILITIES = {each.name for rules in RULESETS.values() for each in rules.abilities}
VERBS = {name: {v.name for r in game.rulesets for v in r.verbs} for name, game in GAMES.items()}
VERBS_OF_ONE_GAME = set.union(*VERBS.values()) - set.intersection(*VERBS.values())
# These are abilities, but also the labels of boxes on the forms.
ORDINARY_WORDS = {"Armour", "Range", "Size", "Weapon"}


def strings_in(node):
    return {each.value for each in ast.walk(node) if isinstance(each, ast.Constant)}


def names_a_game(node):
    return isinstance(node, ast.Constant) and node.value in {*GAMES, *RULESETS}


def names_an_ability(node):
    is_a_string = isinstance(node, ast.Constant)
    return is_a_string and node.value in ABILITIES and node.value not in ORDINARY_WORDS


def asks_for_a_games_verb(node):
    is_of_a_verb = isinstance(node, ast.Compare) and "verb" in ast.unparse(node.left)
    return is_of_a_verb and bool(strings_in(node) & VERBS_OF_ONE_GAME)


def is_a_line(node):
    return isinstance(node, ast.Attribute) and node.attr in ("line", "offer")


def matches_wording(node):
    if isinstance(node, ast.Compare):
        sides = [node.left, *node.comparators]
        return any(map(is_a_line, sides)) and any(isinstance(s, ast.Constant) for s in sides)
    cuts = ("startswith", "endswith", "split", "partition", "removeprefix")
    return isinstance(node, ast.Attribute) and node.attr in cuts and is_a_line(node.value)


@cache
def shared_code():
    """The syntax nodes of each file outside the games' folders."""
    return {
        path: [*ast.walk(ast.parse(path.read_text(encoding="utf-8")))]
        for path in PACKAGE.rglob("*.py")
        if MAY_KNOW_A_GAME.isdisjoint(path.relative_to(PACKAGE).parts)
    }


def files_where(is_at_fault):
    found = (path for path, nodes in shared_code().items() if any(map(is_at_fault, nodes)))
    return {f"{path.parent.name}/{path.name}" for path in found}


def test_only_the_defaults_of_the_save_format_name_a_game():
    assert files_where(names_a_game) == {"model/encounter.py", "model/profile.py"}


def test_no_ability_is_named():
    assert files_where(names_an_ability) == set()


def test_no_step_is_told_by_a_verb_that_only_one_game_has():
    assert files_where(asks_for_a_games_verb) == set()


def test_wording_is_matched_only_where_a_save_holds_nothing_but_the_line():
    assert files_where(matches_wording) == {
        "verbs/mending.py",  # Reading lines is the job of these two.
        "parsing/words.py",
        "model/events.py",  # An offer is stored as a line.
        "encounter/replay.py",  # A mend looks for the steps that took such an offer up.
        "encounter/party_ties.py",  # Early releases stored the party's name only in the line.
    }


@pytest.mark.parametrize(
    ("is_at_fault", "code"),
    [
        (names_a_game, 'rules.game == "dh"'),
        (names_an_ability, '"Frenzy" in traits'),
        (asks_for_a_games_verb, 'step.verb in ("attack", "cast")'),
        (matches_wording, 'choice.line.startswith("fate ")'),
        (matches_wording, 'choice.line == "next"'),
    ],
)
def test_each_check_finds_what_it_looks_for(is_at_fault, code):
    assert any(map(is_at_fault, ast.walk(ast.parse(code))))
