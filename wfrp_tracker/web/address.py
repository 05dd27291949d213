"""The page's address: its socket, and the QR code to scan."""

import errno
import socket
from contextlib import suppress

import segno

from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import in_quotes
from wfrp_tracker.storage.files import reason_for

EVERY_NETWORK = "0.0.0.0"
USUAL_PORT = 8740


def listen(host: str, port: int) -> socket.socket:
    """Open the server's socket, or refuse with what to try instead."""
    if not 0 <= port <= 65535:
        raise Refusal(f"A port is from 0 to 65535, not {port}.")
    try:
        return socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except (UnicodeError, TypeError):
        raise Refusal(f"{in_quotes(host)} is no address of this computer.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Refusal(
                f"Port {port} is in use. If the page is being served already, stop that first;"
                " or choose another with “wfrp-tracker watch --web --port N”."
            ) from None
        why = reason_for(error).partition(" (")[0]
        raise Refusal(f"Cannot listen on {in_quotes(host)}, port {port}: {why}.") from None


def site_of(listener: socket.socket) -> str:
    """The start of every address that the players may open, up to its key."""
    host, port = listener.getsockname()[:2]
    host = _own_address() if host in (EVERY_NETWORK, "::") else host
    return f"http://{f'[{host}]' if ':' in host else host}:{port}"


def who_can_open(address: str) -> str:
    if address.startswith(("http://127.", "http://[::1]")):
        return "Only this computer can open it."
    return "Anyone on the local network who has this address can open it."


def _own_address() -> str:
    """This computer's address on the local network.

    Connecting a datagram socket picks the route, and sends nothing.
    """
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))
        return str(probe.getsockname()[0])
    return "127.0.0.1"


def qr_code_rows(address: str) -> list[str]:
    """An address as a QR code, two rows of squares to a line, to be shown in black on white."""
    rows = [*segno.make_qr(address, error="L", boost_error=False).matrix_iter(border=2)]
    return [
        "".join(" ▄▀█"[2 * top + bottom] for top, bottom in zip(upper, lower, strict=False))
        for upper, lower in zip(rows[::2], [*rows[1::2], bytes(len(rows))], strict=False)
    ]
