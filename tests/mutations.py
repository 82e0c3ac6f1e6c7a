"""Seeded ways to damage a file beneath its packing, such as a zip or a link's compression."""

import gzip
import json
import re
from contextlib import suppress
from copy import deepcopy
from hashlib import sha256
from io import BytesIO
from zipfile import ZipFile

from specimens import A

from sudoku_cp.formats.lzstring import compress

PIECES = [
    *"\n\r\t ,;:|\"'[]{}()<>#.-+_~=&%\\/*019xAzé²٣ß\0\x1c\u2028\ud800",
    *("", "\n\n", "null", "NaN", "1e400", "-1", "9" * 30, "R0C0", "r99c99", "%2C", "&#10;"),
]
VALUES = [
    *(None, True, False, 0, -1, 1, 2, 10, 50, 255, 256, 999_999, 10**30, 10**400, 0.5, 1e308),
    *(float("nan"), float("inf"), "", " ", "x", "0", "²", "٣", "\ud800", "\0", "9" * 5000),
    *("r1c1", "R0C0", "r99c99", "shade:r1c1", "49x49", "0x0", "samurai", "0-99", "#fff", "1 2", A),
    *([], {}, [[]], [{}], [None], [0, 0], [[0, 0], [999, -999]], ["r1c1", "r1c1"], {"a": 1}),
]
KEYS = """version size shape digits grids lines layers regions rules rule puzzle solution title
    cells type value values metadata extras drawings readings corrections stored_solution status
    pencil_marks rule_text author foglight negative cages not_enforced""".split()  # noqa: SIM905


def damaged_text(rng, text):
    for _ in range(rng.choice([1, 1, 2, 4])):
        unit = rng.choice([r"(?s).", r"\w+", r"\d+", r".*\n?", r"[^.~,;:]+[.~,;:]?", r"<[^>]*>"])
        parts = list(re.finditer(unit, text[:20_000]))
        if not parts:
            continue
        part, piece = rng.choice(parts), rng.choice(PIECES)
        # Enough to show work that grows with the square of a line or of a file.
        lines = (part[0] + piece).count("\n")
        most = min(10**6 // (len(part[0]) + 9), 5000 // lines if lines else 10**6)
        many = min(rng.choice([2, 3, 9, 50, 81, 3000] * 8 + [most]), most)
        new = rng.choice(
            [piece, piece, part[0] + piece, "", rng.choice(parts)[0], part[0] * many, piece * many]
        )
        is_cut = rng.random() < 0.04
        text = text[: part.start()] + ("" if is_cut else new + text[part.end() :])
    return text


def _holders(value):
    if isinstance(value, list | dict):
        yield value
        for part in value.values() if isinstance(value, dict) else value:
            yield from _holders(part)


def damaged_value(rng, value):
    """Well-formed JSON with wrong parts."""
    root = [deepcopy(value)]
    for _ in range(rng.choice([1, 1, 2, 3])):
        holders = [each for each in _holders(root[0]) if each] or [root]
        holder = rng.choice(rng.choice([holders, holders, holders[:3]]))
        key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        old, other = holder[key], deepcopy(rng.choice([*VALUES, *rng.choices(holders, k=9)]))
        match rng.randrange(8):
            case 0 if holder is not root:
                del holder[key]
            case 1 if isinstance(holder, dict):
                holder[rng.choice(KEYS)] = other
            case 2 if isinstance(old, list) and len(str(old)) < 2000:
                holder[key] = old * rng.choice([2, 9, 300])
            case 3 | 4 | 5 if isinstance(old, str):
                holder[key] = damaged_text(rng, old)
            case 3 | 4 if isinstance(old, int | float) and abs(old) < 1e9:
                holder[key] = old + rng.choice([-1, 1, 0.5, 7, -40])
            case _:
                holder[key] = other
    return root[0]


def damaged_bytes(rng, data):
    data = bytearray(data)
    for _ in range(rng.choice([1, 1, 2, 8])):
        # Headers and footers say how to read the rest.
        at = rng.choice([rng.randrange(len(data)), rng.randrange(128), -rng.randrange(1, 600)])
        data[at % len(data)] = rng.choice([0, 1, 127, 255, rng.randrange(256)])
    return bytes(data[: rng.randrange(len(data))] if rng.random() < 0.05 else data)


def _encoded(text):
    return text.encode(errors="surrogatepass")


def text_file(rng, text):
    data = _encoded(damaged_text(rng, text))
    return damaged_bytes(rng, gzip.compress(data, mtime=0)) if rng.random() < 0.02 else data


def json_file(rng, value):
    is_syntax = rng.random() < 0.25
    value = value if is_syntax else damaged_value(rng, value)
    text = json.dumps(value, indent=rng.choice([None, 1]))
    return text_file(rng, text) if is_syntax else text.encode()


def link(rng, sample):
    start, content = sample
    if isinstance(content, str):
        return (start + compress(damaged_text(rng, content))).encode()
    if rng.random() < 0.1:
        return text_file(rng, start + compress(json.dumps(content)))
    return (start + compress(json.dumps(damaged_value(rng, content)))).encode()


def workbook(rng, data):
    if rng.random() < 0.1:
        return damaged_bytes(rng, data)
    with ZipFile(BytesIO(data)) as old, ZipFile(file := BytesIO(), "w") as new:
        names = old.namelist()
        chosen = rng.choice(names + [name for name in names if "sheet" in name] * 6)
        for name in names:
            part = old.read(name)
            new.writestr(name, text_file(rng, part.decode()) if name == chosen else part)
    return file.getvalue()


def parquet(rng, records):
    import pyarrow as pa
    import pyarrow.parquet as pq

    is_structure = rng.random() < 0.5
    table, file = pa.Table.from_pylist(records), BytesIO()
    with suppress(pa.ArrowException, AttributeError, OverflowError, TypeError, ValueError):
        changed = pa.Table.from_pylist(damaged_value(rng, records)) if is_structure else table
        if rng.random() < 0.2:
            kind = rng.choice([pa.timestamp("s"), pa.date32(), pa.time32("s"), pa.duration("s")])
            raw = pa.array([rng.choice([0, -(2**31), 2**31 - 1])] * len(changed), pa.int32())
            odd = (raw if kind.bit_width == 32 else raw.cast(pa.int64())).cast(kind)
            changed = changed.append_column(rng.choice(["made", "puzzle", "solution"]), odd)
        pq.write_table(changed, BytesIO())
        table = changed
    pq.write_table(table, file, compression="none")
    return file.getvalue() if is_structure else damaged_bytes(rng, file.getvalue())


def npy(rng, array):
    import numpy as np

    file, way = BytesIO(), rng.randrange(3)
    if way == 0 and array.dtype.kind != "U":
        array = array.astype(rng.choice(["i1", ">i8", "u8", "f2", ">f8", "c8", "?", "S1", "M8[s]"]))
        with suppress(ValueError, OverflowError), np.errstate(all="ignore"):
            array.flat[rng.randrange(array.size)] = rng.choice([-1, 10, 1.5, np.nan, np.inf])
    np.save(file, np.asfortranarray(array) if rng.random() < 0.2 else array)
    data = file.getvalue()
    if way == 1:
        header = _encoded(damaged_text(rng, data[10:128].decode().rstrip()))[:60_000] + b"\n"
        return data[:8] + len(header).to_bytes(2, "little") + header + data[128:]
    return damaged_bytes(rng, data) if way == 2 else data


def certificate(rng, folder):
    """With fresh digests, or nothing but those would be read."""
    files = {path.name: path.read_bytes() for path in sorted(folder.iterdir())}
    manifest = json.loads(files["certificate.json"])
    name = rng.choice([*files, "puzzle.json", "unique.drat"])
    text = files[name].decode()
    is_json = name.endswith(".json")
    files[name] = json_file(rng, json.loads(text)) if is_json else text_file(rng, text)
    if name != "certificate.json":
        manifest["sha256"][name] = sha256(files[name]).hexdigest()
        files["certificate.json"] = json.dumps(manifest).encode()
    return files
