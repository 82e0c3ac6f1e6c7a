"""For each reader: its samples, how to damage them, and how to open what comes of that."""

import json
from collections.abc import Callable
from functools import cache
from io import BytesIO
from typing import NamedTuple

import mutations
import setters
from specimens import A_SOLVED, B_SOLVED, ONE, TWO, A, B, dug, filled, grid_of
from support import ROOT, invoke

import sudoku_cp as scp
from sudoku_cp.formats.entry import ReadOptions
from sudoku_cp.formats.game import open_game, write_game
from sudoku_cp.formats.lzstring import decompress
from sudoku_cp.generator.hunting.checkpoint import resume

FROZEN = ROOT / "tests/samples"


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
    "lines": Reader(_lines, mutations.text_file),
    "grids": Reader(_grids, mutations.text_file),
    "csv": Reader(_tables, mutations.text_file),
    "json": Reader(_json_values, mutations.json_file),
    "documents": Reader(_documents, mutations.json_file),
    "xml": Reader(_xml, mutations.text_file),
    "xlsx": Reader(_workbooks, mutations.workbook),
    "parquet": Reader(_records, mutations.parquet),
    "npy": Reader(_arrays, mutations.npy),
    "iss": Reader(_iss, mutations.text_file),
    "fpuzzles": Reader(_fpuzzles, mutations.link),
    "sudokupad": Reader(_sudokupad, mutations.link),
    "games": Reader(_games, mutations.json_file, _resume_game),
    "checkpoints": Reader(_checkpoints, mutations.json_file, _resume_hunt),
    "certificates": Reader(_certificates, mutations.certificate, _verify),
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
