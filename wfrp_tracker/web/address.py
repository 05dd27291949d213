"""The page's address: its socket, its secret key, and the QR code to scan."""

import errno
import re
import secrets
import socket
from contextlib import suppress

import segno

from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import in_quotes
from wfrp_tracker.storage import paths
from wfrp_tracker.storage.files import read_bytes, reason_for, write_atomically

EVERY_NETWORK = "0.0.0.0"
USUAL_PORT = 8740
# For typing with a TV's remote: one case, and no two that look alike. Sixteen make 79 bits.
_LETTERS, _KEY_LENGTH = "abcdefghjkmnpqrstuvwxyz23456789", 16


def saved_key(*, renew: bool = False) -> str:
    """The secret in the page's address, which is kept so that a bookmark works next week."""
    with suppress(Refusal):
        key = read_bytes(paths.web_key()).decode(errors="replace").strip()
        if not renew and re.fullmatch(f"[{_LETTERS}]{{{_KEY_LENGTH}}}", key):
            return key
    key = "".join(secrets.choice(_LETTERS) for _ in range(_KEY_LENGTH))
    write_atomically(paths.web_key(), f"{key}\n".encode())
    return key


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


def address_of(listener: socket.socket, key: str) -> str:
    """The URL for the players to open."""
    host, port = listener.getsockname()[:2]
    host = _own_address() if host in (EVERY_NETWORK, "::") else host
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/{key}/"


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
