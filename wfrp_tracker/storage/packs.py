"""The records in a Foundry pack's LevelDB folder, which is only ever read."""

import re
from contextlib import closing
from pathlib import Path

from wfrp_tracker.importers.found import Progress, tidy
from wfrp_tracker.importers.foundry.packs import Pack
from wfrp_tracker.model.refusal import MAX_FILE_MB, Refusal

_OF_A_PACK = re.compile(r"\d{6,}\.(?:ldb|log)|MANIFEST-\d+|CURRENT")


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


def _latest_records(folder: Path, progress: Progress) -> Pack:
    from chromium_reader import leveldb  # Only this format needs it.

    files = {int(each.stem): each for each in sorted(folder.iterdir()) if _holds_records(each)}
    sizes = {number: path.stat().st_size for number, path in files.items()}
    manifest = max(folder.glob("MANIFEST-*"), default=None)
    if manifest:
        # Files that it no longer lists would bring deleted actors back.
        tables, first_log = dict[int, int](), 0
        with closing(leveldb.ManifestFile(manifest)) as edits:
            for edit in edits:
                for _, number in edit.deleted_files:
                    tables.pop(number, None)
                tables |= {each.file_no: each.file_size for each in edit.new_files}
                first_log = edit.log_number or first_log
        for number, size in tables.items():
            if sizes.get(number) != size:
                state = "cut short or changed" if number in sizes else "missing"
                raise _damaged(folder, f"{number:06}.ldb is {state}")
        files = {
            number: path
            for number, path in files.items()
            if number in tables or (path.suffix == ".log" and number >= first_log)
        }
    too_large = Refusal(f"The pack {tidy(folder.name)} is over the limit of {MAX_FILE_MB} MB.")
    total, done, room = sum(sizes[each] for each in files), 0, MAX_FILE_MB * 1024 * 1024
    if total > room:
        raise too_large
    latest: dict[bytes, leveldb.Record] = {}
    for number, path in files.items():
        with closing((leveldb.LogFile if path.suffix == ".log" else leveldb.LdbFile)(path)) as file:
            for record in file:
                progress((done + record.offset) / total)
                if (room := room - len(record.value)) < 0:
                    raise too_large
                if record.seq >= latest.get(record.user_key, record).seq:
                    latest[record.user_key] = record
        done += sizes[number]
    live = (each for each in latest.values() if each.state != leveldb.KeyState.DELETED)
    return {each.user_key.decode(errors="replace"): each.value for each in live}


def _holds_records(path: Path) -> bool:
    return is_part_of_a_pack(path) and path.suffix in (".ldb", ".log")
