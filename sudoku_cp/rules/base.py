"""What every rule provides."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, fields
from functools import cache, lru_cache
from itertools import chain, product
from typing import Any, ClassVar, NamedTuple, Self, get_args

from ..core.board import Board, Cell
from ..core.cell import block
from ..core.errors import InputError
from ..core.rows import GAP, Rows as Rows
from ..model import Part
from .fields import Checked

Parts = Iterator[Part]


class Caption(NamedTuple):
    """What a player is told about one kind of rule."""

    name: str
    sentence: str


@dataclass(frozen=True)
class Rule(ABC):
    """Something that the player reads: a frozen dataclass whose field types come from `fields`.

    `violation` and `translate` state the rule twice, on purpose: the first judges the answers that
    solvers derive from the second, so they must share no derived table.

    A rule's meaning lies in its own fields, so dropping one from a puzzle never loses a solution.
    Fields and `violation` speak of values; `constraints.py` turns those into a model's digits.
    """

    words: ClassVar[Caption | None] = None

    def __post_init__(self) -> None:
        for name, default, read in _readers(type(self)):
            try:
                if (value := getattr(self, name)) is not default:
                    object.__setattr__(self, name, read(value))
            except InputError as error:
                raise InputError(f"{self.kind()} {name}: {error}") from None

    @classmethod
    def kind(cls) -> str:
        """The name of the rule in JSON: "little-killer" for LittleKiller."""
        return re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=.)(?=[A-Z][a-z])", "-", cls.__name__).lower()

    @abstractmethod
    def __str__(self) -> str:
        """The rule in the setter's words, such as "the cage at r1c1 (sum 18)"."""

    @abstractmethod
    def violation(self, rows: Rows, board: Board) -> str | None:
        """Why a full grid breaks the rule, or None if it does not."""

    @abstractmethod
    def translate(self, board: Board) -> Parts:
        """Constraints that, with the board's houses, admit exactly the grids that obey the rule."""

    def caption(self, board: Board) -> Caption:
        """The name and the sentence for players: `words`, or else from the class's own text."""
        summary = (type(self).__doc__ or "").strip().split("\n")[0]
        is_written = not summary.startswith(f"{type(self).__name__}(")
        name = self.kind().replace("-", " ").capitalize()
        return self.words or Caption(name, summary if is_written else f"{self}.".capitalize())

    def cells_on(self, board: Board) -> tuple[Cell, ...]:
        """The cells that the rule marks, field by field; none if it is about the whole board."""
        found: tuple[Cell, ...] = ()
        for value in vars(self).values():
            if isinstance(value, tuple) and not isinstance(value, Checked):
                found += tuple([cell for cell in value if isinstance(cell, Cell)])
        return found

    def misfit(self, board: Board) -> str | None:
        """Why the rule makes no sense on a board that has all of its cells, if so."""
        return None

    def validate(self, board: Board) -> None:
        """Raise InputError if the rule does not fit on this board."""
        if not board.has_all(cells := self.cells_on(board)):
            cell = next(cell for cell in cells if cell not in board)
            raise InputError(f"{self}: {cell} is outside {board.area_of(cell)}")
        if reason := self.misfit(board):
            raise InputError(f"{self} {reason}")

    def among(self, rules: Iterable["Rule"]) -> Self:
        """This rule once it has written into its fields whatever the others mean for it."""
        return self


@cache
def _readers(kind: type[Rule]) -> list[tuple[str, Any, Callable[[Any], Any]]]:
    """Each field's name and default, with a function that reads it."""
    annotated = (field for field in fields(kind) if hasattr(field.type, "__metadata__"))
    return [(f.name, f.default, read) for f in annotated for read in get_args(f.type)[1:]]


@lru_cache(maxsize=32)
def pairs_apart(board: Board, *steps: tuple[int, int]) -> tuple[tuple[int, ...], ...]:
    """For translations: the indices of each two cells that lie a step (down, right) apart."""
    return tuple(
        board.indices((cell, other))
        for cell, (down, right) in product(board.cells, steps)
        if (other := Cell(cell.row + down, cell.column + right)) in board
    )


def read_digits(rows: Rows, cells: Iterable[Cell]) -> list[int]:
    return [
        (rows if type(cell) is Cell else rows.layers[cell.layer])[cell[0] - 1][cell[1] - 1]
        for cell in cells
    ]


def filled_cells(rows: Rows) -> dict[Cell, int]:
    places = _places(1, 1, len(rows), len(rows[0]))
    return {cell: digit for cell, digit in zip(places, chain.from_iterable(rows)) if digit != GAP}


_places = lru_cache(maxsize=16)(block)


@lru_cache(maxsize=4096)
def region_around(cell: Cell, board: Board) -> tuple[Cell, ...]:
    """For checks: the cell's box or region in reading order, found without the board's tables."""
    if board.box is None:
        at = board.index(cell)
        return tuple(board.cell(each) for cells in board.jigsaw if at in cells for each in cells)
    height, width = board.box
    down, right = next(
        (cell.row - top, cell.column - left)
        for top, left in board.grids
        if 0 <= cell.row - top < board.height and 0 <= cell.column - left < board.width
    )
    top, left = cell.row - down % height, cell.column - right % width
    return block(top, left, height, width)


def outside_regions(cells: Iterable[Cell], board: Board) -> str | None:
    """The misfit of a rule that speaks of its cells' regions."""
    stray = next((cell for cell in cells if cell.layer or not region_around(cell, board)), None)
    return stray and f"needs regions, but {stray} lies in none"


def unless_one_grid(board: Board, with_lines: bool = False) -> str | None:
    """The misfit of a rule that runs from edge to edge."""
    if len(board.grids) > 1:
        return "needs a board of one grid"
    return "needs rows and columns without repeats" if with_lines and not board.lines else None


def stray_value(values: Iterable[int], board: Board) -> str | None:
    """The misfit of a rule that lists digits."""
    stray = max(set(values).difference(board.values), default=None)
    return None if stray is None else f"lists {stray}, not a digit of a {board} board"


def repeated(digits: Sequence[int]) -> int | None:
    """The first digit that stands twice."""
    if len(set(digits)) == len(digits):
        return None
    return next(digit for digit in digits if digits.count(digit) > 1)
