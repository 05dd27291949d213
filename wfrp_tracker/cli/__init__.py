"""The command line: its arguments, and the function that each command runs.

Start at `parser`, which names each command's handler as `module.function`. A module is imported
only when one of its commands runs, so commands are grouped by what they must load.
"""

import argparse
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from wfrp_tracker import __version__


def parser() -> argparse.ArgumentParser:
    program = argparse.ArgumentParser(
        prog="wfrp-tracker",
        description="A combat tracker for Warhammer Fantasy Roleplay 4e and Dark Heresy."
        " With no command, it resumes the encounter last played.",
    )
    program.add_argument("--version", action="version", version=f"wfrp-tracker {__version__}")
    program.set_defaults(handler="screens.resume")
    commands = program.add_subparsers(title="commands", metavar="COMMAND")

    def command(name: str, handler: str, about: str) -> argparse.ArgumentParser:
        subparser = commands.add_parser(name, help=about, description=about)
        subparser.set_defaults(handler=handler)
        return subparser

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

    importer = command(
        "import", "library.import_files", "add stat blocks, sheets or actors to the library"
    )
    importer.add_argument(
        "files",
        nargs="+",
        metavar="FILE",
        help="a file, a folder, a Foundry pack, or - for standard input",
    )
    importer.add_argument("--dry-run", action="store_true", help="only show what was read")
    importer.add_argument("--json", action="store_true", help="print what was read as JSON")
    importer.add_argument("--replace", action="store_true", help="replace entries of the same name")
    importer.add_argument(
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
    watch.add_argument("--new-key", action="store_true", help="shut out every old address")
    # Given by the GM's screen, which then talks to the server through its input and output.
    watch.add_argument("--attached", action="store_true", help=argparse.SUPPRESS)

    report = command("report", "encounters.report", "print the latest fight as Markdown")
    report.add_argument("name", nargs="?", metavar="NAME", help="left out, the last played")
    report.add_argument("--players", action="store_true", help="only what the players may see")
    report.add_argument("--all", action="store_true", help="the encounter's earlier fights too")

    forecast = command("forecast", "forecast.forecast", "say how the fight is likely to go")
    forecast.add_argument("name", nargs="?", metavar="NAME", help="left out, the last played")
    forecast.add_argument("--fights", type=int, metavar="N", help="how many to play (1,000)")
    forecast.add_argument("--seed", type=int, metavar="N", help="get the same result each time")
    forecast.add_argument("--vary", metavar="WHO", help="also try each number of that foe")
    forecast.add_argument("--json", action="store_true", help="print the result as JSON")

    recover = command("recover", "encounters.recover", "copy a damaged save as far as it is whole")
    recover.add_argument("name", metavar="NAME")
    return program


def main(argv: Sequence[str] | None = None) -> int:
    """Run the program, and give its exit status."""
    arguments = parser().parse_args(argv)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A pipe gets UTF-8 on every system; a terminal gets what it can show.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    # Importing and loading make no garbage, and looking for some costs a fifth of the launch.
    gc.disable()
    try:
        return _run_handler(arguments)
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    finally:
        gc.enable()


def _run_handler(arguments: argparse.Namespace) -> int:
    """Import and run the command's handler. A refusal or a crash becomes a message and a status."""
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
        from wfrp_tracker.storage.crash import log_crash

        stopped = "wfrp-tracker has met a fault of its own, and has stopped."
        print(stopped, log_crash(error), file=sys.stderr)
        return 70
    return status or 0
