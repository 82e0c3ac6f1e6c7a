"""What a constraint may need to know of its puzzle: the board, the cells' names, other clauses."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple

from ...core.board import Board, Cell, Layer, shared
from ...core.cell import LayerCell
from ...core.errors import InputError
from ...rules import Rule
from .notation import Arguments, Clause, whole_number, with_inner
from .shape import LONGEST_SIDE, Region, bare_board, box_of, jigsaw_pieces

MOST_CELLS = 1000
"""Of the grid and the groups together, as in ISS."""
REGION_LAYER = "chaos-region"


class Place(NamedTuple):
    """Where ISS has a cell. A layer keeps a group whose last row is short in one long row."""

    group: str
    row: int
    column: int


@dataclass
class Workings:
    """A hidden layer of cells that the grid determines, with the rules that say how."""

    size: int
    sentence: str
    cells: dict[Hashable, Cell] = field(default_factory=dict)
    rules: list[Rule] = field(default_factory=list)


class _Names(dict[str, Cell]):
    """Cells by their names in capitals."""

    grid: Board

    def __missing__(self, name: str) -> Cell:
        if cell := self.get(name.upper()):
            return cell
        if name.startswith("CC") and "CC1" not in self:
            raise InputError(f"the cell {name[:20]!r} needs .ChaosConstruction")
        known = "one that a .Var declares" if name[:1] == "V" else f"one of the {self.grid} grid"
        raise InputError(f"{name[:20]!r} is not a cell, or not {known}")


class Layout:
    def __init__(self, clauses: list[Clause]) -> None:
        self.clauses: dict[str, list[Clause]] = defaultdict(list)
        """Those outside any group, by name."""
        for clause in clauses:
            self.clauses[clause.name].append(clause)
        self._outermost = clauses
        board = bare_board(self.clauses["Shape"])
        self.values = board.values
        self.stated_region_size = self._stated_region_size(board)
        self.region_size = self.stated_region_size or max(board.height, board.width)
        self.pieces = [
            piece
            for clause in self.clauses["Jigsaw"]
            for piece in jigsaw_pieces(clause, board, self.region_size)
        ]
        has_boxes = board.lines and not self.clauses["NoBoxes"]
        self.box = box_of(board, self.region_size) if has_boxes else None
        self.board = _with_regions(board, self.box, () if self.box else tuple(self.pieces))
        self.groups: dict[str, tuple[Cell, ...]] = {"": self.board.cells}
        self.workings: dict[str, Workings] = {}
        self.padding: list[Cell] = []
        """Cells that only fill up the last row of a layer."""
        named, places, at = _grid_tables(board.height, board.width)
        self._named, self._places, self._at = _Names(named), places.copy(), at.copy()
        self._named.grid = board
        self.cell = self._named.__getitem__
        self._layers: list[Layer] = []
        self._add_groups()
        if self._layers:
            self.board = shared(replace(self.board, layers=tuple(self._layers)))

    def _stated_region_size(self, board: Board) -> int | None:
        for clause in self.clauses["RegionSize"]:
            with clause.blamed():
                size = whole_number("~".join(clause.arguments), 1)
            if size > board.size and (size > board.cell_count or box_of(board, size)):
                raise clause.error(f"{board.size} digits cannot fill a region of {size} cells")
            return size
        return None

    @property
    def has_dots(self) -> bool:
        return any(each.name.endswith("Dot") for each in with_inner(self._outermost))

    @property
    def regions(self) -> list[Region]:
        """The board's own: its boxes, or else its jigsaw pieces."""
        return [tuple(map(self.board.cell, cells)) for cells in self.board.regions]

    def _add_groups(self) -> None:
        board = self.board
        for clause in self.clauses["ChaosConstruction"][:1]:
            count, rest = divmod(board.cell_count, self.region_size)
            if rest or not 2 <= self.region_size <= board.size or count > board.size:
                raise clause.error(f"the grid does not split into regions of {self.region_size}")
            layer = Layer(REGION_LAYER, count, sentence="The number of each cell's region.")
            self._add_group("CC", layer, board.cell_count)
        if self.clauses["Doppelganger"]:
            self._add_group("DGZ", Layer("the-zero", 1, look="none"), 1)
            box = box_of(board, board.height)
            for prefix, house in ("DGC", "row"), ("DGR", "column"), ("DGB", "box"):
                layer = Layer(f"{house}-lacks", board.size, sentence=f"What each {house} lacks.")
                if house != "box" or box:
                    columns = box[1] if box and house == "box" else 0
                    self._add_group(prefix, layer, board.height, columns)
        for clause in self.clauses["Var"]:
            with clause.blamed():
                self._add_variables(Arguments(clause.arguments, self.cell))

    def _add_variables(self, given: Arguments) -> None:
        from urllib.parse import unquote

        prefix, label, size = given.word("a name"), given.optional(), given.optional() or "1"
        if not re.fullmatch("[A-Z]+", prefix):
            raise InputError(f"a name has only capital letters, unlike {prefix[:20]!r}")
        match = re.fullmatch(r"(?:([1-9][0-9]{0,5})x)?([1-9][0-9]{0,5})", size)
        if not match or (match[1] and int(match[2]) > LONGEST_SIDE):
            raise InputError(f"expected a size such as 12 or 9x9, up to {LONGEST_SIDE} wide")
        layer = Layer(prefix.lower(), self.board.size, sentence=unquote(label))
        count, columns = int(match[1] or 1) * int(match[2]), int(match[2]) if match[1] else 0
        self._add_group(f"V{prefix}", layer, count, columns)

    def _add_group(self, prefix: str, layer: Layer, count: int, columns: int = 0) -> None:
        if len(self._places) + count > MOST_CELLS:
            raise InputError(f"a puzzle has at most {MOST_CELLS:,} cells, the grid's included")
        columns = min(count, columns or self.board.width)
        shape = -(-count // columns), columns
        # Connectedness goes by a layer's shape, so there a short last row is filled up.
        joined = (each.arguments[:1] for each in self.clauses["ConnectedValues"])
        if count % columns and [prefix] not in joined:
            shape = 1, count
        is_like_grid = shape == (self.board.height, self.board.width)
        layer = replace(layer, shape=None if is_like_grid else shape)
        self._layers.append(layer)
        cells = self.board.cells_of(layer)
        self.groups[prefix] = cells[:count]
        self.padding += cells[count:]
        for at, cell in enumerate(cells[:count]):
            place = Place(prefix, at // columns + 1, at % columns + 1)
            self._named[prefix if count == 1 else f"{prefix}{at + 1}"] = cell
            self._places[cell], self._at[place] = place, cell

    def place(self, cell: Cell) -> Place:
        return self._places[cell]

    def beside(self, cell: Cell, down: int, right: int) -> Cell | None:
        group, row, column = self._places[cell]
        return self._at.get((group, row + down, column + right))

    def share_a_side(self, cell: Cell, other: Cell) -> bool:
        (group, row, column), place = self._places[cell], self._places[other]
        return group == place.group and abs(row - place.row) + abs(column - place.column) == 1

    def fitting(self, kind: Callable[..., Rule], *fields: Any) -> Rule | None:
        """A named rule, unless it refuses these fields or this board."""
        try:
            rule = kind(*fields)
        except InputError:
            return None
        return None if rule.misfit(self.board) else rule

    def worked_out(
        self, name: str, key: Hashable, define: Callable[[Cell], Iterable[Rule]]
    ) -> Cell:
        """The cell of `workings[name]` for `key`.

        Its rules hold even if the constraint that asked is in an `Or`, so they must leave exactly
        one value for it in any grid.
        """
        workings = self.workings[name]
        if key not in workings.cells:
            if len(workings.cells) + 1 == MOST_CELLS:
                raise InputError("the puzzle has too many clues of this kind")
            workings.cells[key] = LayerCell(1, len(workings.cells) + 1, name)
            workings.rules += define(workings.cells[key])
        return workings.cells[key]


@lru_cache(maxsize=32)
def _with_regions(board: Board, box: tuple[int, int] | None, pieces: tuple[Region, ...]) -> Board:
    """Cached, so that puzzles share a board's tables."""
    labels = {cell: piece for piece in pieces for cell in piece}
    if pieces and len(labels) == sum(map(len, pieces)):
        return board.with_regions([labels.get(cell) for cell in board.cells])
    return replace(board, box=box)


@lru_cache(maxsize=32)
def _grid_tables(
    height: int, width: int
) -> tuple[dict[str, Cell], dict[Cell, Place], dict[tuple[str, int, int], Cell]]:
    """Cells by name, places by cell and cells by place."""
    figures = " 123456789ABCDEFG"
    cells = [Cell(*each) for each in product(range(1, height + 1), range(1, width + 1))]
    return (
        {f"R{figures[cell.row]}C{figures[cell.column]}": cell for cell in cells},
        {cell: Place("", *cell) for cell in cells},
        {Place("", *cell): cell for cell in cells},
    )
