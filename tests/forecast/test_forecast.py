"""The forecast's odds, and the processes that work them out."""

import subprocess
import sys
from itertools import pairwise
from subprocess import DEVNULL, PIPE

import pytest
from helpers import Fight

from wfrp_tracker.forecast import summary
from wfrp_tracker.forecast.pool import Forecast
from wfrp_tracker.forecast.simulate import Job, Tally, play_out, ready_to_play
from wfrp_tracker.model.refusal import Refusal

PROFILES = {
    "starter": "ws=40 t=30 ag=30 i=30 w=9 weapon=Axe:7",
    "core": "ws=40 t=30 ag=30 i=30 w=9 weapon=Axe:7",
    "dh": "ws=40 t=30 ag=30 w=6 weapon=Axe:1d10+3",
}


def job(script, fights=1):
    return Job(Fight(script).encounter, {}, 1, range(fights))


def tally(script, fights):
    return play_out(job(script, fights), {})


def test_a_duel_of_single_shots_matches_the_exact_odds():
    # Any hit fells: the PC shoots first at 30%, then the foe at 50%.
    archer = "ws=1 t=0 w=1 weapon=Bow:9:ranged"
    result = tally(f"add Anka pc bs=30 i=9 {archer}; add Mook bs=50 i=1 {archer}", 3000)
    assert result.share(result.wins) == pytest.approx(0.3 / (1 - 0.7 * 0.5), abs=result.margin)
    assert result.share(result.rounds[1]) == pytest.approx(1 - 0.7 * 0.5, abs=0.03)
    assert result.down["an"] == result.fights - result.wins


@pytest.mark.parametrize("rules", PROFILES)
def test_more_foes_never_help_the_party(rules):
    cast = f"rules {rules}; add Hero x2 pc {PROFILES[rules]}; add Foe {PROFILES[rules]}"
    results = [tally(f"{cast} x{foes}", 150) for foes in (1, 2, 3, 5)]
    for fewer, more in pairwise(results):
        assert more.share(more.wins) <= fewer.share(fewer.wins) + fewer.margin + more.margin
    assert results[0].share(results[0].wins) > 0.8 > 0.2 > results[-1].share(results[-1].wins)


def test_the_workers_give_what_one_process_gives_and_firm_up_as_they_go():
    fight = Fight(
        f"add Hero x2 pc {PROFILES['core']}; add Foe x2 {PROFILES['core']}; start; h1 ab; round"
    )
    tallies = list(Forecast(fight.encounter, {}, 200, seed=1))
    assert tallies[-1] == play_out(Job(fight.encounter, {}, 1, range(200)), {})
    assert tallies[0].margin > tallies[-1].margin
    assert sum(share for _, share in summary.round_shares(tallies[-1])) == pytest.approx(1)


def test_a_forecast_can_be_cancelled():
    forecast = Forecast(
        Fight(f"add Hero pc {PROFILES['core']}; add Foe {PROFILES['core']}").encounter, {}, 10**6
    )
    tallies = iter(forecast)
    first = next(tallies)
    forecast.cancel()
    assert 0 < first.fights <= [first, *tallies][-1].fights < 10**6


def test_no_worker_outlives_a_tracker_that_is_killed():
    cast = f"add Hero pc {PROFILES['core']}; add Foe {PROFILES['core']}"
    Fight(cast, save="Duel").tracker.journal.close()
    script = (
        "from wfrp_tracker.forecast.pool import Forecast\n"
        "from wfrp_tracker.storage import journal, saves\n"
        "fight = journal.read_save_file(saves.existing_path('Duel')).history.encounter\n"
        "for _ in Forecast(fight, {}, 10**5): print(flush=True)"
    )
    tracker = subprocess.Popen([sys.executable, "-c", script], stdout=PIPE, stderr=DEVNULL)
    assert tracker.stdout.readline()
    tracker.kill()
    # The workers hold the same pipe, so it closes only once they have all gone.
    tracker.communicate(timeout=20)


def test_a_fight_that_cannot_end_is_cut_off_and_reported():
    tough = "ws=40 t=90 w=9000 weapon=Sponge:1:undamaging ap=9"
    result = tally(f"option cap 0; add Anka pc {tough}; add Mook {tough}", 3)
    assert (result.cut_off, result.wins) == (3, 0)
    assert "100% had not ended" in summary.cut_off_in_words(result)


def test_those_without_the_numbers_are_named():
    with pytest.raises(Refusal, match=r"Stranger \(T, a weapon\)"):
        ready_to_play(Fight(f"add Anka pc {PROFILES['core']}; add Stranger ws=30 w=5").encounter)


def test_whoever_cannot_fight_is_named_and_the_rest_play_on():
    script = f"add Anka pc {PROFILES['core']}; add Mook {PROFILES['core']}; add Dobbin ally m=7 w=9"
    playing = Forecast(Fight(script).encounter, {}, 10, seed=1)
    assert playing.not_fighting == ["Dobbin (T, WS, a weapon)"]
    assert play_out(playing.job, {}).fights == 10


def test_what_happened_in_five_fights_of_a_thousand_is_not_shown_as_never():
    assert summary.cut_off_in_words(Tally(fights=1000, cut_off=5)).startswith("<1%")
