"""Foundry's compendium packs: a LevelDB folder, or the YAML files of an unpacked one."""

import json
import re
import struct
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path

from wfrp_tracker.importers.json_documents import Document, list_at
from wfrp_tracker.importers.limits import excerpt
from wfrp_tracker.importers.progress import Progress
from wfrp_tracker.model.refusal import MAX_FILE_MB, Refusal
from wfrp_tracker.model.text import in_quotes

Pack = Mapping[str, bytes]
"""Each record's JSON, by a key such as `!actors!ID` or `!actors.items!ID.ID`."""

_TOP_LEVEL_KEY = re.compile(r"!(actors|items|tables|adventures)!(.+)")
# The fields in which a record lists other records by their ids.
_CHILDREN = ("items", "effects", "results")
_DEEPEST, _MOST_ALIASES = 100, 20


def documents_in_pack(pack: Pack, warnings: list[str]) -> list[Document]:
    """A pack's documents, each with its children in place of their ids.

    A child that is missing stays an id.
    """

    def with_children(collection: str, path: str) -> Document | None:
        key = f"!{collection}!{path}"
        try:
            document = json.loads(pack.get(key, "null"))
        except (ValueError, RecursionError):
            warnings.append(f"The record {excerpt(key)} is damaged, and is left out.")
            return None
        if not isinstance(document, dict):
            return None
        for field in _CHILDREN if collection.count(".") < 2 else ():
            ids = list_at(document, field)
            if ids and all(isinstance(child_id, str) for child_id in ids):
                document[field] = [
                    with_children(f"{collection}.{field}", f"{path}.{child_id}") or child_id
                    for child_id in dict.fromkeys(ids)
                ]
        return document

    top_level_keys = filter(None, map(_TOP_LEVEL_KEY.fullmatch, pack))
    return [document for top in top_level_keys if (document := with_children(top[1], top[2]))]


def is_yaml(text: str) -> bool:
    """Whether the text is a Foundry document in YAML, as in an unpacked pack."""
    marks = (r"^_(?:id|key): ", r"^(?:system|data|results):$")
    return all(re.search(mark, text, re.MULTILINE) for mark in marks)


def documents_in_yaml(text: str) -> list[Document]:
    import yaml  # Only this format needs it.

    try:
        # Deep nesting would overflow the loader's stack, and aliases multiply a small file.
        depth = aliases = 0
        for event in yaml.parse(text, yaml.CSafeLoader):
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            aliases += isinstance(event, yaml.AliasEvent)
            if depth > _DEEPEST or aliases > _MOST_ALIASES:
                raise Refusal("its YAML is nested too deeply, or has too many aliases")
        return [
            document
            for document in yaml.load_all(text, yaml.CSafeLoader)
            if isinstance(document, dict)
        ]
    except (Refusal, MemoryError):
        raise
    except Exception as error:
        # A value that does not fit its tag, as in `!!bool x`, raises whatever it happens to.
        raise Refusal(f"its YAML is broken ({excerpt(str(error), 120)})") from None


_PACK_FILE_NAME = re.compile(r"\d{6,}\.(?:ldb|log)|MANIFEST-\d+|CURRENT")
_LOG_BLOCK = 32768
_LOG_HEADER = struct.Struct("<IHB")  # A record's checksum, length and type.


def is_part_of_a_pack(path: Path) -> bool:
    return bool(_PACK_FILE_NAME.fullmatch(path.name))


def read_pack(folder: Path, progress: Progress) -> Pack:
    """Read the records in a pack's LevelDB folder, or refuse a pack that is damaged."""
    try:
        return _latest_records(folder, progress)
    except Refusal:
        raise
    except Exception as error:
        # The reader lets through whatever a cut-off or overwritten file makes it raise.
        raise _damaged(folder, excerpt(str(error).replace(str(folder), ""), 120)) from None


def _damaged(folder: Path, cause: str) -> Refusal:
    return Refusal(f"The pack {excerpt(folder.name)} is damaged: {cause}.")


def _files_in_use(folder: Path) -> list[Path]:
    """The tables and logs that the current manifest lists.

    Any other file would bring deleted records back.
    """
    from chromium_reader import leveldb  # Only this format needs it.

    if not (folder / "CURRENT").is_file():
        raise _damaged(folder, "CURRENT is missing")
    name = excerpt((folder / "CURRENT").read_text(encoding="ascii"))
    if not (re.fullmatch(r"MANIFEST-\d+", name) and (folder / name).is_file()):
        raise _damaged(folder, f"CURRENT names {in_quotes(name)}, which is missing")
    _check_log(folder / name)
    tables, first_log = dict[int, int](), 0
    with closing(leveldb.ManifestFile(folder / name)) as edits:
        for edit in edits:
            for _, number in edit.deleted_files:
                tables.pop(number, None)
            tables |= {table.file_no: table.file_size for table in edit.new_files}
            first_log = edit.log_number or first_log
    sizes = {folder / f"{number:06}.ldb": size for number, size in tables.items()}
    for path, size in sizes.items():
        if not path.is_file():
            raise _damaged(folder, f"{path.name} is missing")
        if path.stat().st_size != size:
            raise _file_damaged(path)
    logs = (log for log in sorted(folder.glob("*.log")) if is_part_of_a_pack(log))
    return [*sizes, *(log for log in logs if int(log.stem) >= first_log)]


def _file_damaged(path: Path) -> Refusal:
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
            position, end_of_records = 0, len(block.rstrip(b"\0"))
            while position < end_of_records:
                start = position + _LOG_HEADER.size
                if start > len(block):
                    raise _file_damaged(path)
                stored, length, _ = _LOG_HEADER.unpack_from(block, position)
                position = start + length
                # The type, which ends the header, is summed too.
                if position > len(block) or stored != _checksum(block[start - 1 : position]):
                    raise _file_damaged(path)


def _check_table(path: Path) -> None:
    """Refuse a table in which any block does not match its checksum."""
    from chromium_reader import leveldb

    content = path.read_bytes()
    with closing(leveldb.LdbFile(path)) as table:
        # The reader checks no sums, and has no public name for where the blocks are.
        for block in (table._index_handle, *(handle for _, handle in table._index)):
            end = block.offset + block.length + 1  # With the byte that says how it is compressed.
            if content[end : end + 4] != struct.pack("<I", _checksum(content[block.offset : end])):
                raise _file_damaged(path)


def _latest_records(folder: Path, progress: Progress) -> Pack:
    """The latest version of each record, unless that is its deletion."""
    from chromium_reader import leveldb

    sizes = {path: path.stat().st_size for path in _files_in_use(folder)}
    too_large = Refusal(f"The pack {excerpt(folder.name)} is over the limit of {MAX_FILE_MB} MB.")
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
    live = (record for record in latest.values() if record.state != leveldb.KeyState.DELETED)
    return {record.user_key.decode(errors="replace"): record.value for record in live}
