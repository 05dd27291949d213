"""Where everything is kept, and what its file is called."""

import os
import re
import unicodedata
import zlib
from pathlib import Path

from platformdirs import user_config_path, user_data_path

PACKAGED = Path(__file__).parent.parent / "data"
_APP = "wfrp-tracker"
_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")
_MOST_BYTES = 120


def _override() -> Path | None:
    home = os.environ.get("WFRP_TRACKER_HOME")
    return Path(home).expanduser().absolute() if home else None


def home() -> Path:
    return _override() or user_data_path(_APP, appauthor=False)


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
    return tables() / "typed"


def web_key() -> Path:
    return home() / "web-key.txt"


def crash_log() -> Path:
    return home() / "crash.log"


def settings() -> Path:
    return (_override() or user_config_path(_APP, appauthor=False)) / "settings.json"


def file_stem(title: str) -> str:
    """Safe on every system. Titles that differ by more than case and spacing get different ones."""
    plain = "-".join(unicodedata.normalize("NFC", title).casefold().split())
    safe = re.sub(r"[^\w-]+", "-", plain).strip("-")
    safe = safe.encode()[:_MOST_BYTES].decode(errors="ignore")
    if safe == plain and safe and not _WINDOWS_DEVICES.fullmatch(safe):
        return safe
    return f"{re.sub('-+', '-', safe) or 'untitled'}-{zlib.crc32(plain.encode()):08x}"
