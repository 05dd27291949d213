"""What the GM has named to import: files, packs, folders and patterns such as `*.json`."""

import glob
import os
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from wfrp_tracker.importers.formats import PDF_SIGNATURE, Content, read_file, with_critical_items
from wfrp_tracker.importers.found import CatalogueOf, Found
from wfrp_tracker.importers.foundry.packs import is_part_of_a_pack, read_pack
from wfrp_tracker.importers.progress import Progress, no_progress, part_of
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import clean
from wfrp_tracker.storage.files import is_file, read_input, starts_with

MOST_FILES = 5000
MOST_PDF_MB = 500
_MOST_FOLDERS = 5000
_SUFFIXES = (
    ".json",
    ".db",
    ".yml",
    ".yaml",
    ".txt",
    ".md",
    ".html",
    ".csv",
    ".tsv",
    ".xlsx",
    ".pdf",
)


class Source(NamedTuple):
    """A file or a pack. One that was only `come_across` in a folder may be of no use."""

    path: str
    is_a_pack: bool = False
    come_across: bool = False

    @property
    def name(self) -> str:
        return "Unnamed" if self.path == "-" else Path(self.path).absolute().name

    def content(self, progress: Progress = no_progress) -> Content:
        path = Path(self.path)
        if self.is_a_pack:
            return read_pack(path, progress)
        if not (is_file(path) and starts_with(path, PDF_SIGNATURE)):
            return read_input(self.path)
        if path.stat().st_size > MOST_PDF_MB * 1024 * 1024:
            raise Refusal(f"{clean(self.name)} is over the limit of {MOST_PDF_MB} MB.")
        return path


def sources_of(names: Sequence[str]) -> list[Source]:
    """The files and packs that these paths and patterns come to, each once."""
    every = (each for name in names for each in _named(name))
    sources = [*dict.fromkeys(islice(every, MOST_FILES + 1))]
    if len(sources) > MOST_FILES:
        raise Refusal(f"That is more than {MOST_FILES:,} files, which is the limit.")
    if not sources:
        raise Refusal(f"{clean(names[0])} holds no file of a kind that can be imported.")
    return sources


def _named(name: str) -> Iterator[Source]:
    """The sources that one path or pattern names. A Windows shell expands no pattern itself."""
    is_a_pattern = not os.path.lexists(name) and any(mark in name for mark in "*?")
    paths = sorted(islice(glob.iglob(name), MOST_FILES + 1)) if is_a_pattern else [name]  # noqa: PTH207
    if not paths:
        raise Refusal(f"No file matches {clean(name)}.")
    for path in paths:
        if os.path.isdir(path):  # noqa: PTH112 - Path raises on a name that is too long.
            yield from _in_folder(path)
        elif is_part_of_a_pack(Path(path)) and os.path.lexists(path):
            yield Source(str(Path(path).parent), is_a_pack=True)
        else:
            yield Source(path)


def _in_folder(top: str) -> Iterator[Source]:
    for count, (folder, inner, names) in enumerate(os.walk(top)):
        if count > _MOST_FOLDERS:
            raise Refusal(f"{clean(top)} has more than {_MOST_FOLDERS:,} folders in it.")
        inner[:] = sorted(each for each in inner if not each.startswith("."))
        paths = [Path(folder, each) for each in sorted(names) if not each.startswith((".", "~$"))]
        # Other programs number their logs too.
        if any(is_part_of_a_pack(each) and each.suffix != ".log" for each in paths):
            inner.clear()
            yield Source(str(Path(folder)), is_a_pack=True, come_across=folder != top)
        else:
            usable = (each for each in paths if each.suffix.lower() in _SUFFIXES and is_file(each))
            yield from (Source(str(each), come_across=True) for each in usable)


def read_all(
    sources: Sequence[Source], catalogue_of: CatalogueOf, progress: Progress = no_progress
) -> Found:
    """Read every source. A bad file that was named, or a damaged pack, refuses the whole."""
    found = Found()
    for index, source in enumerate(sources):
        own = part_of(progress, index / len(sources), (index + 1) / len(sources))
        own(0)
        # Unpacking takes about as long as reading.
        unpacking = 0.5 if source.is_a_pack else 0.0
        pack = source.content(part_of(own, 0, unpacking)) if source.is_a_pack else None
        try:
            content = source.content() if pack is None else pack
            one = read_file(content, source.name, part_of(own, unpacking, 1), catalogue_of)
        except Refusal as refusal:
            if not source.come_across:
                raise
            found.warnings.append(f"Left out: {refusal}")
        else:
            found.extend(one)
    if found.is_empty and not found.criticals:
        raise Refusal(f"Nothing in the folder can be imported. {' '.join(found.warnings[:2])}")
    return with_critical_items(found)
