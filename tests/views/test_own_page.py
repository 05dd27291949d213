"""What a player's own page is made from: their sheet and their choices."""

import pytest
from helpers import A_CORE_FIGHT, A_FIREFIGHT, Fight

from wfrp_tracker.model.text import text_of_line
from wfrp_tracker.views.as_a_player_knows import scene_as_known
from wfrp_tracker.views.own_choices import choices_for, targets_for
from wfrp_tracker.views.own_sheet import sheet_of
from wfrp_tracker.views.players import players_view


def page(fight, handle):
    known = scene_as_known(fight.tracker.history)
    choices = [choices_for(known, handle, each.name) for each in targets_for(known, handle)]
    return sheet_of(known, handle), choices


def told(fight):
    return [*map(text_of_line, players_view(fight.tracker.history).steps[-1])]


@pytest.mark.parametrize(
    ("script", "handle", "foes", "change"),
    [
        (
            A_CORE_FIGHT,
            "an",
            "m1",
            "ws=77 t=66 ap=4 size=enormous trait=Distracting trait=Ethereal",
        ),
        (A_FIREFIGHT, "ka", "s1", "ws=77 t=66 ap=4 size=hulking trait=Fear:3"),
    ],
)
def test_no_number_of_a_foes_and_no_secret_one_shows_even_through_a_modifier(
    script, handle, foes, change
):
    fight = Fight(script).do(f"engage {handle} {foes}")
    before = page(fight, handle)
    fight.do(
        f"set {foes} {change}; add Lurker secret w=5; engage lurker {handle}; note {handle} Cursed"
    )
    assert page(fight, handle) == before


def test_a_sheet_has_its_numbers_as_they_now_count_and_each_talents_rule():
    fight = Fight(A_CORE_FIGHT).do(
        "effect anka ws+10; set anka talent=Riposte; give anka mail shirt, crossbow with 8 bolts"
    )
    sheet, _ = page(fight, "an")
    values = {entry.name: entry.value for entries in sheet.values() for entry in entries}
    assert [values[name] for name in ("WS", "Melee", "Body", "Fortune", "Bolts")] == [
        "55",
        "60",
        "2",
        "2",
        "8",
    ]
    assert sheet["talents"][0].about


def test_the_prone_may_propose_to_stand_and_strike_at_once():
    _, [choices, *_] = page(Fight(f"{A_CORE_FIGHT}; anka prone"), "an")
    assert (choices[0].choice.label, choices[0].needs) == ("Stand, Sword", 50)


def test_what_ails_a_pc_comes_with_its_rule_and_the_dead_have_no_wounds_left():
    fight = Fight(f"{A_CORE_FIGHT}; fear anka 2 from m1; anka -20; anka bl1 unconscious")
    [anka, *_] = players_view(fight.tracker.history).figures
    assert {"Dying", "Afraid", "Unconscious"} <= {state.text for state in anka.states}
    assert all(state.about for state in anka.states)
    assert "Anka falls unconscious." in told(fight)
    [anka, *_] = players_view(fight.do("kill anka").tracker.history).figures
    assert (anka.dead, anka.share) == (True, 0)


def test_copies_under_one_alias_are_told_apart_and_a_rider_is_next_and_not_the_mount():
    fight = Fight(
        "rules core; add Anka pc i=50; add Bruno pc i=10; add Dobbin ally i=30;"
        " add thug x2 i=5 alias=A shape"
    )
    view = players_view(fight.do("mount bruno dobbin; start; turn t2; round; next").tracker.history)
    assert {"A shape 1", "A shape 2"} <= {figure.name for figure in view.figures}
    assert players_view(fight.do("round").tracker.history).next.name == "Bruno"


def test_a_spell_is_told_with_its_target_and_a_burst_with_its_hits():
    fight = Fight("rules core; add Ilsa pc from=Cinder Witch; add thug; start")
    assert told(fight.do("cast leaden boots at thug 02"))[0] == "Ilsa casts Leaden Boots on Thug."
    burst = Fight(A_FIREFIGHT).do("cover s1 4; a s1 with rifle auto noreact 21")
    assert "hits Scav 1 4 times" in told(burst)[0]
    assert "In cover" in repr(players_view(burst.tracker.history).figures)
