"""The `forecast` command, which plays a saved fight out many times and prints the odds."""

import json
import textwrap
from argparse import Namespace

from wfrp_tracker.cli.progress import progress_bar
from wfrp_tracker.commands.parsing.who import WhoReader
from wfrp_tracker.forecast import summary
from wfrp_tracker.forecast.curve import Curve, Point
from wfrp_tracker.forecast.pool import USUAL_FIGHTS, Forecast
from wfrp_tracker.forecast.simulate import Tally
from wfrp_tracker.model.encounter import Combatant, Encounter
from wfrp_tracker.model.text import percent
from wfrp_tracker.session.library import Library
from wfrp_tracker.storage import saves
from wfrp_tracker.storage.journal import read_save_file
from wfrp_tracker.views.script_output import table


def forecast(arguments: Namespace) -> None:
    encounter = read_save_file(saves.existing_path(arguments.name)).history.encounter
    fights = USUAL_FIGHTS if arguments.fights is None else arguments.fights
    playing = Forecast(encounter, Library().tables, fights, arguments.seed)
    curve = None
    if arguments.vary is not None:
        curve = Curve(encounter, _named(encounter, arguments.vary), playing, arguments.fights)
    tally = Tally()
    with progress_bar("Playing") as progress:
        for tally in playing:
            progress(tally.fights / fights)
    if curve:
        with progress_bar("Varying") as progress:
            for plot in curve:
                progress(plot.share_done)
    if arguments.json:
        result = summary.as_json(playing.job, tally) | {"not_fighting": playing.not_fighting}
        varied = {"varied": [*map(summary.point_as_json, plot.points)]} if curve else {}
        print(json.dumps(result | varied, ensure_ascii=False))
        return
    _print_forecast(playing, tally)
    if curve:
        _print_curve(curve.name, plot.points)


def _named(encounter: Encounter, who: str) -> Combatant:
    reader = WhoReader(who, encounter)
    foe = reader.one_of_a_kind()
    reader.end()
    return foe


def _print_curve(name: str, points: list[Point]) -> None:
    rows = [
        [
            str(copies),
            percent(tally.share(tally.wins)),
            percent(tally.share(tally.with_a_pc_down)),
            tally.danger,
        ]
        for copies, tally in points
    ]
    print("", *table([[name, "Party wins", "A PC goes down", "Danger"], *rows]), sep="\n")


def _print_forecast(playing: Forecast, tally: Tally) -> None:
    wins = f"{percent(tally.share(tally.wins))} ± {tally.margin:.1%}"
    print(
        f"The party wins {wins} of {tally.fights:,} fights (seed {playing.seed}).",
        f"It is {tally.danger}.",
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
        summary.tactics_in_words(playing.job.encounter),
    ):
        print("", textwrap.fill(words, 80), sep="\n")
