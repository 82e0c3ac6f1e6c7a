"""The ways in which players colour digits."""

from collections.abc import Callable
from functools import lru_cache

from ...core.board import Board

Palette = dict[int, str]
"""Masks that share the digits out between them, each with its name."""


@lru_cache(maxsize=16)
def palettes(board: Board) -> list[Palette]:
    size, third = board.size, round(board.size / 3)
    heights = "low", "middle", "high"

    def palette(name_of: Callable[[int], str]) -> Palette:
        names = [name_of(at) for at in range(size)]
        return {sum(1 << at for at in range(size) if names[at] == name): name for name in names}

    return [
        palette(lambda at: "odd" if board.values[at] % 2 else "even"),
        palette(lambda at: heights[(2 * at >= size - 1) + (2 * at > size - 1)]),
        palette(lambda at: heights[(at >= third) + (at >= size - third)]),
        palette(lambda at: ("red", "green", "blue")[at % 3]),
    ]
