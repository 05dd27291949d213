"""The report of a fight."""

import pytest
from helpers import Fight
from markdown_it import MarkdownIt

from wfrp_tracker.views.report import as_markdown, summarise


def report(fight, **how):
    return as_markdown(summarise(fight.tracker.history, "Hush Title", **how))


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
