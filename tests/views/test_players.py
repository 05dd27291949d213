"""What the players are shown, and what is kept from them."""

import re
from contextlib import suppress
from types import SimpleNamespace

import pytest
from helpers import Fight
from hypothesis import given
from hypothesis import strategies as st
from lines import CAST, lines

from wfrp_tracker.engine.combat.combatant_state import unhurt_profile_of
from wfrp_tracker.games.registry import RULESETS
from wfrp_tracker.importers.formats import read_profiles
from wfrp_tracker.importers.spreadsheets.combatants import as_csv
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import text_of_line
from wfrp_tracker.session.intake import take_in
from wfrp_tracker.views.players import players_view
from wfrp_tracker.views.report import as_markdown, summarise
from wfrp_tracker.web.feed import Feed


def report(fight, **how):
    return as_markdown(summarise(fight.tracker.history, "Hush Title", **how))


def names(fight):
    return [each.name for each in players_view(fight.tracker.history).figures]


def play(fight, commands):
    """Submit each command, and pause at the start and after each that is not refused."""
    floor = len(fight.tracker.history.done)
    yield
    for line in commands:
        with suppress(Refusal):
            # The steps that made them secret are left alone.
            reach = int(back[1]) if (back := re.search(r"step=-(\d+)", line)) else 0
            history = fight.tracker.history
            if len(history.steps) - reach >= floor and (line != "undo" or history.done[floor:]):
                fight.tracker.submit(line)
                yield


@pytest.mark.parametrize("rules", RULESETS)
@given(commands=st.lists(lines(), min_size=10, max_size=40), way=st.sampled_from(["keep", "sheet"]))
def test_players_never_see_a_secret_a_real_name_or_a_note(rules, commands, way):
    fight = Fight("; ".join([f"rules {rules}", *CAST[RULESETS[rules].game]]))
    fight.do("set m1 name=Hush Lurker secret alias=Hush Mask; set m2 name=Hush Baron alias=A monk")
    fight.do("set m2 weapon=Hush Blade:7 trait=Hush Gift; note an Hush note; note m3 Hush note")
    if way == "keep":
        fight.do("keep m1,m2 replace")
    else:
        sheet = as_csv(
            unhurt_profile_of(fight.encounter.combatants[handle]) for handle in ("m1", "m2")
        )
        take_in(fight.tracker.library, read_profiles(sheet, "sheet").profiles, replace=True)
    fight.do("add Hush Lurker; add Hush Baron x2; effect an Hush effect for 9; start")
    feed = Feed(SimpleNamespace(poll=lambda: True, on_show=fight.tracker.history))
    for _ in play(fight, commands):
        assert "Hush" not in repr(players_view(fight.tracker.history))
        assert "Hush" not in feed.view_for("")
    assert "Hush" not in report(fight, for_players=True, every_fight=True)


@pytest.mark.parametrize("rules", RULESETS)
@given(commands=st.lists(lines(), min_size=10, max_size=40))
def test_revealing_tells_nothing_that_was_done_in_secret(rules, commands):
    cast = [f"rules {rules}", *CAST[RULESETS[rules].game][:2]]
    fight = Fight("; ".join([*cast, f"{CAST[RULESETS[rules].game][2]} secret", "start"]))
    for _ in play(fight, commands):
        pass
    if "m1" in fight.encounter.combatants:
        before = players_view(fight.tracker.history).latest
        *earlier, latest = players_view(fight.do("reveal m1").tracker.history).latest
        assert text_of_line(latest).endswith("appears.")
        assert earlier == before[len(before) - len(earlier) :]


def test_a_secret_past_is_left_out_of_the_report_after_a_restart():
    fight = Fight("add Anka pc t=30 w=12; add secret Sniper bs=50 w=9 weapon=Bow:7:ranged", "S")
    fight.do("start; attack anka by sniper 23; sniper -10 crit=5; sniper bl; reveal sniper")
    told = report(fight.reopened(), for_players=True)
    assert "Anka takes 7 Wounds." in told
    assert (told.count("- Sniper"), "Critical" in told) == (1, False)


@pytest.mark.parametrize(
    ("script", "seen"),
    [
        ("add Cultist alias=Beggar; add Cultist", ["Beggar", "Cultist"]),
        ("add Cultist secret; add Cultist; add Cultist", ["Cultist", "Cultist 2"]),
        ("add Cultist x3; set c2 secret; start", ["Cultist 1", "Cultist 2"]),
        ("add Cultist x2; set c1 secret", ["Cultist"]),
        ("add Cultist x2; start; add Cultist secret; add Cultist", [f"Cultist {n}" for n in "123"]),
        ("add Cultist x3; remove c2", ["Cultist 1", "Cultist 2"]),
        ("add Cultist arrives=9; add Cultist", ["Cultist"]),
        ("add Cultist; start; add Cultist x2; set c2 secret", ["Cultist", "Cultist 2"]),
        ("add Cultist x3; set c1 secret; start; reveal c1", [f"Cultist {n}" for n in "312"]),
        ("add Cultist x3; start; set c2 secret", ["Cultist 1", "Cultist 3"]),
        ("add Cultist x2; set c1 alias=Monk; start; unset c1 alias", ["Cultist 2", "Cultist"]),
        ("add Guard 7; start; add Guard secret", ["Guard 7"]),
    ],
)
def test_the_players_numbers_have_no_gaps_and_do_not_change(script, seen):
    assert names(Fight(f"{script}; {'round' if 'start' in script else 'start'}")) == seen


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
    view = players_view(fight.do("start").tracker.history)
    assert [each.wounds for each in view.figures] == [
        "12/12",
        "unhurt",
        "hurt",
        "badly hurt",
        "down",
    ]
    seen = repr(view) + report(fight, for_players=True)
    assert not [number for number in ("88", "17", "57", "71", "31") if number in seen]


def test_a_pc_shows_points_criticals_injuries_and_felt_effects_and_a_foe_only_a_pcs_spell():
    fight = Fight(
        "rules core; add Anka pc i=50 w=12 fate=3 fortune=2 resolve=1 language=90 wp=40; "
        "add Hag w=20 fortune=1 language=90 wp=40; add Lurker secret language=90 wp=40; "
        "set anka,hag,lurker spell=Hex:0:range10:rounds3:ws-10; start; "
        "injury anka Cut Brow for 3 days; injury hag Hush Limp; effect anka Drunk ag-10 for 2; "
        "effect anka Hush Curse; effect hag Hush Rage ws+10; cast hex by anka at hag 12"
    )
    anka, hag = players_view(fight.tracker.history).figures
    assert anka.points == (("fortune", 2), ("resolve", 1))
    assert (anka.injuries, anka.effects) == (("Cut Brow (3 days)",), ("Drunk (2 rounds)",))
    assert ([each[:3] for each in hag.effects], hag.injuries, hag.points) == (["Hex"], (), ())
    fight.do("cast hex by lurker at anka 12; reveal lurker")
    assert players_view(fight.tracker.history).figures[0].effects == anka.effects
    fight.do("cast hex by hag at anka 12")
    assert players_view(fight.tracker.history).figures[0].effects[1].startswith("a spell")


def test_preparation_before_or_after_a_fight_is_never_shown():
    fight = Fight("add Anka pc; add Mook; add Dragon; remove dragon; mook bl; start")
    assert players_view(fight.tracker.history).latest == []
    fight.do("end fight; add Troll; troll -1")
    seen = repr(players_view(fight.tracker.history)) + report(fight, for_players=True)
    assert ("Mook" in seen, "Dragon" in seen, "Troll" in seen) == (True, False, False)
    assert "Troll" in names(fight.do("start"))


def all_they_see(fight):
    reports = (report(fight, for_players=True, every_fight=every) for every in (False, True))
    return repr(players_view(fight.tracker.history)) + "".join(reports)


def latest(fight):
    return [text_of_line(line) for line in players_view(fight.tracker.history).latest]


def test_before_the_start_they_see_the_party_and_nothing_that_is_prepared():
    fight = Fight("option advantage group; add Anka pc w=12")
    before = all_they_see(fight)
    fight.do("add Troll w=9; add Dragon w=9; dragon -3; remove dragon; troll -1; adv foes +2")
    fight.do("surprise pcs; effect anka Drugged ag-10 for 3")
    assert (all_they_see(fight), names(fight)) == (before, ["Anka"])
    fight.do("start")
    assert sorted(names(fight)) == ["Anka", "Troll"]
    assert not re.search("Dragon|Before the fight", all_they_see(fight))


def test_what_is_prepared_between_fights_is_not_told_once_the_next_has_started():
    fight = Fight("add Anka pc w=12; add Mook; add Ogre arrives=5; start; end fight")
    before = all_they_see(fight)
    fight.do("add Troll w=9; troll -1; surprise pcs; back ogre; add Dragon; remove dragon")
    assert all_they_see(fight) == before
    assert not re.search("Troll joins|is hurt|Dragon", all_they_see(fight.do("start")))


@pytest.mark.parametrize("moving_on", ["next", "round", "turn mook", "attack mook 99 99"])
def test_a_foe_added_in_mid_fight_appears_when_play_moves_on(moving_on):
    fight = Fight("add Anka pc ws=30 i=50 w=9 weapon=Axe:8; add Mook ws=30 i=20 t=30 w=9; start")
    before = all_they_see(fight)
    fight.do("add Vampire i=40 w=9; vampire -1; set vampire alias=Stranger")
    assert all_they_see(fight) == before
    assert latest(fight.do(moving_on))[0] == "Stranger joins."
    assert "Vampire" not in all_they_see(fight)


def test_a_newcomer_can_be_shown_at_once_and_a_pc_always_is():
    fight = Fight("add Anka pc; start; add Troll; add Ogre; add Bruno pc; reveal troll")
    assert sorted(names(fight)) == ["Anka", "Bruno", "Troll"]
    assert latest(fight) == ["Bruno joins.", "Troll appears."]


@pytest.mark.parametrize("line", ["set troll secret", "remove troll", "end fight"])
def test_a_newcomer_that_is_hidden_in_time_is_never_seen(line):
    fight = Fight(f"add Anka pc i=50; add Mook i=20; start; add Troll; {line}")
    assert "Troll" not in all_they_see(fight if line == "end fight" else fight.do("next"))


def test_a_secret_combatant_shifts_group_advantage_only_once_it_is_revealed():
    fight = Fight("rules core; option advantage group; add Anka pc i=50; add Mook; add Spy secret")
    assert not any(fight.do("start; round").encounter.pools.values())
    assert not any(fight.do("engage spy anka; round").encounter.pools.values())
    assert fight.do("reveal spy; round").encounter.pools["foes"] == 1
