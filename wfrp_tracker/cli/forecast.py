"""The `forecast` command, which plays a saved fight out many times and prints the odds."""

import json
import sys
import textwrap
from argparse import Namespace

from wfrp_tracker.forecast import summary
from wfrp_tracker.forecast.pool import USUAL_FIGHTS, Forecast
from wfrp_tracker.forecast.simulate import Tally
from wfrp_tracker.model.text import percent
from wfrp_tracker.session.library import Library
from wfrp_tracker.storage import saves
from wfrp_tracker.storage.journal import read_save_file
from wfrp_tracker.views.script_output import table


def forecast(arguments: Namespace) -> None:
    encounter = read_save_file(saves.existing_path(arguments.name)).history.encounter
    fights = USUAL_FIGHTS if arguments.fights is None else arguments.fights
    playing = Forecast(encounter, Library().tables, fights, arguments.seed)
    tally = Tally()
    for tally in playing:
        if sys.stderr.isatty():
            done = f"{tally.fights:,} of {fights:,} fights" if tally.fights < fights else ""
            print(f"\r{done:40}\r", end="", file=sys.stderr)
    if arguments.json:
        print(
            json.dumps(
                summary.as_json(playing.job, tally) | {"not_fighting": playing.not_fighting},
                ensure_ascii=False,
            )
        )
        return
    wins = f"{percent(tally.share(tally.wins))} ± {tally.margin:.1%}"
    print(
        f"The party wins {wins} of {fights:,} fights (seed {playing.seed}).",
        summary.cut_off_in_words(tally),
    )
    if playing.not_fighting:
        print(summary.not_fighting_in_words(playing.not_fighting))
    fates = [
        [pc.name, *(percent(tally.share(count[pc.handle])) for count in (tally.down, tally.dead))]
        for pc in summary.pcs_of(playing.job.encounter)
    ]
    lengths = [
        [label, percent(share), "#" * round(share * 80)]
        for label, share in summary.round_shares(tally)
    ]
    print("", *table([["", "Goes down", "Dies"], *fates]), sep="\n")
    print("", *table([["Rounds", "", ""], *lengths]), sep="\n")
    for words in (
        summary.left_out_in_words(summary.left_out(playing.job)),
        summary.tactics_in_words(encounter),
    ):
        print("", textwrap.fill(words, 80), sep="\n")
