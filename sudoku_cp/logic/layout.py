"""A puzzle's houses and peers. A set of cells is an integer here: bit 0 stands for r1c1.

The cells of layers are cells like any other, numbered after those of the grids.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import permutations, product
from typing import Literal, NamedTuple

from ..core.board import CLASSIC, Board, Cell, House, peers_in
from ..core.masks import bit, mask_of
from ..model import AllDifferent, Pair
from ..puzzle import Puzzle
from ..rules import Rule
from ..translate import translate

Kind = Literal["region", "row", "column", "extra"]


def bits_of(cells: Iterable[int]) -> int:
    bits = 0
    for cell in cells:
        bits |= 1 << cell
    return bits


def cells_in(bits: int) -> Iterator[int]:
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


@dataclass(frozen=True, eq=False)
class Zone:
    """A house, ready for set arithmetic."""

    house: House
    kind: Kind
    bits: int

    def __str__(self) -> str:
        return self.house.name

    @property
    def is_line(self) -> bool:
        return self.kind in ("row", "column")


class Tie(NamedTuple):
    """With digit d in its own cell, the `other` cell holds one of `allowed[d - 1]`."""

    other: int
    allowed: tuple[int, ...]
    rule: str


class Lines(NamedTuple):
    """The rows and the columns of one grid."""

    rows: list[Zone]
    columns: list[Zone]
    bits: int
    crossings: dict[int, tuple[int, int]]
    """For each cell, the positions of its row and its column in those lists."""


class Layout:
    """What techniques need to know of a board and its rules, worked out once."""

    def __init__(self, board: Board, rules: tuple[Rule, ...]) -> None:
        model = translate(Puzzle(board, (0,) * board.cell_count, rules))
        constraints = model.constraints
        groups = [each for each in constraints if isinstance(each, AllDifferent)]
        self.board = board
        self.rules = rules
        self.is_classic = board == CLASSIC and len(constraints) == len(board.houses)
        """Whether the kernel serves it."""
        cell_count = len(board.variables)
        self.all_zones = _zones(board, groups)
        """No digit repeats in these, but a short one need not hold every digit."""
        self.zones = [zone for zone in self.all_zones if len(zone.house.cells) == board.size]
        """Those that hold every digit."""
        self.zones_of = _by_cell(self.zones, cell_count)
        self._all_zones_of = _by_cell(self.all_zones, cell_count)
        self.peer_lists = peers_in((group.cells for group in groups), cell_count)
        self.peers = [bits_of(peers) for peers in self.peer_lists]
        self._small_groups = [each for each in groups if len(each.cells) != board.size]
        self.other_constraints = [
            each for each in constraints if not isinstance(each, AllDifferent)
        ]
        self.bound = bits_of(
            cell for each in (*self._small_groups, *self.other_constraints) for cell in each.cells
        )
        """The cells under anything but full houses, whose digits cannot be swapped freely."""

    def __reduce__(self) -> tuple[object, ...]:
        return layout_of, (self.board, self.rules)

    @cached_property
    def ties(self) -> list[list[Tie]]:
        """For each cell, what short houses and rules say about it and one other cell."""
        digits = range(1, self.board.size + 1)
        different = tuple(~bit(digit) for digit in digits)
        ties: list[list[Tie]] = [[] for _ in self.peers]
        for group in self._small_groups:
            for cell, other in permutations(group.cells, 2):
                ties[cell].append(Tie(other, different, group.source))
        for pair in self.other_constraints:
            if isinstance(pair, Pair):
                first, second = pair.cells
                back = (mask_of(a for a in digits if pair.allowed[a - 1] & bit(b)) for b in digits)
                ties[first].append(Tie(second, pair.allowed, pair.source))
                ties[second].append(Tie(first, tuple(back), pair.source))
        return ties

    @cached_property
    def widest_overlaps(self) -> dict[Zone, int]:
        """For each full house, the most cells that it shares with any one other house."""
        return {
            zone: max(
                (zone.bits & other.bits).bit_count() * (other is not zone)
                for cell in zone.house.cells
                for other in self._all_zones_of[cell]
            )
            for zone in self.zones
        }

    @cached_property
    def lines(self) -> list[Lines]:
        board = self.board
        return [self._lines_from(corner) for corner in board.grids] if board.lines else []

    def _lines_from(self, corner: Cell) -> Lines:
        board = self.board
        crossings = {
            board.index(Cell(corner.row + row, corner.column + column)): (row, column)
            for row, column in product(range(board.height), range(board.width))
        }
        bits = bits_of(crossings)
        inside = [zone for zone in self.all_zones if not zone.bits & ~bits]
        rows = [zone for zone in inside if zone.kind == "row"]
        return Lines(rows, [zone for zone in inside if zone.kind == "column"], bits, crossings)

    def around(self, cells: int) -> list[Zone]:
        """The houses, short ones too, that hold all of some cells."""
        zones = self._all_zones_of[cells.bit_length() - 1]
        return [zone for zone in zones if not cells & ~zone.bits]

    def seeing(self, cells: int) -> int:
        """The cells that are peers of all of some cells."""
        common = -1
        for cell in cells_in(cells):
            common &= self.peers[cell]
        return common


@lru_cache(maxsize=16)
def layout_of(board: Board, rules: tuple[Rule, ...]) -> Layout:
    return Layout(board, rules)


def _zones(board: Board, groups: list[AllDifferent]) -> list[Zone]:
    """Regions, rows, columns, then the houses that rules add: the order in which people look."""
    own = board.houses_by_kind
    kinds: dict[Kind, Iterable[House]] = {
        "region": own["region"],
        "row": own["row"],
        "column": own["column"],
        "extra": _extra_houses(board, groups),
    }
    return [Zone(house, kind, bits_of(house.cells)) for kind in kinds for house in kinds[kind]]


def _by_cell(zones: list[Zone], cell_count: int) -> list[list[Zone]]:
    found: list[list[Zone]] = [[] for _ in range(cell_count)]
    for zone in zones:
        for cell in zone.house.cells:
            found[cell].append(zone)
    return found


def _extra_houses(board: Board, groups: list[AllDifferent]) -> Iterator[House]:
    known = {frozenset(house.cells) for house in board.houses}
    namesakes = Counter(group.source for group in groups)
    for group in groups:
        if len(group.cells) == board.size and frozenset(group.cells) not in known:
            known.add(frozenset(group.cells))
            name = group.source
            if namesakes[name] > 1:
                name = f"the group at {board.cell(min(group.cells))} ({name})"
            yield House(name, tuple(sorted(group.cells)))
