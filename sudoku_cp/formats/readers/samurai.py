"""A Samurai as 21 rows, in which the gaps between the grids are filled in or left out."""

from .rows import Kind, Row

_WIDTHS = [18] * 6 + [21] * 3 + [9] * 3 + [21] * 3 + [18] * 6
"""Of the rows, without the gaps."""


def starts_samurai(rows: list[Row]) -> bool:
    widths = [len(row.cells) for row in rows if row.kind is Kind.CELLS]
    return bool(widths) and widths == _WIDTHS[: len(widths)]


def with_gaps(rows: list[Row]) -> list[Row] | None:
    """If the rows are those of Samurais without their gaps, the same with 21 cells each."""
    rows = [row for row in rows if row.kind is Kind.CELLS]
    widths = _WIDTHS * (len(rows) // 21)
    if [len(row.cells) for row in rows] != widths or not rows:
        return None
    return [row._replace(cells=_padded(row.cells), stack=None) for row in rows]


def _padded(cells: tuple[str, ...]) -> tuple[str, ...]:
    gap = (".",) * 3
    return {9: 2 * gap + cells + 2 * gap, 18: cells[:9] + gap + cells[9:]}.get(len(cells), cells)
