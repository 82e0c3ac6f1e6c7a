"""Taking the easiest step again and again, for its difficulty alone."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, partial
from operator import or_, xor
from typing import NamedTuple

from ..kernel import chains as kernel
from .catalog import FAMILIES, RATED, easiest, technique_named
from .chains.finder import ChainFinder, scored_step
from .chains.nested import NESTED
from .chains.net import Means
from .chains.search import Form, shortest
from .position import Position
from .step import Step
from .technique import Technique
from .variants.scale import VariantFinder, chains_in_bulk
from .variants.splits import SPLIT

EXACT = tuple(
    replace(each, find=each.find.unworded)
    if isinstance(each.find, ChainFinder | VariantFinder)
    else each
    for each in RATED
    if each.name != NESTED
)
"""The techniques that every rating searches in full."""


class Score(NamedTuple):
    """What a rating needs to know of a step."""

    technique: str
    difficulty: float
    places: bool

    @staticmethod
    def of(step: Step) -> "Score":
        return Score(step.technique, step.difficulty, bool(step.placements))


_BY_CELL, _BY_REGION = technique_named("cell-chain"), technique_named("region-chain")
_HIDDEN_SINGLE = technique_named("hidden-single")
_FIRST_ELIMINATION = technique_named("pointing").lowest
_KERNEL_SCORES = {
    each.name: Score(each.name, each.lowest, each.lowest < _FIRST_ELIMINATION) for each in RATED
} | {
    "hidden-single-in-box": Score(_HIDDEN_SINGLE.name, _HIDDEN_SINGLE.lowest, True),
    "hidden-single-in-line": Score(_HIDDEN_SINGLE.name, _HIDDEN_SINGLE.highest, True),
}
_BULK_BELOW = technique_named("unique-rectangle").lowest
"""The kernel has every technique below this, so it can take all such steps in one call."""
_QUICK = [each.name for each in EXACT].index("leftovers")
"""So many techniques cost less than a trial of every candidate."""


class EasiestSteps:
    """Yields the score of each step, using the first `count` of `EXACT`.

    Steps that the kernel takes in bulk are reported once for each technique, at its first use.
    A variant that needs one case split needs dozens, so from there on those that cannot raise the
    rating are one step.
    """

    def __init__(self, position: Position, count: int = len(EXACT)) -> None:
        self.position = position
        self._bulk, self._techniques = _plan(count, position.layout.is_classic)

    def __iter__(self) -> Iterator[Score]:
        techniques, hardest = self._techniques, SPLIT
        while True:
            if self._bulk:
                masks, placed, used = kernel.settle(self.position.packed, self._bulk)
                if used:
                    digits = map(or_, self.position.digits, placed)
                    self.position = self.position.changed(masks, digits)
                    yield from (_KERNEL_SCORES[name] for name in used)
            if not (step := easiest(self.position, techniques)):
                return
            yield Score.of(step)
            self.position = self.position.after(step)
            if self.position.layout.other_constraints:
                # As in an explanation: a variant takes many more steps than a classic grid.
                self.position = self.position.with_full_budget()
                if step.difficulty > hardest:
                    hardest = step.difficulty
                    quick, slow = self._techniques[:_QUICK], self._techniques[_QUICK:]
                    techniques = (*quick, chains_in_bulk(hardest), *slow)

    def to_the_end(self) -> Position:
        for _ in self:
            pass
        return self.position


def count_up_to(difficulty: float) -> int:
    return sum(technique.lowest <= difficulty for technique in EXACT)


@lru_cache(maxsize=128)
def _plan(count: int, is_classic: bool) -> tuple[int, tuple[Technique, ...]]:
    """How many of the kernel's patterns to apply in bulk, and the techniques that remain."""
    techniques = [
        each for each in EXACT[:count] if not (is_classic and each.name in FAMILIES["variants"])
    ]
    in_bulk = {each.name for each in techniques if is_classic and each.lowest < _BULK_BELOW}
    patterns = sum(_KERNEL_SCORES[name].technique in in_bulk for name in kernel.PATTERNS)
    rest = tuple(each for each in techniques if each.name not in in_bulk)
    if is_classic:
        rest = tuple(_quickened(each) for each in rest if each.name != _BY_REGION.name)
    return patterns, rest


def _quickened(technique: Technique) -> Technique:
    """The same steps on classic 9x9, with less work."""
    if technique.name in kernel.PATTERNS:
        return replace(technique, find=partial(_pattern_step, technique))
    if technique.name == _BY_CELL.name:
        return replace(technique, find=_branching_chain)
    return technique


def _pattern_step(technique: Technique, position: Position) -> Iterator[Step]:
    if after := kernel.apply(position.packed, technique.name):
        lost = enumerate(map(xor, position.masks, after))
        marks = [mark for cell, mask in lost if mask for mark in position.marks(1 << cell, mask)]
        yield Step(technique.name, technique.lowest, "", eliminations=tuple(marks))


def _branching_chain(position: Position) -> Iterator[Step]:
    """Cell and region chains need the same nets, so one search finds the easier of the two."""
    if chain := shortest(position, Means.IN_CELLS | Means.IN_HOUSES, Form.BY_CELL | Form.BY_HOUSE):
        technique = _BY_CELL if chain.form == Form.BY_CELL else _BY_REGION
        yield scored_step(position, technique.name, technique.lowest, chain)
