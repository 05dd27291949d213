"""Where everything is kept, and what its file is called."""

import os
import re
import unicodedata
import zlib
from pathlib import Path
from urllib.parse import unquote

from platformdirs import user_config_path, user_data_path

# The data that comes with the tracker.
PACKAGED = Path(__file__).parent.parent / "data"
_APP = "wfrp-tracker"
# The names that Windows allows no file to have.
_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")
_MAX_STEM_BYTES = 120


def _home_from_environment() -> Path | None:
    home = os.environ.get("WFRP_TRACKER_HOME")
    return Path(home).expanduser().absolute() if home else None


def home() -> Path:
    """The folder of all the GM's data."""
    return _home_from_environment() or user_data_path(_APP, appauthor=False)


def saves() -> Path:
    return home() / "saves"


def trash() -> Path:
    return home() / "trash"


def library(game: str) -> Path:
    return home() / "library" / game


def abilities(game: str) -> Path:
    return library(game) / "abilities"


def spells(game: str) -> Path:
    return library(game) / "spells"


def parties(game: str) -> Path:
    return home() / "parties" / game


def tables() -> Path:
    return home() / "tables"


def typed_results() -> Path:
    """The folder of the results that the GM has typed for tables that they have not imported."""
    return tables() / "typed"


def web_key() -> Path:
    """The file of the key in the address of the players' page."""
    return home() / "web-key.txt"


def player_keys() -> Path:
    """The file of the keys in the addresses of the players' own pages."""
    return home() / "player-keys.json"


def crash_log() -> Path:
    return home() / "crash.log"


def settings() -> Path:
    return (_home_from_environment() or user_config_path(_APP, appauthor=False)) / "settings.json"


def file_stem(title: str) -> str:
    """A file name for a title, with no suffix, that is safe on every system.

    Titles that differ by more than case and spacing get different ones: a checksum is added
    wherever anything had to be changed.
    """
    hyphenated = "-".join(unicodedata.normalize("NFC", title).casefold().split())
    safe = re.sub(r"[^\w-]+", "-", hyphenated).strip("-")
    safe = safe.encode()[:_MAX_STEM_BYTES].decode(errors="ignore")
    if safe == hyphenated and safe and not _WINDOWS_DEVICES.fullmatch(safe):
        return safe
    return f"{re.sub('-+', '-', safe) or 'untitled'}-{zlib.crc32(hyphenated.encode()):08x}"


def dropped_path(text: str) -> Path | None:
    """The file or folder that was dropped on a terminal, if that is what this paste is.

    Terminals paste a whole path: as it is, in quotes, with backslashes before spaces, or as a URL.
    """
    bare = text.strip("'\"")
    spellings = bare, re.sub(r"\\(.)", r"\1", bare), unquote(bare.removeprefix("file://"))
    return next(
        (Path(each) for each in spellings if os.path.isabs(each) and os.path.exists(each)),  # noqa: PTH110, PTH117
        None,
    )
