"""The records in a Foundry pack's LevelDB folder, which is only ever read."""

import re
import struct
from contextlib import closing
from pathlib import Path

from wfrp_tracker.importers.found import Progress
from wfrp_tracker.importers.foundry.packs import Pack
from wfrp_tracker.importers.limits import tidy
from wfrp_tracker.model.refusal import MAX_FILE_MB, Refusal
from wfrp_tracker.model.text import quoted

_OF_A_PACK = re.compile(r"\d{6,}\.(?:ldb|log)|MANIFEST-\d+|CURRENT")
_LOG_BLOCK = 32768
_LOG_HEADER = struct.Struct("<IHB")  # A record's checksum, length and type.


def is_part_of_a_pack(path: Path) -> bool:
    return bool(_OF_A_PACK.fullmatch(path.name))


def read_pack(folder: Path, progress: Progress) -> Pack:
    """The latest of each record, unless that is its deletion."""
    try:
        return _latest_records(folder, progress)
    except Refusal:
        raise
    except Exception as error:
        # The reader lets through whatever a cut-off or overwritten file makes it raise.
        raise _damaged(folder, tidy(str(error).replace(str(folder), ""), 120)) from None


def _damaged(folder: Path, cause: str) -> Refusal:
    return Refusal(f"The pack {tidy(folder.name)} is damaged: {cause}.")


def _files_in_use(folder: Path) -> list[Path]:
    """The tables and logs that the current manifest lists. Others would bring the deleted back."""
    from chromium_reader import leveldb  # Only this format needs it.

    if not (folder / "CURRENT").is_file():
        raise _damaged(folder, "CURRENT is missing")
    name = tidy((folder / "CURRENT").read_text(encoding="ascii"))
    if not (re.fullmatch(r"MANIFEST-\d+", name) and (folder / name).is_file()):
        raise _damaged(folder, f"CURRENT names {quoted(name)}, which is missing")
    _check_log(folder / name)
    tables, first_log = dict[int, int](), 0
    with closing(leveldb.ManifestFile(folder / name)) as edits:
        for edit in edits:
            for _, number in edit.deleted_files:
                tables.pop(number, None)
            tables |= {each.file_no: each.file_size for each in edit.new_files}
            first_log = edit.log_number or first_log
    sizes = {folder / f"{number:06}.ldb": size for number, size in tables.items()}
    for path, size in sizes.items():
        if not path.is_file():
            raise _damaged(folder, f"{path.name} is missing")
        if path.stat().st_size != size:
            raise _changed(path)
    logs = (each for each in sorted(folder.glob("*.log")) if is_part_of_a_pack(each))
    return [*sizes, *(each for each in logs if int(each.stem) >= first_log)]


def _changed(path: Path) -> Refusal:
    return _damaged(path.parent, f"{path.name} is cut short or changed")


def _checksum(data: bytes) -> int:
    """The CRC-32C, rotated and offset as LevelDB stores it."""
    import google_crc32c

    crc: int = google_crc32c.value(data)
    return ((crc >> 15 | crc << 17) + 0xA282EAD8) & 0xFFFFFFFF


def _check_log(path: Path) -> None:
    """Refuse a log or a manifest in which any record does not match its checksum."""
    with path.open("rb") as file:
        while block := file.read(_LOG_BLOCK):
            at, padding = 0, len(block.rstrip(b"\0"))
            while at < padding:
                start = at + _LOG_HEADER.size
                if start > len(block):
                    raise _changed(path)
                stored, length, _ = _LOG_HEADER.unpack_from(block, at)
                at = start + length
                # The type, which ends the header, is summed too.
                if at > len(block) or stored != _checksum(block[start - 1 : at]):
                    raise _changed(path)


def _check_table(path: Path) -> None:
    """Refuse a table in which any block does not match its checksum."""
    from chromium_reader import leveldb

    content = path.read_bytes()
    with closing(leveldb.LdbFile(path)) as table:
        # The reader checks no sums, and has no public name for where the blocks are.
        for block in (table._index_handle, *(handle for _, handle in table._index)):
            end = block.offset + block.length + 1  # With the byte that says how it is compressed.
            if content[end : end + 4] != struct.pack("<I", _checksum(content[block.offset : end])):
                raise _changed(path)


def _latest_records(folder: Path, progress: Progress) -> Pack:
    from chromium_reader import leveldb

    sizes = {path: path.stat().st_size for path in _files_in_use(folder)}
    too_large = Refusal(f"The pack {tidy(folder.name)} is over the limit of {MAX_FILE_MB} MB.")
    total, done, room = sum(sizes.values()), 0, MAX_FILE_MB * 1024 * 1024
    if total > room:
        raise too_large
    latest: dict[bytes, leveldb.Record] = {}
    for path, size in sizes.items():
        is_a_log = path.suffix == ".log"
        (_check_log if is_a_log else _check_table)(path)
        with closing((leveldb.LogFile if is_a_log else leveldb.LdbFile)(path)) as file:
            for record in file:
                progress((done + record.offset) / total)
                if (room := room - len(record.value)) < 0:
                    raise too_large
                if record.seq >= latest.get(record.user_key, record).seq:
                    latest[record.user_key] = record
        done += size
    live = (each for each in latest.values() if each.state != leveldb.KeyState.DELETED)
    return {each.user_key.decode(errors="replace"): each.value for each in live}
