from contextlib import suppress

import pytest
from helpers import Fight
from hypothesis import given
from hypothesis import strategies as st
from lines import CAST, lines
from markdown_it import MarkdownIt

from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import plain
from wfrp_tracker.readers.players import players_view
from wfrp_tracker.readers.report import as_markdown, summarise
from wfrp_tracker.rules.registry import RULESETS
from wfrp_tracker.storage import settings
from wfrp_tracker.storage.following import Follower


def report(fight, **how):
    return as_markdown(summarise(fight.tracker.history, "Hush Title", **how))


@pytest.mark.parametrize("rules", RULESETS)
@given(commands=st.lists(lines(), min_size=10, max_size=40))
def test_players_never_see_a_secret_a_real_name_or_a_note(rules, commands):
    fight = Fight("; ".join([f"rules {rules}", *CAST[RULESETS[rules].game]]))
    fight.do("set m1 name=Hush Lurker secret alias=Hush Mask; set m2 name=Hush Baron alias=A monk")
    fight.do("set m2 weapon=Hush Blade:7 trait=Hush Gift; note an Hush note; note m3 Hush note")
    fight.do("effect an Hush effect for 9; start")
    floor = len(fight.tracker.history.steps)
    for line in commands:
        with suppress(Refusal):
            if line != "undo" or len(fight.tracker.history.steps) > floor:
                fight.tracker.submit(line)
        assert "Hush" not in repr(players_view(fight.tracker.history))
    assert "Hush" not in report(fight, for_players=True, every_fight=True)


def test_a_secret_turn_changes_nothing_that_players_see():
    fight = Fight("add Anka pc i=50; add Lurker secret i=40; add Mook i=30; start")
    before = players_view(fight.tracker.history)
    assert players_view(fight.do("next; lurker st").tracker.history) == before
    assert (before.up.name, before.next.name) == ("Anka", "Mook")
    assert players_view(fight.do("reveal lurker").tracker.history).up.name == "Lurker"


def test_a_secret_first_turn_looks_like_the_next_ones():
    view = players_view(Fight("add Lurker secret i=60; add Anka pc i=50; start").tracker.history)
    assert (view.up.name, len(view.figures)) == ("Anka", 1)


def test_foes_wounds_are_words_and_pcs_are_numbers():
    fight = Fight("add Anka pc w=12 adv=2; add Mook x4 w=88; m2 -17; m3 -57; m4 -88; anka bl")
    view = players_view(fight.tracker.history)
    assert [each.wounds for each in view.figures] == [
        "12/12",
        "unhurt",
        "hurt",
        "badly hurt",
        "down",
    ]
    seen = repr(view) + report(fight, for_players=True)
    assert not [number for number in ("88", "17", "57", "71", "31") if number in seen]


def test_the_follower_keeps_up_with_undo_a_half_written_line_and_a_new_encounter():
    follower = Follower(None)
    assert not follower.poll()
    fight = Fight("add Anka w=9; anka -2", save="One")
    settings.remember(showing=str(fight.tracker.journal.path))
    for line in ("anka -1", "undo"):
        fight.do(line)
        assert follower.poll()
        assert follower.history.encounter == fight.encounter
    with fight.tracker.journal.path.open("ab") as file:
        file.write(b'{"command":{"li')
    assert follower.poll()
    assert follower.history.encounter == fight.encounter
    settings.remember(showing=str(Fight("add Bruno", save="Second").tracker.journal.path))
    assert follower.poll()
    assert plain(players_view(follower.history).latest[-1]) == "Bruno joins."
    assert not follower.poll()


def test_the_report_totals_the_latest_fight_as_it_finally_stood():
    fight = Fight("add Anka pc ws=50 t=30 w=12 weapon=Axe:8; add Mook ws=20 t=30 w=30; start")
    fight.do(
        "mook -9; end fight; start; a mook 44 30 loc=50 crit=5; fix def=40; anka -1; "
        "undo; mook bl; round"
    )
    text = report(fight)
    assert "| Anka | 8 | 0 | 0 | 12/12 |" in text
    assert "| Mook | 0 | 9 | 1 | 12/30, Bleeding 1, 1 Critical Wound |" in text
    assert (text.count("## Round 1"), text.count(" hits ")) == (1, 1)
    assert report(fight, every_fight=True).count("## Round 1") == 2


@pytest.mark.parametrize(
    "name", ["a|b *c* _d_", "<b>x</b> &amp;", "[x](y) `z` \\", "1. # ~~x~~", "- ![x]"]
)
def test_names_stay_text_in_markdown(name):
    tokens = MarkdownIt("gfm-like").parse(report(Fight(f'add "{name}" w=5; start')))
    inline = [token.children for token in tokens if token.type == "inline"]
    assert {child.type for children in inline for child in children} == {"text"}
    assert {name, f"{name} joins."} <= {
        "".join(child.content for child in children) for children in inline
    }
