"""The `watch` command: the players' screen, in a terminal or as a web page."""

import sys
from argparse import Namespace

from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.storage import save_names
from wfrp_tracker.storage.following import Follower

_BLACK_ON_WHITE = "\x1b[30;107m{}\x1b[0m"


def watch(arguments: Namespace) -> int:
    follower = Follower(None if arguments.name is None else save_names.path_for(arguments.name))
    if arguments.web:
        return _serve(arguments, follower)
    if arguments.host or arguments.port is not None or arguments.new_key:
        raise Refusal("--host, --port and --new-key go with --web.")
    from wfrp_tracker.ui.base_app import require_a_terminal
    from wfrp_tracker.ui.watch import WatchApp

    require_a_terminal()
    return WatchApp(follower).launch()


def _serve(arguments: Namespace, follower: Follower) -> int:
    from wfrp_tracker.web import address, keys, server

    port = address.USUAL_PORT if arguments.port is None else arguments.port
    with address.listen(arguments.host or address.EVERY_NETWORK, port) as listener:
        site = address.site_of(listener)
        if arguments.new_key:
            keys.renew_every_key()
        url = f"{site}/{keys.key_of(keys.THE_TABLE)}/"
        if arguments.attached:
            print(site, flush=True)
        else:
            follower.poll()
            everyone = follower.history.encounter.in_order if follower.history else ()
            print(url)
            for pc in (each for each in everyone if each.side == "pc"):
                print(f"{pc.name}: {site}/{keys.key_of(keys.player_of(pc))}/")
            qr_style = _BLACK_ON_WHITE if sys.stdout.isatty() else "{}"
            print(*map(qr_style.format, address.qr_code_rows(url)), sep="\n")
            print(f"{address.who_can_open(url)} It is read-only. Ctrl+C stops it.", flush=True)
        server.serve(follower, listener, attached=arguments.attached)
    return 0
