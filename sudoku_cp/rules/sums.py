"""Cages, arrows and other rules that add digits up."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, groupby
from typing import Annotated

from ..core.board import Board, Cell
from ..core.rows import GAP
from ..model import AllDifferent, AnyOf, Only
from .base import (
    Caption,
    Parts,
    Rows,
    Rule,
    outside_regions,
    read_digits,
    region_around,
    repeated,
    unless_one_grid,
)
from .constraints import equal_sums, mask_for, plain_sum, read_by, weighted_sum
from .fields import Cells, MaybeNatural, Natural, OneCell, Path, Positive, one_of
from .lines import Line

__all__ = [
    "Arrow",
    "DoubleArrow",
    "Killer",
    "LittleKiller",
    "RegionSumLine",
    "RepeatingCage",
    "SumLine",
    "ZipperLine",
]

DIRECTIONS = {"down-right": (1, 1), "down-left": (1, -1), "up-right": (-1, 1), "up-left": (-1, -1)}


@dataclass(frozen=True)
class Killer(Rule):
    """A cage: no digit repeats, and the digits add up to `total` if there is one."""

    cells: Cells
    total: MaybeNatural = None

    words = Caption(
        "Killer cages", "Digits in a dashed cage differ, and add up to its small number."
    )

    def __str__(self) -> str:
        total = "" if self.total is None else f" (sum {self.total})"
        return f"the cage at {min(self.cells)}{total}"

    def misfit(self, board: Board) -> str | None:
        return _zero_total(self.total, board)

    def violation(self, rows: Rows, board: Board) -> str | None:
        digits = read_digits(rows, self.cells)
        if (digit := repeated(digits)) is not None:
            return f"{digit} repeats in {self}"
        if self.total not in (None, sum(digits)):
            return f"{self} adds up to {sum(digits)}"
        return None

    def translate(self, board: Board) -> Parts:
        cells = board.indices(self.cells)
        yield AllDifferent(cells)
        if self.total is not None:
            yield plain_sum(cells, board, self.total)


@dataclass(frozen=True)
class RepeatingCage(Rule):
    """The digits add up to `total`, and may repeat."""

    cells: Cells
    total: Natural

    words = Caption(
        "Repeating cages",
        "Digits in a cage with a solid line may repeat, and add up to its small number.",
    )

    def __str__(self) -> str:
        return f"the repeating cage at {min(self.cells)} (sum {self.total})"

    def violation(self, rows: Rows, board: Board) -> str | None:
        total = sum(read_digits(rows, self.cells))
        return None if total == self.total else f"{self} adds up to {total}"

    def translate(self, board: Board) -> Parts:
        yield plain_sum(board.indices(self.cells), board, self.total)


@dataclass(frozen=True)
class LittleKiller(Rule):
    """The diagonal that enters the board at `start` adds up to `total`. Digits may repeat."""

    start: OneCell
    direction: Annotated[str, one_of(*DIRECTIONS)]
    total: Natural

    words = Caption(
        "Little killers", "The diagonal that an arrow points along adds up to its number."
    )

    def __str__(self) -> str:
        return f"the little killer {self.direction} from {self.start} (sum {self.total})"

    @property
    def clue_cell(self) -> Cell:
        """Where the clue is written, just outside the board."""
        down, right = DIRECTIONS[self.direction]
        return Cell(self.start.row - down, self.start.column - right)

    def cells_on(self, board: Board) -> tuple[Cell, ...]:
        return _diagonal(self.start, self.direction, board)

    def misfit(self, board: Board) -> str | None:
        if self.clue_cell in board or self.start.layer:
            return "must start at the edge and point in"
        return unless_one_grid(board) or _zero_total(self.total, board)

    def violation(self, rows: Rows, board: Board) -> str | None:
        slope = 1 if self.direction in ("down-right", "up-left") else -1
        line = self.start.column - slope * self.start.row
        places = ((row, line + slope * number) for number, row in enumerate(rows, 1))
        total = sum(row[c - 1] for row, c in places if 0 < c <= len(row) and row[c - 1] != GAP)
        return None if total == self.total else f"{self} adds up to {total}"

    def translate(self, board: Board) -> Parts:
        yield plain_sum(board.indices(self.cells_on(board)), board, self.total)


@lru_cache(maxsize=256)
def _diagonal(start: Cell, direction: str, board: Board) -> tuple[Cell, ...]:
    down, right = DIRECTIONS[direction]
    further = (Cell(start.row + n * down, start.column + n * right) for n in range(1, board.height))
    return start, *(cell for cell in further if cell in board)


@dataclass(frozen=True)
class Arrow(Rule):
    """The digits in `cells` add up to the number in `circle`: one cell, or a pill of several.

    Only the first cell of a pill may hold a digit above 9.
    """

    circle: Cells
    cells: Cells

    words = Caption("Arrows", "Digits on an arrow add up to the number in its circle.")

    def __str__(self) -> str:
        return f"the arrow from {self.circle[0]} to {self.cells[-1]}"

    def misfit(self, board: Board) -> str | None:
        if shared := set(self.circle) & set(self.cells):
            return f"has {min(shared)} both in its circle and on its shaft"
        return "has a pill of more than 3 cells" if len(self.circle) > 3 else None

    def violation(self, rows: Rows, board: Board) -> str | None:
        pill = read_digits(rows, self.circle)
        if (highest := max(pill[1:], default=0)) > 9:
            return f"{self} has {highest} where its pill needs a single figure"
        number = int("".join(map(str, pill)))
        total = sum(read_digits(rows, self.cells))
        return None if total == number else f"{self} adds up to {total}, not {number}"

    def translate(self, board: Board) -> Parts:
        pill = board.indices(self.circle)
        yield from (Only(cell, mask_for(range(10), board)) for cell in pill[1:])
        places = enumerate(reversed(pill))
        shaft = [(cell, 1) for cell in board.indices(self.cells)]
        yield weighted_sum(shaft + [(cell, -(10**place)) for place, cell in places], board, 0)


class DoubleArrow(Line):
    """The digits between the two ends add up to the sum of the ends."""

    words = Caption(
        "Double arrows", "Digits on a line with two arrowheads add up to its circles' total."
    )
    noun = "double arrow"

    def fault(self, digits: list[int], board: Board) -> str | None:
        inner, ends = sum(digits[1:-1]), digits[0] + digits[-1]
        return None if inner == ends else f"adds up to {inner}, not {ends}"

    def constrain(self, cells: tuple[int, ...], board: Board) -> Parts:
        yield equal_sums(cells[1:-1], (cells[0], cells[-1]), board)


class RegionSumLine(Line):
    """The line has the same sum in each box that it passes through, each visit counted apart."""

    words = Caption("Region-sum lines", "The line has the same sum each time it visits a box.")
    noun = "region-sum line"

    def misfit(self, board: Board) -> str | None:
        return super().misfit(board) or outside_regions(self.cells, board)

    def fault(self, digits: list[int], board: Board) -> str | None:
        visits = groupby(zip(self.cells, digits), lambda each: region_around(each[0], board))
        return _unequal([sum(digit for _, digit in visit) for _, visit in visits])

    def constrain(self, cells: tuple[int, ...], board: Board) -> Parts:
        region = {cell: members for members in board.regions for cell in members}
        return _all_equal([tuple(visit) for _, visit in groupby(cells, region.get)], board)


class ZipperLine(Line):
    """Digits equally far from the middle have the same sum, which a middle cell holds."""

    words = Caption(
        "Zipper lines",
        "Digits equally far from the middle have the same sum, which a middle cell holds.",
    )
    noun = "zipper line"

    def fault(self, digits: list[int], board: Board) -> str | None:
        half = len(digits) // 2
        sums = [digits[at] + digits[-1 - at] for at in range(half)]
        return _unequal(sums + digits[half : len(digits) - half])

    def constrain(self, cells: tuple[int, ...], board: Board) -> Parts:
        mirrored = zip(cells[: (len(cells) + 1) // 2], reversed(cells))
        return _all_equal([tuple(sorted(set(pair))) for pair in mirrored], board)


@dataclass(frozen=True)
class SumLine(Line):
    """The line splits into runs that each add up to `total`.

    If it ends where it starts it is a loop, and a run may pass over that cell.
    """

    cells: Path
    total: Positive

    noun = "sum line"

    def caption(self, board: Board) -> Caption:
        name = f"Sum lines of {self.total}"
        return Caption(name, f"The line splits into runs that each add up to {self.total}.")

    def fault(self, digits: list[int], board: Board) -> str | None:
        for line in self._readings(digits):
            marks = {0, *accumulate(line)}
            if sum(line) % self.total == 0 and marks >= set(range(0, sum(line), self.total)):
                return None
        return f"does not split into runs of {self.total}"

    def _readings(self, digits: list[int]) -> list[list[int]]:
        if self.cells[0] != self.cells[-1]:
            return [digits]
        return [digits[at:-1] + digits[:at] for at in range(len(digits) - 1)]

    def constrain(self, cells: tuple[int, ...], board: Board) -> Parts:
        is_loop = cells[0] == cells[-1]
        line = cells[:-1] if is_loop else cells
        # A loop's first run may have begun before its first cell.
        heads = range(min(self.total, len(line) * board.size)) if is_loop else [0]
        yield from AnyOf.of([read_by(_Runs(self.total, head), line, board)] for head in heads)
        most = len(line) * board.values[-1]
        yield weighted_sum(((cell, 1) for cell in line), board, *range(0, most + 1, self.total))


@dataclass(frozen=True)
class _Runs:
    """The state is the current run's sum. It must end as it began."""

    total: int
    start: int

    def step(self, run: int, value: int) -> int | None:
        return (run + value) % self.total if run + value <= self.total else None

    def accepts(self, run: int) -> bool:
        return run == self.start


def _zero_total(total: int | None, board: Board) -> str | None:
    # Other programs write 0 for "no total", which must not pass for an impossible one.
    return "needs a total of at least 1" if total == 0 and board.lowest else None


def _unequal(sums: list[int]) -> str | None:
    return f"has parts that add up to {min(sums)} and {max(sums)}" if len(set(sums)) > 1 else None


def _all_equal(parts: list[tuple[int, ...]], board: Board) -> Parts:
    # The shortest part has the fewest possible sums, so the others learn most from it.
    shortest, *others = sorted(parts, key=len)
    return (equal_sums(part, shortest, board) for part in others)
