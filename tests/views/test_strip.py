"""The strip that shows who stands where, to the GM and to the players."""

import json
import re
from contextlib import suppress

import pytest
from helpers import A_FIREFIGHT, Fight
from hypothesis import given
from hypothesis import strategies as st
from lines import CAST, lines
from rich.cells import cell_len

from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import text_of_line
from wfrp_tracker.views.players import players_view
from wfrp_tracker.views.script_output import as_text
from wfrp_tracker.views.strip import UP, Cluster, Strip, Token, strip_lines, strip_of
from wfrp_tracker.web.feed import table_json

CAST_OF_AN_AMBUSH = (
    "add Anka pc i=60; add Ilsa pc i=50; add Odo pc i=40; add Goblin x2 i=30; add Orc i=20;"
    " add Archer x3 i=10; distance 40; spot bridge 40; set archers place=60"
)
AN_AMBUSH = f"{CAST_OF_AN_AMBUSH}; set anka,g1,g2 place=12; start; engage anka g1; engage anka g2"


def sketch(strip, width=200, most_lines=1):
    """The strip as text, with each gap as `-12-`."""
    text = "\n".join(map(text_of_line, strip_lines(strip, width, most_lines)))
    return re.sub(r"─+(\d+)( yd)?─+", r"-\1-", text)


def for_the_gm(fight, *room, **marks):
    return sketch(strip_of(fight.tracker.scene, marks), *room)


def for_the_players(fight, *room):
    return sketch(players_view(fight.tracker.history).strip, *room)


@pytest.mark.parametrize(
    ("room", "drawn"),
    [
        ((90, 1), "Ilsa Odo -12- ►Anka ⟷ Goblin 1,2 -28- bridge: ›Orc -20- Archer 1-3"),
        ((52, 2), "Ilsa Odo -12- ►Anka ⟷ Goblin 1,2 -28- bridge: ›Orc\n… -20- Archer 1-3"),
        ((56, 1), "Ilsa Odo -12- ►Anka ⟷ g1,2 -28- bridge: ›Orc -20- a1-3"),
        ((52, 1), "il od -12- ►Anka ⟷ g1,2 -28- bridge: ›Orc -20- a1-3"),
        ((40, 1), "2●-12-►Anka ⟷ 2▲-28-›Orc-20-3▲"),
        ((29, 1), "►Anka ⟷ 2▲-28-›Orc  +5 more"),
        ((15, 1), "►Anka-28-›Orc"),
    ],
)
def test_names_give_way_to_handles_and_then_to_counts_as_room_runs_out(room, drawn):
    assert for_the_gm(Fight(AN_AMBUSH), *room, an=UP, oc="›") == drawn


def test_a_longer_gap_is_drawn_longer_in_the_games_own_unit():
    fight = Fight(f"{A_FIREFIGHT}; distance 60; set sibyl place=-4")
    assert as_text(fight.tracker.scene)[-1] == (
        "Sibyl ───4 m─── ►Kade ────────60 m──────── Scav 1,2"
    )


def test_a_fight_with_no_places_has_no_strip_even_with_a_spot():
    assert for_the_gm(Fight("add Anka pc; add Orc; spot bridge 20; start")) == ""


def test_the_dead_and_departed_are_left_out_and_a_rider_stands_for_its_mount():
    fight = Fight(f"{AN_AMBUSH}; kill g1; out a2; add Wolf place=orc; mount orc wolf")
    assert for_the_gm(fight, wo="›").endswith("Anka ⟷ Goblin 2 -28- bridge: ›Orc -20- Archer 1,3")


def test_the_players_see_nothing_before_the_start_or_after_the_end():
    fight = Fight(CAST_OF_AN_AMBUSH)
    assert for_the_players(fight) == ""
    assert for_the_players(fight.do("start")).startswith("►Anka Ilsa Odo -40- bridge: ")
    assert for_the_players(fight.do("end fight")) == ""


def test_the_players_see_aliases_and_counts_and_only_the_spots_that_someone_is_seen_on():
    fight = Fight(f"{AN_AMBUSH}; set orc secret; set g1-2 alias=Shape; add Troll arrives=3 place=5")
    assert for_the_players(fight) == "Ilsa Odo -12- ►Anka ⟷ Shape 1,2 -48- Archer 1-3"
    assert for_the_players(fight, 40) == "Ilsa Odo -12- ►Anka ⟷ 2▲ -48- 3▲"
    assert "bridge: Orc" in for_the_players(fight.do("reveal orc"))


@pytest.mark.parametrize(("rules", "game"), [("core", "wfrp"), ("dh", "dh")])
@given(commands=st.lists(lines(), max_size=12), beside=st.sampled_from(["an", "m2", "77"]))
def test_where_someone_secret_stands_changes_nothing_that_the_players_see(
    rules, game, commands, beside
):
    fight = Fight("; ".join([f"rules {rules}", *CAST[game], "distance 20", "start"]))
    for line in commands:
        with suppress(Refusal):
            fight.tracker.submit(line)
    seen = json.loads(json.dumps(table_json(players_view(fight.tracker.history))))["strip"]
    for line in ("spot Lair 9137", "add Spy secret place=lair", f"set spy place={beside}"):
        with suppress(Refusal):
            fight.tracker.submit(line)
        assert (
            json.loads(json.dumps(table_json(players_view(fight.tracker.history))))["strip"] == seen
        )


@given(
    standing=st.lists(
        st.tuples(
            st.integers(-3, 3) | st.integers(-9999, 9999),
            st.sampled_from(["Rat", "Grand Marauder Chieftain", "大鬼大鬼大鬼"]),
            st.sampled_from(["pc", "ally", "foe"]),
        ),
        min_size=2,
        max_size=40,
    ),
    engaged=st.booleans(),
    width=st.integers(40, 120),
    most_lines=st.integers(1, 2),
)
def test_any_crowd_fits_and_keeps_whoever_is_up_and_the_target(
    standing, engaged, width, most_lines
):
    at = {}
    for n, (place, name, side) in enumerate(standing, 1):
        token = Token(f"{name} {n}", f"x{n}", side, False, {1: UP, 2: "›"}.get(n, ""))
        at[place] = (*at.get(place, ()), token)
    clusters = tuple(
        Cluster(place, ("the old mill",), *(((here,), ()) if engaged and here[1:] else ((), here)))
        for place, here in sorted(at.items())
    )
    drawn = [*map(text_of_line, strip_lines(Strip(clusters, "yd"), width, most_lines))]
    assert len(drawn) <= most_lines
    assert max(map(cell_len, drawn)) <= width
    assert [mark for mark in (UP, "›") if mark in "".join(drawn)] == [UP, "›"]
