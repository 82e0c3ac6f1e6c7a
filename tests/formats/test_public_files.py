"""Files as other programs and people wrote them."""

import csv

import pytest
from support import public

import sudoku_cp as scp


def test_every_listed_file_gives_its_puzzles():
    with public("formats/expected.tsv").open() as listing:
        rows = list(csv.DictReader(listing, delimiter="\t"))
    assert rows
    for row in rows:
        puzzles = list(scp.read(public("formats") / row["file"]))
        first = "(candidates)" if puzzles[0].candidates else puzzles[0].to_line()
        assert (len(puzzles), first) == (int(row["puzzles"]), row["first_puzzle"]), row["file"]
        assert scp.solve(puzzles[0]).solution.to_line() == row["its_solution"]


@pytest.mark.slow
def test_large_boards_have_the_right_houses():
    paths = sorted(public("large").rglob("*.txt"))
    assert paths
    for path in paths:
        for puzzle in scp.read(path):
            for house in puzzle.board.houses:
                digits = [puzzle.givens[cell] for cell in house.cells if puzzle.givens[cell]]
                assert len(set(digits)) == len(digits), (path, house.name)
        for ending in (".solution.txt", "_solved.txt"):
            if (solved := path.with_name(path.stem + ending)).exists():
                [solution] = scp.read(solved)
                assert all(a in (0, b) for a, b in zip(puzzle.givens, solution.givens, strict=True))


def test_a_reported_file_is_read_right_or_refused():
    with public("reported/expected.tsv").open() as listing:
        rows = list(csv.DictReader(listing, delimiter="\t"))
    assert rows
    for row in rows:
        try:
            [puzzle] = scp.read(public("reported") / row["file"])
        except scp.InputError:
            assert row["demand"] == "or-refused", row["file"]
            continue
        result = scp.solve(puzzle)
        if result.status != "unknown" or row["demand"] == "read":
            digits = (" " if puzzle.size > 9 else "").join(map(str, result.solution.digits))
            assert (result.status, digits) == ("unique", row["solution"]), row["file"]


def test_project_euler_96():
    puzzles = scp.read(public("classic/p096_sudoku.txt"))
    assert sum(int(scp.solve(puzzle).solution.to_line()[:3]) for puzzle in puzzles) == 24702
