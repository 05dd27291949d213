"""The report of a fight."""

import pytest
from helpers import Fight
from markdown_it import MarkdownIt

from wfrp_tracker.storage import settings
from wfrp_tracker.storage.following import Follower
from wfrp_tracker.views.players import players_view
from wfrp_tracker.views.report import as_markdown, summarise


def report(fight, **how):
    return as_markdown(summarise(fight.tracker.history, "Hush Title", **how))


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
    settings.remember(showing=str(Fight("add Bruno; start", save="Second").tracker.journal.path))
    assert follower.poll()
    assert players_view(follower.history).up.name == "Bruno"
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
