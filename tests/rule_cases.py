"""Every named rule on a 4x4, and its solutions by the checker."""

from functools import cache
from itertools import permutations, product

from sudoku_cp import rules as r
from sudoku_cp.checker import violation
from sudoku_cp.core.board import Board

LATIN, BOXED = Board(4), Board.of(4)
JIGSAW = Board.from_regions("aaabcabbccdbcddd")
EDGE = "r2c2 r2c3"
CASES = [
    (LATIN, r.Diagonal()),
    (LATIN, r.Diagonal(rising=True)),
    (LATIN, r.ExtraRegion("r1c1 r2c2 r3c4")),
    (LATIN, r.ExtraRegion("r1c1 r2c2 r3c4 r4c4")),
    (BOXED, r.Windoku()),
    (BOXED, r.DisjointGroups()),
    (BOXED, r.AntiKnight()),
    (LATIN, r.AntiKnight()),
    (LATIN, r.Odd("r1c1 r2c2")),
    (LATIN, r.Even("r1c1")),
    (LATIN, r.Minimum("r1c1 r1c2")),
    (LATIN, r.Maximum("r2c2")),
    (LATIN, r.Killer("r1c1 r1c2 r2c2", 7)),
    (LATIN, r.Killer("r1c1 r2c2")),
    (BOXED, r.Killer("r1c1 r1c2 r1c3", 8)),
    (LATIN, r.LittleKiller("r1c2", "down-right", 7)),
    (LATIN, r.LittleKiller("r4c1", "up-right", 6)),
    (LATIN, r.LittleKiller("r3c4", "up-left", 9)),
    (LATIN, r.LittleKiller("r1c2", "down-left", 4)),
    (LATIN, r.Arrow("r1c1", "r1c2 r2c3")),
    (LATIN, r.Arrow("r1c1 r1c2", "r2c3 r2c4 r3c2 r3c1 r4c2")),
    (LATIN, r.DoubleArrow("r1c1 r2c1 r2c2 r3c3")),
    (BOXED, r.RegionSumLine("r1c1 r2c1 r3c2 r4c2 r4c3")),
    (BOXED, r.RegionSumLine("r1c1 r1c2 r1c3 r1c4 r2c2 r2c1")),
    (JIGSAW, r.RegionSumLine("r1c1 r1c2 r2c3 r2c4")),
    (LATIN, r.ZipperLine("r1c1 r2c2 r2c3 r3c3 r4c4")),
    (LATIN, r.ZipperLine("r1c1 r2c2 r2c3 r3c3")),
    (LATIN, r.Thermometer("r1c1 r2c2 r3c2")),
    (LATIN, r.SlowThermometer("r1c1 r2c2 r3c3 r3c4")),
    (LATIN, r.Palindrome("r1c1 r2c1 r3c2 r4c2 r4c3")),
    (LATIN, r.Renban("r1c1 r2c2 r2c3")),
    (LATIN, r.Nabner("r1c1 r2c2")),
    (LATIN, r.Whisper("r1c1 r1c2 r2c2 r2c1 r1c1")),
    (LATIN, r.Whisper("r1c1 r2c2 r3c3", gap=3)),
    (LATIN, r.BetweenLine("r1c1 r2c2 r3c3 r3c4")),
    (LATIN, r.EntropicLine("r1c1 r2c2 r2c3 r3c3 r4c4")),
    (LATIN, r.ModularLine("r1c1 r2c2 r2c1 r1c1")),
    (LATIN, r.ModularLine("r1c1 r2c2")),
    (LATIN, r.WhiteDot(EDGE)),
    (LATIN, r.WhiteDot(EDGE, 2)),
    (LATIN, r.BlackDot(EDGE)),
    (LATIN, r.BlackDot(EDGE, 3)),
    (LATIN, r.XV(EDGE, 5)),
    (
        LATIN,
        r.NonConsecutive(
            exempt=[f"r{n}c2 r{n}c3" for n in range(1, 5)] + [f"r2c{n} r3c{n}" for n in range(1, 5)]
        ),
    ),
    (LATIN, r.NegativeRatio(3)),
    (LATIN, r.NegativeXV(exempt=[EDGE])),
    (LATIN, r.Clone("r1c1 r1c2", "r3c3 r3c4")),
    (LATIN, r.Quadruple("r1c1 r1c2 r2c1 r2c2", (1, 1, 3))),
    (LATIN, r.RowIndexer("r1c1 r2c1 r3c4")),
    (LATIN, r.ColumnIndexer("r1c1 r2c1 r3c4")),
    (BOXED, r.BoxIndexer("r1c2 r4c4")),
    (JIGSAW, r.BoxIndexer("r2c2")),
    (LATIN, r.Sandwich("left", 2, 0)),
    (LATIN, r.Sandwich("bottom", 1, 3)),
    (LATIN, r.XSum("right", 2, 6)),
    (LATIN, r.XSum("top", 3, 1)),
    (LATIN, r.Skyscraper("top", 2, 2)),
    (LATIN, r.Skyscraper("right", 4, 3)),
    (LATIN, r.HiddenSkyscraper("left", 2, 2)),
    (LATIN, r.NumberedRoom("bottom", 3, 4)),
    (LATIN, r.GreaterThan("r2c2 r1c2")),
    (LATIN, r.LockoutLine("r1c1 r2c2 r3c3")),
    (LATIN, r.ParityLine("r1c1 r1c2 r2c3")),
    (LATIN, r.SumLine("r1c1 r2c2 r2c3 r3c4", 5)),
    (LATIN, r.SumLine("r1c1 r1c2 r2c2 r2c1 r1c1", 5)),
    (LATIN, r.CountingCircles("r1c1 r2c2 r2c3")),
    (LATIN, r.RepeatingCage("r1c1 r1c2 r2c2", 5)),
    (LATIN, r.Palindrome("r1c1 r1c2 r2c2 r2c1 r1c1")),
    (JIGSAW, r.DisjointGroups()),
]


@cache
def latin_squares():
    squares = [()]
    for _ in range(4):
        squares = [
            square + row
            for square, row in product(squares, permutations(range(1, 5)))
            if all(digit not in square[at::4] for at, digit in enumerate(row))
        ]
    return squares


@cache
def filtered(puzzle):
    return sorted(grid for grid in latin_squares() if violation(puzzle, grid) is None)
