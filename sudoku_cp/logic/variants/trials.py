"""What follows from an assumption through houses and clues, and which of it a proof needs.

The kernel does the work; this module keeps track of what its numbers stand for.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from operator import or_
from typing import NamedTuple

from ...kernel import trials as kernel
from ..layout import Layout, Zone, bits_of, cells_in
from ..position import Position
from .clues import Clue
from .colours import Palette
from .filters import Masks, all_masks, filter_of
from .open_clues import short_clues

Losses = dict[int, int]
"""The digits that some cells have lost."""
Source = Clue | Zone | int | None
"""What made a deduction: a clue, a house, a cell that was down to one digit, or an assumption."""

ANY_LENGTH = 1 << 30
_LOOKS_PER_UNIT_OF_WORK = 16


@lru_cache(maxsize=16)
def _houses_and_peers(layout: Layout) -> tuple[list[object], list[bytes]]:
    houses = [kernel.house(zone.house.cells) for zone in layout.zones]
    return houses, [*map(kernel.packed, layout.peer_lists)]


class Network:
    """The houses and short clues of one position, or else `only` some clues and their cells."""

    def __init__(self, position: Position, only: Sequence[Clue] = ()) -> None:
        self.budget, self.masks = position.budget, position.shared(all_masks)
        clues = only or position.shared(short_clues)
        filters = [filter_of(position, clue).for_kernel(position, clue.cells) for clue in clues]
        houses, peers = _houses_and_peers(position.layout)
        self.cells: Sequence[int] = range(len(peers))
        if only:
            own = bits_of(cell for clue in only for cell in clue.cells)
            peers = [kernel.packed(cells_in(own & seen)) for seen in position.layout.peers]
            houses, self.cells = [], [*cells_in(own)]
        self.native = kernel.network(self.masks, peers, filters + houses)
        self._sources: list[Source] = [*clues, *position.layout.zones]

    def source(self, kind: int, index: int) -> Source:
        if kind == kernel.Source.FILTER:
            return self._sources[index]
        return index if kind == kernel.Source.CELL else None


class Line(NamedTuple):
    """One deduction of a proof. A contradiction has no losses."""

    source: Source
    losses: Losses
    rests_on: Losses
    is_silent: bool
    """Whether it only takes a digit from the peers of a cell that was just said to hold it."""
    case: tuple[int, ...]
    """(2, 1) is the first case within the second."""


class Trial:
    """Supposes that a cell holds a digit of `mask`. With `colours`, it removes only whole ones."""

    def __init__(
        self,
        network: Network,
        cell: int,
        mask: int,
        outer: Trial | None = None,
        colours: Masks = (),
    ) -> None:
        self.network, self.cell, self.mask = network, cell, mask
        self.has_failed = False
        self.candidate_count = 0
        """After `follow`."""
        self.cases: list[Trial] = []
        """Inner trials that all fail, one for each digit of a cell."""
        self.native: object = kernel.suppose(
            network.native, outer and outer.native, colours, cell, mask
        )

    @property
    def masks(self) -> Masks:
        return kernel.masks(self.native)

    def follow(self, most: int = ANY_LENGTH) -> bool:
        """Go on, breadth first, until there are `most` deductions. Whether the trial has failed."""
        looks, self.candidate_count, self.has_failed = kernel.follow(self.native, most)
        self.network.budget.spend(1 + looks // _LOOKS_PER_UNIT_OF_WORK)
        return self.has_failed

    def lines(self) -> list[Line]:
        """The deductions that the failure rests on, in order."""
        return self._lines(())[0]

    def _lines(self, numbers: tuple[int, ...]) -> tuple[list[Line], Masks]:
        """Also gives, for each cell, the losses that they take from outer trials."""
        network, later = self.network, list[Line]()
        needed = [0] * len(network.masks)
        for number, case in enumerate(self.cases, 1):
            inner, outer = case._lines((*numbers, number))
            later += inner
            needed = [*map(or_, needed, outer)]
            needed[case.cell] |= network.masks[case.cell] & ~self.masks[case.cell]
        found, outer = kernel.proof(self.native, kernel.packed(needed))
        lines = [
            Line(network.source(kind, index), dict(losses), dict(grounds), is_silent, numbers)
            for kind, index, losses, grounds, is_silent in found
        ]
        return lines + later, outer


class Proof(NamedTuple):
    trial: Trial
    length: int
    """The deductions after the assumption, less the silent ones."""
    palette: Palette

    @staticmethod
    def of(trial: Trial, longest: int = ANY_LENGTH, palette: Palette | None = None) -> Proof:
        """A length above `longest` is not counted to the end."""
        if trial.cases:
            length = sum(not line.is_silent for line in trial.lines())
        else:
            length = kernel.length(trial.native, longest + 1)
        return Proof(trial, length - 1, palette or {})
