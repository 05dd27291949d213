"""Invented files of each kind, for the importers' tests and the fuzzer."""

import io
import json
import struct
import zipfile

import google_crc32c
import openpyxl

KEYS = ["ws", "bs", "s", "t", "i", "ag", "dex", "int", "wp", "fel"]
ROWS = [
    ["Name", "Side", "WS", "T", "Wounds", "AP", "Weapon", "Dodge"],
    ["Åsa, the Red", "pc", 44, 41, 14, 2, "Sword +7", 34],
]
TABLE = (
    "Roll,Name,Wounds,Conditions,Text\n01-40,Graze,1,,Ow\n"
    '41-80,Gash,2,"Bleeding 2, Stunned",\n81-00,End,death,,\n'
)


def as_csv(rows, separator=","):
    return "".join(separator.join(f'"{cell}"' for cell in row) + "\n" for row in rows)


def as_xlsx(rows):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(out)
    return out.getvalue()


def item(kind, name, effects=(), **system):
    return {"_id": name, "type": kind, "name": name, "system": system, "effects": list(effects)}


def adds(key, amount, **more):
    return {
        "changes": [
            {"key": f"system.characteristics.{key}.initial", "mode": 2, "value": str(amount)}
        ],
        **more,
    }


def actor(*items, effects=(), name="Eel Wife", **system):
    scores = {key: {"initial": "30", "advances": 2, "modifier": None, "value": 99} for key in KEYS}
    system |= {
        "characteristics": scores,
        "status": {"wounds": {"max": 13}},
        "details": {"move": {"value": "4"}},
    }
    return {
        "_id": name,
        "name": name,
        "system": system,
        "items": list(items),
        "effects": list(effects),
    }


HAMMERGEN = {
    "name": "Tilde",
    "movement": 4,
    "wounds": 12,
    "size": "Small",
    "fate": 2,
    "attributes": {key.upper(): 35 for key in KEYS},
    "basicSkills": [{"name": "Dodge", "skill": 45}],
    "talents": [{"name": "Robust", "rank": 2}],
    "equippedWeapon": [
        {
            "name": "Sling",
            "group": "Sling",
            "rng": "60",
            "dmg": "+6",
            "qualitiesFlaws": [{"name": "Accurate"}],
        }
    ],
    "equippedArmor": [{"ap": 1, "locations": ["Body", "Arms"]}, {"ap": 2, "locations": ["Body"]}],
}


def zip_of(size):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("big", bytes(size))
    return out.getvalue()


SEEDS = [
    as_csv(ROWS).encode(),
    as_xlsx(ROWS),
    TABLE.encode(),
    json.dumps(HAMMERGEN).encode(),
    json.dumps(actor(item("trait", "Weapon", [adds("s", 5)], specification={"value": 4}))).encode(),
    b"Eel\nM WS BS S T I Ag Dex Int WP Fel W\n4 1 2 3 4 5 6 7 8 9 10 11\n"
    b"Traits: Armour (Fur 1), Weapon (Axe +7)\nSkills: Row 4",
    b"Eel\nWS BS S T Ag Int Per WP Fel\n1 2 3 4 5 6 7 8 9\nWounds: 4\n"
    b"Weapons: Gun (9m; S/3/-; 1d10+3 I)",
]


def sized(data):
    return varint(len(data)) + data


def varint(number):
    return bytes([number & 127 | 128]) + varint(number >> 7) if number > 127 else bytes([number])


def checksum(data):
    crc = google_crc32c.value(data)
    return struct.pack("<I", ((crc >> 15 | crc << 17) + 0xA282EAD8) & 0xFFFFFFFF)


def log_record(data):
    return checksum(b"\1" + data) + struct.pack("<HB", len(data), 1) + data


def as_a_log(*records):
    """A LevelDB log of (key, value) pairs, where None deletes. Each must fit the first block."""
    log = b""
    for number, (key, value) in enumerate(records, 1):
        said = value if isinstance(value, bytes) else json.dumps(value).encode()
        batch = struct.pack("<QIB", number, 1, value is not None) + sized(key.encode())
        log += log_record(batch + (b"" if value is None else sized(said)))
    return log


def as_a_table(key, value):
    """A LevelDB table of one record, uncompressed."""

    def block(key, value):
        entry = b"\0" + varint(len(key)) + varint(len(value)) + key + value
        whole = entry + struct.pack("<IIB", 0, 1, 0)
        return whole + checksum(whole)

    data = block(key.encode() + struct.pack("<Q", 257), json.dumps(value).encode())
    index = block(b"~", varint(0) + varint(len(data) - 5))
    footer = b"\0\0" + varint(len(data)) + varint(len(index) - 5)
    return data + index + footer.ljust(40, b"\0") + struct.pack("<Q", 0xDB4775248B80FB57)


def as_a_manifest(tables):
    """A LevelDB manifest that lists tables, given as their sizes by their numbers."""
    edits = (bytes([7, 0, number]) + varint(size) + b"\1A\1B" for number, size in tables.items())
    return b"".join(map(log_record, edits))
