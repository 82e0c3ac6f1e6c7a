"""A sample for each reader, and seeded ways to damage it beneath its packing."""

import gzip
import json
import re
from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from functools import cache
from hashlib import sha256
from io import BytesIO
from typing import NamedTuple
from zipfile import ZipFile

import setters
from specimens import A_SOLVED, B_SOLVED, ONE, TWO, A, B, dug, filled, grid_of
from support import ROOT, invoke

import sudoku_cp as scp
from sudoku_cp.formats.entry import ReadOptions
from sudoku_cp.formats.game import open_game, write_game
from sudoku_cp.formats.lzstring import compress, decompress
from sudoku_cp.generator.hunting.checkpoint import resume

FROZEN = ROOT / "tests/samples"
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


def _text_file(rng, text):
    data = _encoded(damaged_text(rng, text))
    return damaged_bytes(rng, gzip.compress(data, mtime=0)) if rng.random() < 0.02 else data


def _json_file(rng, value):
    is_syntax = rng.random() < 0.25
    value = value if is_syntax else damaged_value(rng, value)
    text = json.dumps(value, indent=rng.choice([None, 1]))
    return _text_file(rng, text) if is_syntax else text.encode()


def _link(rng, sample):
    start, content = sample
    if isinstance(content, str):
        return (start + compress(damaged_text(rng, content))).encode()
    if rng.random() < 0.1:
        return _text_file(rng, start + compress(json.dumps(content)))
    return (start + compress(json.dumps(damaged_value(rng, content)))).encode()


def _workbook(rng, data):
    if rng.random() < 0.1:
        return damaged_bytes(rng, data)
    with ZipFile(BytesIO(data)) as old, ZipFile(file := BytesIO(), "w") as new:
        names = old.namelist()
        chosen = rng.choice(names + [name for name in names if "sheet" in name] * 6)
        for name in names:
            part = old.read(name)
            new.writestr(name, _text_file(rng, part.decode()) if name == chosen else part)
    return file.getvalue()


def _parquet(rng, records):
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


def _npy(rng, array):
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


def _certificate(rng, folder):
    """With fresh digests, or nothing but those would be read."""
    files = {path.name: path.read_bytes() for path in sorted(folder.iterdir())}
    manifest = json.loads(files["certificate.json"])
    name = rng.choice([*files, "puzzle.json", "unique.drat"])
    text = files[name].decode()
    is_json = name.endswith(".json")
    files[name] = _json_file(rng, json.loads(text)) if is_json else _text_file(rng, text)
    if name != "certificate.json":
        manifest["sha256"][name] = sha256(files[name]).hexdigest()
        files["certificate.json"] = json.dumps(manifest).encode()
    return files


def _frozen(name):
    return [json.loads(line) for line in (FROZEN / name).read_text().splitlines()]


def _example(name):
    return scp.parse((ROOT / "examples" / name).read_text())


def _lines():
    zeros = A.replace(".", "0")
    return [
        f"{A}\n{B}\n{A}\n",
        f"2\n# mine\n1 {A} {A_SOLVED} 7.2\n2 {B} {B_SOLVED} 1.5\n",
        *(
            f"{scp.convert(dug(size), form)}\n"
            for size in (4, 16)
            for form in ("line", "semicolon")
        ),
        ",".join(zeros),
        "1.3......" + "123456789" * 80,
        f":0101:5:{A}:412 513:::",
        "".join(">F<" for _ in range(27)),
        "3x3:d:k:" + "".join(f"{256 * 15 + at}:" * 3 for at in range(27)),
        "3x3k:zzzc,bb" + "db" * 8 + "b" + "_" * 72 + "," + "15b" * 27,
        "4j:1o,l" + "_" * 12,
        f"https://www.sudokuwiki.org/sudoku.htm?bd=S9B{'0' + '0'.join(zeros)}",
        f"https://www.sudokuwiki.org/jigsaw.aspx?shape=33&bd={zeros}&jigmap={A_SOLVED}",
        "https://www.sudokuwiki.org/killersudoku.htm?bd=" + "111222" * 13 + "111," + "150000" * 27,
        "https://sudokuexchange.com/play/?s=1Mx" + "o" * 11 + "U3",
        "https://sudokupad.app/scf1Mx" + "o" * 11 + "U3xtTitle*aAnn",
    ]


def _grids():
    return [
        f"Grid 01\n{grid_of(ONE, '0')}Grid 02\n{grid_of(TWO, '0')}",
        *(str(dug(size)) for size in (4, 6, 9, 12)),
        str(ONE).replace(".", " "),
        str(scp.Puzzle.empty("samurai").with_givens((ONE.givens * 5)[:369])),
        grid_of(ONE, "123", " "),
        grid_of(dug(16), symbols="0123456789ABCDEF"),
        str(filled(9).rows).replace("), ", "),\n"),
        f"[Puzzle]\n{grid_of(ONE)}[State]\n{grid_of(TWO)}",
        f"*{'-' * 11}*\n{scp.convert(ONE, 'ss')}\n\n*{'-' * 70}*\n{grid_of(ONE, '123', ' ')}",
    ]


def _tables():
    cells = ",".join(A.replace(".", "0"))
    return [
        "id,puzzle,solution,level\n" + f"1,{A},{A_SOLVED},easy\n2,{B},{B_SOLVED},hard\n" * 2,
        f'author;quiz;rules\n"a; b";"{A}";"Normal rules apply."\nc;{B};Knights differ.\n',
        ",".join(f"c{at}" for at in range(81)) + f"\n{cells}\n{cells}\n",
        f"{A}\t{A_SOLVED}\t1\n{B}\t{B_SOLVED}\t2\n",
        f",,,,,,,,\n{grid_of(ONE, '', ',')},,,,,,,,\n{grid_of(TWO, '', ',')}",
        ",,,,,,,,,,\n" + "".join(f",{row},\n" for row in grid_of(ONE, "", ",").splitlines()),
        scp.convert(_example("killer.json").with_givens(ONE.givens), "jsonl") + "\n",
    ]


def _records():
    pairs = [(ONE, A_SOLVED), (TWO, B_SOLVED)] * 2
    return [
        [{"id": 1, "puzzle": form(puzzle), "solution": solved} for puzzle, solved in pairs]
        for form in (scp.Puzzle.to_line, lambda p: list(p.givens), lambda p: [*map(list, p.rows)])
    ]


def _json_values():
    return [*_records(), {"new": {"grids": [{"value": ONE.rows}]}}, [[1, A, A_SOLVED]], [A, B]]


def _documents():
    setter = (FROZEN / "setters-v2.txt").read_text().splitlines()[1]
    first = json.loads((FROZEN / "document-v1.json").read_text())
    return [first, *_frozen("documents-v2.jsonl"), *[json.loads(setter)] * 2]


def _xml():
    cells = "".join(f"{digit or 5}|6|{int(not digit)}|" for digit in ONE.givens)
    values = "".join("_bcdefghij"[digit] for digit in ONE.givens)
    return [
        f'<?xml version="1.0"?>\n<opensudoku>\n<game data="{A}" solution="{A_SOLVED}"/>\n'
        f'<game data="version: 1&#10;{cells}"/>\n<p>{B}</p></opensudoku>',
        f'<ksudoku><graph type="sudoku"/><values>{values}</values></ksudoku>',
    ]


def _workbooks():
    from openpyxl import Workbook

    book, file = Workbook(), BytesIO()
    for rows in ONE.rows, [["id", "puzzle", "solution"], [1, A, A_SOLVED], [2.5, B, None]]:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append([value or None for value in row])
    book.save(file)
    return [file.getvalue()]


def _arrays():
    import numpy as np

    grids = [[ONE.rows, filled(9, 1).rows]] * 2, [A, B], [dug(4).givens] * 3, dug(16).rows
    return list(map(np.array, grids))


def _iss():
    return [
        ".Shape~4x4.~R4C4_1.Cage~5~R1C2~R2C3.Sum~-1_=_2_-1_-1~R1C1~R2C2~R3C3.LookAndSay~2203~R1C1"
        "~R2C3~R3C4.Quad~R1C2~2~2.LittleKiller~7~R1C3.XSum~R1~5~10.FullRank~R1~5~.Modular~2~R1C1"
        "~R1C2~R1C3.SameValues~2~R1C1~R2C3.EqualSum~R1C1~R2C3~-~R1C2~R2C4.Indexing~C~R1C2",
        ".Shape~4x4\n.Pair~Oj~_up~R1C1~R1C2~~R2C3~R2C4\n.Regex~%2E%281%7C2%29~R1C1~R1C2\n"
        ".NFA~RRT4B6r-q374~_two~R1C1~R1C2~-~R2C2~R2C3\n.Or.~R1C1_1.And.Thermo~R2C3~R2C4.End.End\n"
        ".Replicate~h.Thermo~R1C1~R1C2.End\n.Var~A~~2.~VA1_1_3.ConnectedValues~VA~1~2\n",
        ".Shape~4x4.NoBoxes.ChaosConstruction.ChaosCount~R2C2.ChaosArrow~R1C1~1~CC1~CC2~CC3",
        ".Shape~4x4~0-4.Doppelganger.~R1C1_0.Sandwich~0~R1.NumberedRoom~R1~0~.AntiTaxicab",
        "https://sigh.github.io/Interactive-Sudoku-Solver/?q=.Shape~4x4.NoBoxes"
        ".Jigsaw~4x4~0001011122232333.SumLine~3~R1C1~R1C2~R2C2~R2C1~LOOP.StrictKropki",
    ]


def _fpuzzles():
    link = (FROZEN / "setters-v2.txt").read_text().splitlines()[0]
    objects = [json.loads(decompress(link.partition("=")[2]))]
    objects += [json.loads(scp.convert(_example("mixed.json"), "fpuzzles"))]
    return [("https://www.f-puzzles.com/?load=", each) for each in objects]


def _sudokupad():
    drawn = setters.file(
        "Purple lines are renbans. Digits rise along thermometers. Digits on an arrow add up to "
        "its circle. Outside clues are sandwich sums. White dots differ by 1. Digits in cages sum.",
        size=4,
        givens="1",
        solution="1234341221434321",
        lines=[setters.line("r1c1 r1c3", setters.PURPLE), setters.line("r3c2 r3c3")],
        arrows=[setters.line("r4c1 r4c2 r3c2")],
        underlays=[setters.shape("r3c2", 0.8, setters.GREY), setters.shape("r4c1", 0.8)],
        overlays=[setters.shape("r1c1 r1c2", 0.3), setters.text("r0c1", "5")],
        cages=[setters.cage("r2c1 r2c2", "7"), setters.cage("r1c1", "foglight")],
    )
    compact = "{id:'a',ce:[[{v:1},,,],[,,,],[,,,],[,,,]],ca:[{ce:[[0,0],[0,1]],v:'3'}],t:'It\\'s'}"
    return [("https://sudokupad.app/scl", each) for each in (drawn, drawn, drawn, compact)]


def _games():
    return [json.loads((FROZEN / f"game-v{version}.json").read_text()) for version in (1, 2)]


def _checkpoints():
    [old], [new] = _frozen("hunt-v1.json"), _frozen("hunt-v2.json")
    members = {aim: each[:2] for aim, each in new["members"].items()}
    return [
        old | {"members": old["members"][:2], "rated": old["rated"][:2]},
        new | {"members": members, "rated": new["rated"][:2]},
    ]


def _certificates():
    return sorted(path.parent for path in FROZEN.glob("certificate-*/*/certificate.json"))


def _read(rng, path):
    """What is read must also be fit to show and to store."""
    if rng.random() < 0.15:
        invoke("convert", "--keep", str(path), "--format", rng.choice(["jsonl", "csv"]))
        return
    options = rng.choice([*[{}] * 8, {"size": 9}, {"symbols": "0-F"}, {"format": "grid"}])
    for puzzle in list(scp.read(path, on_error=id, **options))[:2]:
        assert str(puzzle)
        stored = scp.convert(puzzle, "jsonl")
        try:
            assert scp.parse(stored) == puzzle
        except scp.SudokuError as error:
            raise AssertionError(f"it does not read back: {error}") from error
        if rng.random() < 0.2:
            scp.convert(puzzle, rng.choice(["link", "sudokupad", "sudokuwiki", "svg", "csv", "ss"]))


def _resume_game(rng, path):
    game, _ = open_game(path.name, path.read_bytes(), ReadOptions())
    saved = json.dumps(write_game(game), ensure_ascii=False).encode()
    assert open_game(path.name, saved, ReadOptions())[0] == game


def _resume_hunt(rng, path):
    # `hunt` would go on to rate what was read, which takes far longer.
    resume(path, None, "")


def _verify(rng, path):
    scp.verify(path, timeout=1)


class Reader(NamedTuple):
    samples: Callable
    damage: Callable
    open: Callable = _read


READERS = {
    "lines": Reader(_lines, _text_file),
    "grids": Reader(_grids, _text_file),
    "csv": Reader(_tables, _text_file),
    "json": Reader(_json_values, _json_file),
    "documents": Reader(_documents, _json_file),
    "xml": Reader(_xml, _text_file),
    "xlsx": Reader(_workbooks, _workbook),
    "parquet": Reader(_records, _parquet),
    "npy": Reader(_arrays, _npy),
    "iss": Reader(_iss, _text_file),
    "fpuzzles": Reader(_fpuzzles, _link),
    "sudokupad": Reader(_sudokupad, _link),
    "games": Reader(_games, _json_file, _resume_game),
    "checkpoints": Reader(_checkpoints, _json_file, _resume_hunt),
    "certificates": Reader(_certificates, _certificate, _verify),
}


@cache
def _samples(name):
    return READERS[name].samples()


def write_damaged(name, rng, folder):
    """Returns the path of the file, or of the folder if it takes several."""
    content = READERS[name].damage(rng, rng.choice(_samples(name)))
    for old in folder.iterdir():
        old.unlink()
    for file, data in content.items() if isinstance(content, dict) else [("input", content)]:
        (folder / file).write_bytes(data)
    return folder if isinstance(content, dict) else folder / "input"


def open_damaged(name, rng, path):
    """Raises whatever is not an error that we mean a user to see."""
    try:
        READERS[name].open(rng, path)
    except scp.InternalError:
        raise
    except scp.SudokuError:
        pass
