"""Killer cages and regions, from the ways in which notations mark them cell by cell."""

from collections.abc import Hashable, Iterable, Sequence
from math import isqrt

from ...core.errors import InputError
from ...puzzle import Puzzle
from ..components import components


def inner_edges(size: int) -> list[tuple[int, int]]:
    """The pairs of neighbours: along each row, and then down each column."""
    steps = [(line, at) for line in range(size) for at in range(size - 1)]
    across = [(row * size + at, row * size + at + 1) for row, at in steps]
    return across + [(at * size + column, (at + 1) * size + column) for column, at in steps]


def joined_labels(count: int, joined: Iterable[tuple[int, int]]) -> list[int]:
    """A label for each cell, which joined cells share."""
    parts = components([*({at} for at in range(count)), *map(set, joined)])
    labels = {at: label for label, part in enumerate(parts) for at in part}
    return [labels[at] for at in range(count)]


def areas(colours: Sequence[Hashable]) -> list[int]:
    """A label for each cell, which touching cells of one colour share."""
    edges = inner_edges(isqrt(len(colours)))
    return joined_labels(len(colours), ((a, b) for a, b in edges if colours[a] == colours[b]))


def with_cages(puzzle: Puzzle, labels: Sequence[int], totals: Sequence[int]) -> Puzzle:
    """Any cell of a cage may carry its total. Cells with no total among them are in no cage."""
    from ...rules import Killer

    cages = []
    for label in dict.fromkeys(labels):
        members = [at for at, own in enumerate(labels) if own == label]
        cells = tuple(map(puzzle.board.cell, members))
        stated = {totals[at] for at in members} - {0}
        if len(stated) > 1:
            raise InputError(f"the cage at {cells[0]} has {len(stated)} different totals")
        cages += [Killer(cells, total) for total in stated]
    return puzzle.with_rules(*cages)
