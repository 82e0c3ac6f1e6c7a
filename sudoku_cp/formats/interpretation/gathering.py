"""Ways to put figures together before they become rules."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from ...core.board import Cell
from ...rules.marked import sides_of
from ..components import components
from .figures import Figure


def as_one(figures: Sequence[Figure]) -> list[Figure]:
    cells = tuple(dict.fromkeys(cell for figure in figures for cell in figure.cells))
    drawings = frozenset(at for figure in figures for at in figure.drawings)
    branches = tuple(figure.cells for figure in figures)
    return [replace(figures[0], cells=cells, drawings=drawings, branches=branches)]


def connected(figures: Sequence[Figure]) -> Iterable[Figure]:
    """What a player sees as one: a line with its branches, an area, or all shapes of a kind."""
    match figures[0].noun:
        case "line":
            # Lines that only cross stay apart.
            return _merged(figures, lambda f: (f.cells[0], f.cells[-1]) * f.is_centred)
        case "cell":
            return areas(figures)
        case "circle" | "square":
            return as_one(figures)
    return figures


def areas(figures: Sequence[Figure]) -> list[Figure]:
    """Shaded cells that share a side are one area."""
    merged = (
        _merged(figures, lambda f: sides_of(f.cells[0])) if figures[0].noun == "cell" else figures
    )
    return [replace(area, cells=tuple(sorted(area.cells))) for area in merged]


def copies(figures: Sequence[Figure]) -> Iterator[Figure]:
    """Each area whose shape an earlier one has, anchored to that one."""
    originals: dict[tuple[tuple[int, int], ...], Figure] = {}
    for area in areas(figures):
        top, left = area.cells[0]
        original = originals.setdefault(tuple((r - top, c - left) for r, c in area.cells), area)
        if original is not area:
            yield replace(area, anchor=original.cells, drawings=area.drawings | original.drawings)


def _merged(figures: Sequence[Figure], reach: Callable[[Figure], Iterable[Cell]]) -> list[Figure]:
    """Each figure is one with those that hold a cell in its reach."""
    holders: dict[Cell, list[int]] = {}
    for number, figure in enumerate(figures):
        for cell in figure.cells if figure.is_centred else ():
            holders.setdefault(cell, []).append(number)
    reached = [(at, cell) for at, f in enumerate(figures) for cell in reach(f) if cell in holders]
    links = [
        *(set(holders[cell]) for cell in {cell for _, cell in reached}),
        *({number, holders[cell][0]} for number, cell in reached),
        *({number} for number in range(len(figures))),
    ]
    return [
        as_one([figures[at] for at in sorted(part)])[0]
        for part in sorted(components(links), key=min)
    ]
