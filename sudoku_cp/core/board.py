"""Geometry: cells, houses and peers.

People name a cell by row and column, counted from 1 (`Cell`). Inside the package a cell is its
index in reading order, counted from 0; the cells of any layers follow.

A digit always runs from 1 to the board's size, so that 0 can be a blank. Its value, which players
see and rules add up, is the same number, or one less on a board that counts from 0.
"""

import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, fields, replace
from functools import cache, cached_property, lru_cache
from itertools import count, product
from math import isqrt
from typing import Any, NamedTuple

from .cell import Cell as Cell, LayerCell
from .errors import InputError

MAX_SIZE = 49
MAX_SIZE_FROM_ZERO = 36
"""Such digits are written as 0 to 9, then A to Z."""
MAX_EXTENT = 120
MAX_CELLS = 10_000
"""Those of the layers included."""

Digits = tuple[int, ...]
"""One digit per cell in reading order, with 0 for a blank."""


class House(NamedTuple):
    """Cells in which no digit repeats. One with a cell for each digit holds them all."""

    name: str
    cells: tuple[int, ...]


@dataclass(frozen=True)
class Layer:
    """Further unknowns, such as shading. They hold the board's first `size` digits."""

    name: str
    size: int
    shape: tuple[int, int] | None = None
    """Rows and columns; None for one unknown behind each cell of the board."""
    sentence: str = ""
    look: str = "text"
    """In a solution: `text`, `shading` (of the cells that hold its highest digit) or `none`."""


Groups = tuple[tuple[int, ...], ...]


@dataclass(frozen=True)
class Board:
    """One grid or several that overlap, with boxes, jigsaw regions or neither."""

    size: int
    """The number of digits."""
    box: tuple[int, int] | None = None
    """Rows and columns of one box."""
    jigsaw: Groups = ()
    """The cells of each irregular region."""
    lowest: int = 1
    """The value of the first digit: 1 or 0."""
    height: int = 0
    width: int = 0
    """Of one grid. Left out, each is `size`."""
    grids: tuple[Cell, ...] = (Cell(1, 1),)
    """The top left cell of each grid."""
    lines: bool = True
    """Whether rows and columns are houses."""
    layers: tuple[Layer, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "height", self.height or self.size)
        object.__setattr__(self, "width", self.width or self.size)
        if not self.is_ordinary and (fault := next(_faults(self), None)):
            raise InputError(fault)

    @staticmethod
    def of(size: "int | str | tuple[int, int] | Board") -> "Board":
        """The board for a side (9, "16"), a box as rows by columns ("2x3", (2, 3)) or "samurai".

        A side alone gives the squarest box, wider than it is tall.
        """
        if isinstance(size, Board):
            return size
        text = str(size).strip().lower()
        if text == "samurai":
            return CLASSIC.as_samurai()
        match = re.fullmatch(r"\(?(\d{1,4})(?: *[x×,] *(\d{1,4}))?\)?", text)
        if not match:
            raise InputError(f"{size!r} is not a size; give a side (9, 16) or a box (2x3)")
        if match[2]:
            return _boxed(int(match[1]), int(match[2]))
        side = int(match[1])
        shapes = [rows for rows in range(2, isqrt(side) + 1) if side % rows == 0]
        if not shapes or side > MAX_SIZE:
            raise InputError(
                f"no board of side {side} has boxes; try 4 to {MAX_SIZE}, less the primes"
            )
        return _boxed(shapes[-1], side // shapes[-1])

    @staticmethod
    def from_regions(labels: Sequence[Hashable]) -> "Board":
        """The square board whose cells, in reading order, lie in these regions (None: in none)."""
        size = isqrt(len(labels))
        if size * size != len(labels) or not 2 <= size <= MAX_SIZE:
            raise InputError(f"{len(labels)} region labels do not fill a square board")
        return Board(size).with_regions(labels)

    def with_regions(self, labels: Sequence[Hashable]) -> "Board":
        """With these regions in place of its own. Regions that are boxes become boxes."""
        if len(labels) != self.cell_count:
            raise InputError(f"{len(labels)} region labels for {self.cell_count} cells")
        members: dict[Hashable, list[int]] = {}
        for cell, label in enumerate(labels):
            if label is not None:
                members.setdefault(label, []).append(cell)
        for cells in members.values():
            if len(cells) > self.size or (len(cells) < self.size and self.is_ordinary):
                place = self.cell(cells[0])
                raise InputError(f"the region at {place} has {len(cells)} cells, not {self.size}")
        regions = tuple(map(tuple, members.values()))
        for rows, area in product(range(2, self.height), {len(cells) for cells in regions}):
            box = rows, area // rows
            if box[1] > 1 and _tiles(box, self) and self._blocks(*box) == regions:
                return shared(replace(self, box=box, jigsaw=()))
        return replace(self, box=None, jigsaw=regions)

    def as_samurai(self) -> "Board":
        """Five of this grid. The middle one shares each of its corner boxes with another."""
        if self.box is None:
            raise InputError("a Samurai needs grids with boxes")
        down, right = self.height - self.box[0], self.width - self.box[1]
        if 2 * down < self.height or 2 * right < self.width:
            raise InputError(f"a Samurai needs grids of more than one box each way, not {self}")
        places = (0, 0), (0, 2), (1, 1), (2, 0), (2, 2)
        return replace(self, grids=tuple(Cell(1 + r * down, 1 + c * right) for r, c in places))

    def __reduce__(self) -> tuple[Any, ...]:
        # Leaves the cached tables out of pickles, and shares them again after unpickling.
        return _unpickled, tuple(getattr(self, field.name) for field in fields(self))

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        # Many caches have a board for their key.
        return hash(tuple(getattr(self, field.name) for field in fields(self)))

    def __str__(self) -> str:
        grid = f"{self.height}x{self.width}"
        return grid if len(self.grids) == 1 else f"{len(self.grids)}-grid {grid}"

    @cached_property
    def is_square(self) -> bool:
        """Whether it is one grid in which every row and column holds every digit."""
        return self.lines and self.height == self.width == self.size and self.grids == ((1, 1),)

    @cached_property
    def is_ordinary(self) -> bool:
        """Whether it is square, counts from 1 and has no layers, as nearly all formats assume."""
        return self.is_square and self.lowest == 1 and not self.layers

    @cached_property
    def values(self) -> range:
        """What digit 1, digit 2 and so on count as."""
        return range(self.lowest, self.lowest + self.size)

    def digit_of(self, value: int) -> int:
        return value + 1 - self.lowest

    @cached_property
    def extent(self) -> tuple[int, int]:
        """The last row and the last column."""
        tops, lefts = zip(*self.grids)
        return max(tops) + self.height - 1, max(lefts) + self.width - 1

    @cached_property
    def cells(self) -> tuple[Cell, ...]:
        """Those of the grids, in reading order."""
        return _cells(self.grids, self.height, self.width)

    @cached_property
    def cell_count(self) -> int:
        return self.height * self.width if len(self.grids) == 1 else len(self.cells)

    def layer(self, name: str) -> Layer:
        for layer in self.layers:
            if layer.name == name:
                return layer
        raise InputError(f"the board has no layer {name!r}; add one under 'layers'")

    def cells_of(self, layer: Layer) -> tuple[Cell, ...]:
        if layer.shape:
            return _cells((Cell(1, 1),), *layer.shape, layer.name)
        return _cells(self.grids, self.height, self.width, layer.name)

    @cached_property
    def variables(self) -> tuple[Cell, ...]:
        """All that a solution fills: the grids' cells, then each layer's."""
        return sum(map(self.cells_of, self.layers), self.cells)

    @cached_property
    def _indices(self) -> dict[Cell, int]:
        return dict(zip(self.variables, count()))

    def __contains__(self, cell: Cell) -> bool:
        return cell in self._indices

    def index(self, cell: Cell) -> int:
        try:
            return self._indices[cell]
        except KeyError:
            raise self._outside(cell) from None

    def _outside(self, cell: Cell) -> InputError:
        return InputError(f"{cell} is outside {self.area_of(cell)}")

    def area_of(self, cell: Cell) -> str:
        return f"the layer {self.layer(cell.layer).name!r}" if cell.layer else f"the {self} board"

    def indices(self, cells: Iterable[Cell]) -> tuple[int, ...]:
        try:
            return tuple(map(self._indices.__getitem__, cells))
        except KeyError as stray:
            raise self._outside(*stray.args) from None

    def has_all(self, cells: Iterable[Cell]) -> bool:
        return all(map(self._indices.__contains__, cells))

    def cell(self, index: int) -> Cell:
        return self.variables[index]

    @cached_property
    def rows(self) -> Groups:
        """The rows of each grid."""
        return self._blocks(1, self.width)

    @cached_property
    def columns(self) -> Groups:
        return self._blocks(self.height, 1)

    @cached_property
    def regions(self) -> Groups:
        """The boxes or the jigsaw regions, in the reading order of their first cells."""
        return self._blocks(*self.box) if self.box else self.jigsaw

    def _blocks(self, height: int, width: int) -> Groups:
        return _blocks(self.grids, self.height, self.width, (height, width))

    @cached_property
    def houses_by_kind(self) -> dict[str, tuple[House, ...]]:
        """Under "row", "column" and "region"."""

        def named(kind: str, groups: Groups) -> tuple[House, ...]:
            numbered = enumerate(groups, 1)
            return tuple(House(self._house_name(kind, n, cells), cells) for n, cells in numbered)

        return {
            "row": named("row", self.rows if self.lines else ()),
            "column": named("column", self.columns if self.lines else ()),
            "region": named("box" if self.box else "region", self.regions),
        }

    @cached_property
    def houses(self) -> tuple[House, ...]:
        """Rows, then columns, then regions."""
        return sum(self.houses_by_kind.values(), ())

    def _house_name(self, kind: str, number: int, cells: tuple[int, ...]) -> str:
        if len(self.grids) == 1:
            return f"{kind} {number}"
        return f"the {kind} from {self.cell(cells[0])} to {self.cell(cells[-1])}"


# Boards that differ only in their digits, regions or layers share these tables.
@lru_cache(maxsize=64)
def _cells(grids: tuple[Cell, ...], height: int, width: int, layer: str = "") -> tuple[Cell, ...]:
    if layer:
        return tuple(LayerCell(*cell, layer) for cell in _cells(grids, height, width))
    places = product(grids, range(height), range(width))
    return tuple(sorted({Cell(top + r, left + c) for (top, left), r, c in places}))


@lru_cache(maxsize=128)
def _blocks(grids: tuple[Cell, ...], height: int, width: int, block: tuple[int, int]) -> Groups:
    """The rectangles that tile each grid. One that grids share is listed once."""
    index: dict[tuple[int, int], int] = dict(zip(_cells(grids, height, width), count()))
    rows, columns = block
    steps = product(grids, range(0, height, rows), range(0, width, columns))
    corners = sorted({(top + down, left + right) for (top, left), down, right in steps})
    return tuple(
        tuple(map(index.__getitem__, product(range(top, top + rows), range(left, left + columns))))
        for top, left in corners
    )


def _tiles(box: tuple[int, int], board: Board) -> bool:
    return min(box) > 0 and board.height % box[0] == board.width % box[1] == 0


def _faults(board: Board) -> Iterator[str]:
    """Why these fields make no board. Sizes come first, since the later checks build tables."""
    most = MAX_SIZE if board.lowest else MAX_SIZE_FROM_ZERO
    if board.lowest not in (0, 1):
        yield f"digits start at 0 or 1, not at {board.lowest}"
    if not 1 <= board.size <= most:
        yield f"a board has 1 to {most} digits from {board.lowest}, not {board.size}"
    if not board.grids or [min(each) for each in zip(*board.grids)] != [1, 1]:
        yield "the topmost grid must start in row 1, and the leftmost in column 1"
    if min(board.height, board.width) < 1 or max(board.extent) > MAX_EXTENT:
        yield f"a board has 1 to {MAX_EXTENT} rows and columns"
    shapes = [(board.height, board.width)] * len(board.grids)
    shapes += [
        each for layer in board.layers for each in ([layer.shape] if layer.shape else shapes)
    ]
    if sum(rows * columns for rows, columns in shapes) > MAX_CELLS:
        yield f"a board has at most {MAX_CELLS:,} cells, its layers included"
    if board.lines and max(board.height, board.width) > board.size:
        yield f"{board.size} digits cannot fill the rows and columns of a {board} board"
    if board.box and not (_tiles(board.box, board) and board.box[0] * board.box[1] <= board.size):
        yield "boxes of {}x{} do not fit a {} board of {} digits".format(
            *board.box, board, board.size
        )
    names = [layer.name for layer in board.layers]
    for layer in board.layers:
        if not re.fullmatch(r"[a-z][a-z0-9_-]*", layer.name) or names.count(layer.name) > 1:
            yield f"a layer needs a name of its own, one word in lower case, not {layer.name!r}"
        if not 1 <= layer.size <= board.size:
            yield f"the layer {layer.name!r} must have 1 to {board.size} digits, not {layer.size}"
        if layer.shape and min(layer.shape) < 1:
            yield f"the layer {layer.name!r} has no cells"
        if layer.look not in ("text", "shading", "none"):
            yield f"a layer's look is text, shading or none, not {layer.look!r}"


def peers_in(groups: Iterable[Sequence[int]], cell_count: int) -> Groups:
    """For each cell, the other cells that share a group with it."""
    peers: list[set[int]] = [set() for _ in range(cell_count)]
    for group in groups:
        for cell in group:
            peers[cell].update(group)
    return tuple(tuple(sorted(others - {cell})) for cell, others in enumerate(peers))


@cache
def _boxed(rows: int, columns: int) -> Board:
    if min(rows, columns) < 2 or rows * columns > MAX_SIZE:
        hint = f"; for a {rows}x{rows} board give the size {rows}" if rows == columns > 2 else ""
        raise InputError(
            f"a box of {rows}x{columns} is not supported: it needs at least 2 rows and 2 columns "
            f"and at most {MAX_SIZE} cells{hint}"
        )
    return shared(Board(rows * columns, (rows, columns)))


@lru_cache(maxsize=64)
def shared(board: Board) -> Board:
    """An equal board that may have its tables already."""
    return board


def _unpickled(*values: Any) -> Board:
    return shared(Board(*values))


CLASSIC = _boxed(3, 3)
