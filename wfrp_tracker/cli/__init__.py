"""The program's arguments. Each command imports only what it needs, and only when it runs."""

import argparse
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from wfrp_tracker import __version__
from wfrp_tracker.games.registry import TABLES as TABLES


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        prog="wfrp-tracker",
        description="A combat tracker for Warhammer Fantasy Roleplay 4e and Dark Heresy."
        " With no command, it resumes the encounter last played.",
    )
    top.add_argument("--version", action="version", version=f"wfrp-tracker {__version__}")
    top.set_defaults(handler="screens.resume")
    commands = top.add_subparsers(title="commands", metavar="COMMAND")

    def command(name: str, handler: str, about: str) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=about, description=about)
        sub.set_defaults(handler=handler)
        return sub

    demo = command("demo", "screens.demo", "open a fresh copy of the demo fight")
    demo.add_argument("--rules", metavar="NAME", help="starter, core or dh")

    opener = command("open", "screens.open_named", "open an encounter, or start one of that name")
    opener.add_argument("name", metavar="NAME", help="a name, or the path of a save")

    command("list", "encounters.list_saves", "list the saved encounters")

    run = command("run", "encounters.run", "run a text file of commands, with no screen")
    run.add_argument("script", metavar="SCRIPT", help="a file, or - for standard input")
    run.add_argument("--save", metavar="NAME", help="continue this encounter, or create it")
    run.add_argument("--seed", type=int, metavar="N", help="roll the same dice each time")
    run.add_argument("--json", action="store_true", help="print the state as JSON")

    bring = command(
        "import", "library.import_files", "add stat blocks, sheets or actors to the library"
    )
    bring.add_argument(
        "files",
        nargs="+",
        metavar="FILE",
        help="a file, a folder, a Foundry pack, or - for standard input",
    )
    bring.add_argument("--dry-run", action="store_true", help="only show what was read")
    bring.add_argument("--json", action="store_true", help="print what was read as JSON")
    bring.add_argument("--replace", action="store_true", help="replace entries of the same name")
    bring.add_argument(
        "--table",
        metavar="TABLE",
        help="read it as your own table of that name, such as arm",
    )

    export = command(
        "export", "library.export", "write the library, or an encounter's combatants, as CSV"
    )
    export.add_argument(
        "file", nargs="?", default="-", metavar="FILE", help="standard output if left out"
    )
    export.add_argument("--encounter", metavar="NAME", help="this encounter's combatants")
    export.add_argument("--all", action="store_true", help="the built-in entries too")
    export.add_argument("--replace", action="store_true", help="write over FILE if it is there")

    watch = command("watch", "watch.watch", "the players' screen, in a terminal or a browser")
    watch.add_argument("name", nargs="?", metavar="NAME", help="left out, it follows the GM")
    watch.add_argument("--web", action="store_true", help="serve it as a page, with a QR code")
    watch.add_argument("--host", metavar="HOST", help="where to listen (the local network)")
    watch.add_argument("--port", type=int, metavar="N", help="8740; 0 picks a free one")
    watch.add_argument("--new-key", action="store_true", help="shut out the old address")
    # For the fight screen: it stops when its input closes.
    watch.add_argument("--attached", action="store_true", help=argparse.SUPPRESS)

    report = command("report", "encounters.report", "print the latest fight as Markdown")
    report.add_argument("name", nargs="?", metavar="NAME", help="left out, the last played")
    report.add_argument("--players", action="store_true", help="only what the players may see")
    report.add_argument("--all", action="store_true", help="the encounter's earlier fights too")

    forecast = command("forecast", "forecast.forecast", "say how the fight is likely to go")
    forecast.add_argument("name", nargs="?", metavar="NAME", help="left out, the last played")
    forecast.add_argument("--fights", type=int, metavar="N", help="how many to play (1,000)")
    forecast.add_argument("--seed", type=int, metavar="N", help="get the same result each time")
    forecast.add_argument("--json", action="store_true", help="print the result as JSON")

    recover = command("recover", "encounters.recover", "copy a damaged save as far as it is whole")
    recover.add_argument("name", metavar="NAME")
    return top


def main(argv: Sequence[str] | None = None) -> int:
    arguments = parser().parse_args(argv)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A pipe gets UTF-8 on every system; a terminal gets what it can show.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    # Importing and loading make no garbage, and looking for some costs a fifth of the launch.
    gc.disable()
    try:
        return _dispatch(arguments)
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    finally:
        gc.enable()


def _dispatch(arguments: argparse.Namespace) -> int:
    from wfrp_tracker.model.refusal import Refusal

    module, function = arguments.handler.split(".")
    try:
        status: int | None = getattr(import_module(f"{__name__}.{module}"), function)(arguments)
        sys.stdout.flush()
    except Refusal as refusal:
        print(refusal, file=sys.stderr)
        return 1
    except (BrokenPipeError, KeyboardInterrupt):
        raise
    except Exception as error:
        from wfrp_tracker.storage.crash import logged

        stopped = "wfrp-tracker has met a fault of its own, and has stopped."
        print(stopped, logged(error), file=sys.stderr)
        return 70
    return status or 0
