"""The players' screen."""

from argparse import Namespace

from wfrp_tracker.storage import save_names
from wfrp_tracker.storage.following import Follower
from wfrp_tracker.ui.shell import need_a_terminal
from wfrp_tracker.ui.watch import WatchApp


def watch(arguments: Namespace) -> int:
    need_a_terminal()
    path = None if arguments.name is None else save_names.path_for(arguments.name)
    return WatchApp(Follower(path)).launch()
