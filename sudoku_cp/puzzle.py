"""The two values that users hold: a puzzle and a solution."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, ClassVar

from .core.arguments import require, whole_number
from .core.board import CLASSIC, Board, Cell, Digits, Layer
from .core.errors import InputError, UsageError
from .core.notes import Notes
from .core.rows import GAP, Rows
from .core.text import grid_text, layer_text, line_text

if TYPE_CHECKING:
    from .rules import Rule

Size = int | str | tuple[int, int] | Board

MOST_RULES = 10_000
_FROM_ZERO = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"


class Pictured:
    """A value that notebooks show as a picture. The package's root says how to draw it."""

    _draw: ClassVar[Callable[[Any], str]]

    def _repr_svg_(self) -> str:
        return Pictured._draw(self)


@dataclass(frozen=True, repr=False)
class Puzzle(Pictured):
    """A board with its givens and rules. Every `with_` method returns a new puzzle."""

    board: Board
    givens: Digits
    """Where the board counts from 0, each is one more than its value; `rows` has the values."""
    rules: tuple[Rule, ...] = ()
    candidates: tuple[int, ...] | None = None
    """For a pencil-mark puzzle, the mask of digits that each cell may hold."""
    symbols: str = field(default="", compare=False)
    """The character for each digit, as the input wrote it; empty for plain numbers."""
    title: str = field(default="", compare=False)
    notes: Notes = field(default=Notes(), compare=False)

    def __post_init__(self) -> None:
        board, givens = self.board, self.givens
        if len(givens) != board.cell_count:
            raise InputError(f"a {board} board has {board.cell_count} cells, not {len(givens)}")
        if self.candidates is not None and len(self.candidates) != len(givens):
            raise InputError(f"{len(self.candidates)} candidate sets for {len(givens)} cells")
        if min(givens) < 0 or max(givens) > board.size:
            at = next(at for at, digit in enumerate(givens) if not 0 <= digit <= board.size)
            value = givens[at] + board.lowest - 1
            raise InputError(f"{board.cell(at)}: {value} is not a digit of a {board} board")
        if not board.lowest and not self.symbols:
            object.__setattr__(self, "symbols", _FROM_ZERO[: board.size])
        check_rule_count(len(self.rules))
        for rule in self.rules:
            rule.validate(board)
        if self.rules:
            settled = dict.fromkeys(rule.among(self.rules) for rule in self.rules)
            object.__setattr__(self, "rules", tuple(settled))

    @staticmethod
    def empty(
        size: Size | None = None,
        *,
        shape: str | tuple[int, int] | None = None,
        digits: str | range | None = None,
        grids: str | Iterable[str | tuple[int, int]] | None = None,
        boxes: bool = True,
    ) -> Puzzle:
        """A blank board of a side (9 by default), of a box shape ("2x3") or "samurai".

        `shape` gives a grid's rows by columns ("6x8"), `digits` its digits ("0-8"), and `grids`
        the top left cells of grids that overlap.
        """
        if shape is digits is grids is None and boxes:
            board = Board.of(9 if size is None else size)
        else:
            from .core.arranging import arranged

            board = arranged(size, shape, digits, grids, boxes=boxes)
        return Puzzle(board, (0,) * board.cell_count)

    @staticmethod
    def from_rows(rows: Iterable[Iterable[Any]], size: Size | None = None) -> Puzzle:
        """From nested lists or a square array of integers, with 0 or None for a blank."""
        try:
            table = [list(row) for row in rows]
        except TypeError:
            raise InputError("expected rows, each a list of digits") from None
        board = Board.of(len(table) if size is None else size)
        givens, width = [], board.extent[1]
        for number, row in enumerate(table, 1):
            if len(row) != width:
                raise InputError(f"row {number} has {len(row)} cells, not {width}")
            for column, value in enumerate(row, 1):
                cell = Cell(number, column)
                digit = _digit(value, cell, board)
                if digit or cell in board:
                    givens.append(digit)
        return Puzzle(board, tuple(givens))

    @property
    def size(self) -> int:
        return self.board.size

    @property
    def rows(self) -> list[list[Any]]:
        """A blank is 0. It is None where 0 is a digit, as is a gap between grids."""
        return _without_gaps(Rows(self.board, self.givens))

    @property
    def clue_count(self) -> int:
        return len(self.givens) - self.givens.count(0)

    @property
    def is_classic(self) -> bool:
        """A 9x9 with boxes and givens, and nothing else."""
        return (
            not self.rules
            and self.candidates is None
            and (self.board is CLASSIC or self.board == CLASSIC)
        )

    def with_given(self, row: int, column: int, digit: int | None) -> Puzzle:
        """Set one cell, or clear it with None (or 0, where that is no digit). Rows count from 1."""
        cell = Cell.of((row, column))
        givens = list(self.givens)
        givens[self.board.index(cell)] = _digit(digit, cell, self.board)
        return self.with_givens(givens)

    def with_givens(self, givens: Iterable[int]) -> Puzzle:
        """Replace all givens, in reading order."""
        require("givens", givens, Iterable, "digits in reading order")
        digits = tuple(givens)
        if set(map(type, digits)) != {int}:
            digits = tuple(whole_number("a given", digit) for digit in digits)
        return replace(self, givens=digits)

    def with_rules(self, *rules: Rule | str) -> Puzzle:
        """Add rules: objects from `sudoku_cp.rules`, or names as `--rule` takes them."""
        if not rules:
            return self
        from .rules import as_rules

        return replace(self, rules=self.rules + as_rules(rules))

    def without_rules(self, *rules: Rule | str) -> Puzzle:
        """Drop rules, given as for `with_rules`. No solution is lost."""
        from .rules import as_rules

        dropped = {rule.among(self.rules): None for rule in as_rules(rules)}
        for rule in dropped:
            if rule not in self.rules:
                raise UsageError(f"the puzzle does not have {rule}")
        return replace(self, rules=tuple(rule for rule in self.rules if rule not in dropped))

    def with_layer(
        self,
        name: str,
        size: int = 2,
        *,
        shape: str | tuple[int, int] | None = None,
        sentence: str = "",
        look: str = "text",
    ) -> Puzzle:
        """Add an unknown behind each cell, which rules name as in "shade:r1c2".

        It holds one of the board's first `size` digits, and is part of a solution.
        """
        from .core.arranging import rows_by_columns

        if not isinstance(name, str) or type(size) is not int:
            raise InputError(f"a layer takes a name and a whole number, not {name!r} and {size!r}")
        layer = Layer(name.lower(), size, rows_by_columns(shape) if shape else None, sentence, look)
        return replace(self, board=replace(self.board, layers=(*self.board.layers, layer)))

    def with_stored_solution(self, solution: Solution | Digits) -> Puzzle:
        """Keep a solution with the puzzle, for links to store. No solver reads it."""
        require("solution", solution, Solution | Iterable, "a Solution or its digits")
        digits = solution.digits if isinstance(solution, Solution) else tuple(solution)
        if strays := [digit for digit in digits if digit not in range(1, self.size + 1)]:
            raise InputError(f"a stored solution has digits 1 to {self.size}, not {strays[0]!r}")
        values = tuple(str(self.board.values[int(digit) - 1]) for digit in digits)
        return replace(self, notes=replace(self.notes, solution=values))

    def as_read(self) -> Puzzle:
        """Ask for verdicts on the rules as they were read from a setter's text and drawings."""
        return replace(self, notes=replace(self.notes, is_trusted=True))

    def to_line(self) -> str:
        """The givens on one line, in the puzzle's own symbols."""
        return line_text(self.givens, self.size, self.symbols)

    def __str__(self) -> str:
        return grid_text(self.givens, self.board, self.symbols)

    def __repr__(self) -> str:
        rules = f" with {len(self.rules)} rules" if self.rules else ""
        return f"<Puzzle {self.board} {self.to_line()}{rules}>"


@dataclass(frozen=True, repr=False)
class Solution(Pictured):
    """A full grid. Two solutions are equal when their digits are, those of layers included."""

    puzzle: Puzzle = field(compare=False)
    digits: Digits
    """Where the board counts from 0, each is one more than its value; `rows` has the values."""
    layer_digits: Digits = ()

    @staticmethod
    def of(puzzle: Puzzle, variables: Digits) -> Solution:
        """From a digit for each cell of the grids and the layers."""
        cells = puzzle.board.cell_count
        return Solution(puzzle, variables[:cells], variables[cells:])

    @property
    def rows(self) -> list[list[Any]]:
        """A gap between grids is None."""
        return _without_gaps(Rows(self.puzzle.board, self.digits))

    @property
    def layers(self) -> dict[str, list[list[Any]]]:
        """The rows of each layer, by name."""
        filled = Rows(self.puzzle.board, self.digits + self.layer_digits)
        return {name: _without_gaps(rows) for name, rows in filled.layers.items()}

    def to_line(self) -> str:
        """The digits on one line, in the puzzle's own symbols."""
        return line_text(self.digits, self.puzzle.size, self.puzzle.symbols)

    def __str__(self) -> str:
        layers = (f"\n\n{name}:\n{layer_text(rows)}" for name, rows in self.layers.items())
        return grid_text(self.digits, self.puzzle.board, self.puzzle.symbols) + "".join(layers)

    def __repr__(self) -> str:
        return f"<Solution {self.to_line()}>"


def puzzle_of(grid: Puzzle | Solution) -> Puzzle:
    return grid if isinstance(grid, Puzzle) else grid.puzzle


def digits_of(grid: Puzzle | Solution) -> Digits:
    return grid.givens if isinstance(grid, Puzzle) else grid.digits


def check_rule_count(count: int) -> None:
    if count > MOST_RULES:
        raise InputError(f"a puzzle has at most {MOST_RULES:,} rules, not {count:,}")


def _without_gaps(rows: list[list[int]]) -> list[list[Any]]:
    return [[None if value == GAP else value for value in row] for row in rows]


def _digit(value: Any, cell: Cell, board: Board) -> int:
    if value is None:
        return 0
    # Arrays for machine learning often hold their digits as floats.
    with suppress(TypeError, ValueError, OverflowError):
        if int(value) == value:
            return board.digit_of(int(value))
    raise InputError(f"{cell}: {value!r} is not a whole number")
