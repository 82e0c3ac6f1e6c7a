"""Runs `textbook.solve` as a back end, so that the function itself needs no class."""

from collections.abc import Iterator

from ...core.masks import bit, digits_in
from ...model import Model
from . import textbook
from .rung import Grid, Rung

_MOST_CELLS = 700


class Textbook(Rung):
    @classmethod
    def refusal(cls, model: Model) -> str | None:
        if len(model.candidates) > _MOST_CELLS:
            return f"recurses once for each cell, so it takes at most {_MOST_CELLS} cells"
        return None

    def explore(self, grid: Grid) -> Iterator[Grid]:
        def as_masks(digits: list[int]) -> Grid:
            return [bit(digit) if digit else mask for digit, mask in zip(digits, grid)]

        def obeys_variants(digits: list[int], cell: int) -> bool:
            self.attempt(trial := as_masks(digits))
            return self.allows(trial, cell)

        givens = [mask.bit_length() if mask.bit_count() == 1 else 0 for mask in grid]
        open_digits = [set(digits_in(mask)) for mask in grid]
        return map(as_masks, textbook.solve(givens, open_digits, self.peers, obeys_variants))
