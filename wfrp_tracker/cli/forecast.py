"""The forecast, with no screen."""

import json
import sys
import textwrap
from argparse import Namespace

from wfrp_tracker.forecast import telling
from wfrp_tracker.forecast.playing import Tally
from wfrp_tracker.forecast.running import USUAL_FIGHTS, Forecast
from wfrp_tracker.forecast.telling import percent
from wfrp_tracker.readers.state import table
from wfrp_tracker.storage import saves
from wfrp_tracker.storage.journal import read_file
from wfrp_tracker.storage.library import Library


def forecast(arguments: Namespace) -> None:
    encounter = read_file(saves.existing(arguments.name)).history.encounter
    fights = USUAL_FIGHTS if arguments.fights is None else arguments.fights
    running, tally = Forecast(encounter, Library().tables, fights, arguments.seed), Tally()
    for tally in running:
        if sys.stderr.isatty():
            done = f"{tally.fights:,} of {fights:,} fights" * (tally.fights < fights)
            print(f"\r{done:40}\r", end="", file=sys.stderr)
    if arguments.json:
        print(json.dumps(telling.as_json(encounter, tally, running.seed), ensure_ascii=False))
        return
    wins = f"{percent(tally.share(tally.wins))} ± {tally.margin:.1%}"
    print(
        f"The party wins {wins} of {fights:,} fights (seed {running.seed}).", telling.cut_off(tally)
    )
    fates = [
        [pc.name, *(percent(tally.share(count[pc.handle])) for count in (tally.down, tally.dead))]
        for pc in telling.pcs_of(encounter)
    ]
    lengths = [
        [label, percent(share), "#" * round(share * 80)]
        for label, share in telling.round_shares(tally)
    ]
    print("", *table([["", "Goes down", "Dies"], *fates]), sep="\n")
    print("", *table([["Rounds", "", ""], *lengths]), sep="\n")
    print("", textwrap.fill(telling.policy(encounter), 80), sep="\n")
