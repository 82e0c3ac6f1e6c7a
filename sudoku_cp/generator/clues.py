"""The ways to lay clues on one full grid, and to change them. Every clue is true of the grid."""

from collections.abc import Callable, Hashable, Iterable
from functools import partial
from random import Random

from ..core.board import Digits
from ..puzzle import Puzzle
from ..rules import Arrow, Killer, Rule, Thermometer
from ..rules.dots import Negative
from .cages import Cages, cage_sizes
from .jigsaw import neighbours_on
from .offers import ALL_SHOWN, OFFERS
from .order import Order
from .symmetry import copies_of

MOVABLE = (Killer, Thermometer, Arrow)

Clues = dict[Rule, frozenset[Hashable]]
"""Each with the room that it takes up."""
Loosening = Callable[[Clues], Clues]
"""Makes the clues say less, or returns them as they are."""


class Drawer:
    def __init__(self, blank: Puzzle, grid: Digits, order: Order, rng: Random) -> None:
        self._blank, self.grid, self._images, self._rng = blank, grid, order.images, rng
        board = blank.board
        values = {cell: board.values[digit - 1] for cell, digit in zip(board.cells, grid)}
        self._offers = {
            name: list(offers(board, values))
            for name, offers in OFFERS.items()
            if name in order.drawn
        }
        self.has_cages = "killer" in order.drawn
        self._cages = Cages(board, grid, order.images, cage_sizes(board.size, order.grading), rng)
        self._neighbours = neighbours_on(board)

    @property
    def richness(self) -> int:
        """How many clues the grid offers, counting cages only if they have one combination."""
        return sum(map(len, self._offers.values())) + self.has_cages * len(self._cages.telling)

    def puzzle(self, clues: Clues, given: Iterable[int]) -> Puzzle:
        givens = [0] * len(self.grid)
        for cell in given:
            givens[cell] = self.grid[cell]
        rules = sorted(clues, key=lambda rule: (isinstance(rule, Negative), self._cells(rule)))
        return self._blank.with_givens(givens).with_rules(*rules)

    def full(self) -> Clues:
        """As many clues as there is room for."""
        clues = self._filled({})
        for name, rules in ALL_SHOWN.items():
            if name in self._offers and all(each.rule() in clues for each in self._offers[name]):
                clues |= dict.fromkeys(rules, frozenset())
        return clues

    def moved(self, clues: Clues, cell: int, *, alone: bool = False) -> Clues:
        """The cages and lines around a cell, drawn anew; with `alone`, it gets a cage to itself."""
        around = set[int]().union(*copies_of({cell, *self._neighbours[cell]}, self._images))
        kept = {
            rule: room
            for rule, room in clues.items()
            if not isinstance(rule, MOVABLE) or around.isdisjoint(self._cells(rule))
        }
        if alone:
            kept |= self._caged(copies_of([cell], self._images))
        return self._filled(kept)

    def loosenings(self, clues: Clues) -> list[Loosening]:
        """Clues to drop and cages to join, in random order, but "all are shown" first."""
        groups: dict[Hashable, list[Rule]] = {}
        for rule in clues:
            if not isinstance(rule, Killer):
                groups.setdefault(copies_of(self._cells(rule), self._images), []).append(rule)
        ranked: list[tuple[float, Loosening]] = [
            (
                0 if isinstance(group[0], Negative) else self._rng.uniform(1, 9),
                partial(_less, group),
            )
            for group in groups.values()
        ]
        cage_of = self._cage_of(clues)
        borders = {
            copies_of(cage | cage_of[other], self._images): (cell, other)
            for cell, cage in cage_of.items()
            for other in sorted(self._neighbours[cell] - cage)
        }
        # Small cages say the most, so they tend to go first.
        ranked += [
            (len(min(joined)) + 3 * self._rng.random(), partial(self._joined, edge))
            for joined, edge in borders.items()
        ]
        return [loosening for _, loosening in sorted(ranked, key=lambda each: each[0])]

    def _joined(self, edge: tuple[int, int], clues: Clues) -> Clues:
        changed = self._cages.joined(self._cage_of(clues), edge) or {}
        kept = {rule: room for rule, room in clues.items() if room.isdisjoint(changed)}
        return kept | self._caged(changed.values())

    def _filled(self, clues: Clues) -> Clues:
        clues, taken = dict(clues), set[Hashable]().union(*clues.values())
        offers = (offer for kind in self._offers.values() for offer in kind)
        fitting = [offer for offer in offers if taken.isdisjoint(offer.room)]
        for offer in sorted(fitting, key=lambda offer: -offer.worth - 2 * self._rng.random()):
            if taken.isdisjoint(offer.room):
                clues[offer.rule()] = offer.room
                taken |= offer.room
        if self.has_cages:
            free = {cell for cell in range(len(self.grid)) if cell not in taken}
            clues |= self._caged(self._cages.covering(free))
        return clues

    def _caged(self, cages: Iterable[Iterable[int]]) -> Clues:
        board, clues = self._blank.board, Clues()
        for cage in sorted(map(sorted, cages)):
            total = sum(board.values[self.grid[cell] - 1] for cell in cage)
            clues[Killer(tuple(map(board.cell, cage)), total)] = frozenset(cage)
        return clues

    def _cage_of(self, clues: Clues) -> dict[int, frozenset[int]]:
        cages = (frozenset(self._cells(rule)) for rule in clues if isinstance(rule, Killer))
        return {cell: cage for cage in cages for cell in sorted(cage)}

    def _cells(self, rule: Rule) -> tuple[int, ...]:
        return self._blank.board.indices(rule.cells_on(self._blank.board))


def lone_cells(clues: Clues) -> int:
    """The number of one-cell cages."""
    return sum(isinstance(rule, Killer) and len(rule.cells) == 1 for rule in clues)


def _less(group: list[Rule], clues: Clues) -> Clues:
    """The clues without this group, unless one of those left says that its marks are shown."""
    fewer = {rule: room for rule, room in clues.items() if rule not in group}
    return clues if any(isinstance(r, Negative) and r.marked(group) for r in fewer) else fewer
