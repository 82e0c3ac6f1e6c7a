"""The variant techniques with their difficulties. docs/rating.md gives the reasons for them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from ..position import Position
from ..step import Step
from ..technique import Technique
from . import direct, equality, lookahead, splits
from .findings import Finding, bare_step, worded_step


@dataclass(frozen=True)
class VariantFinder:
    name: str
    lowest: float
    finder: Callable[[Position], Iterator[Finding]]

    def __call__(self, position: Position) -> Iterator[Step]:
        return (worded_step(position, self.name, self.lowest, f) for f in self._findings(position))

    def unworded(self, position: Position) -> Iterator[Step]:
        """The same steps without their text and evidence, which a rating has no use for."""
        return (bare_step(position, self.name, self.lowest, f) for f in self._findings(position))

    def _findings(self, position: Position) -> Iterator[Finding]:
        # Without rules or jigsaw regions, a rating stays on Sudoku Explainer's techniques.
        layout = position.layout
        if not layout.is_classic and (layout.rules or layout.board.jigsaw):
            yield from self.finder(position)


VARIANT_TECHNIQUES = tuple(
    Technique(name, lowest, VariantFinder(name, lowest, finder), highest=highest)
    for name, lowest, highest, finder in (
        ("last-cell", 1.3, 1.3, direct.last_cell),
        ("sole-combination", 1.4, 1.4, direct.sole_combination),
        ("rule", 2.0, 2.4, direct.rule),
        ("rule-of-45", 2.7, 3.9, direct.rule_of_45),
        ("rule-lookahead", 3.1, 3.1, lookahead.rule_lookahead),
        ("long-rule", 3.3, 3.3, direct.long_rule),
        ("leftovers", 3.5, 3.5, equality.jigsaw_leftovers),
        ("rule-and-house", 3.7, 3.7, lookahead.rule_and_house),
        ("equal-cells", 4.1, 4.9, equality.equal_cells),
        ("rules-together", 4.3, 4.9, lookahead.rules_together),
        ("sum-bounds", 5.0, 5.6, direct.sum_bounds),
        ("colouring", 5.0, 6.0, splits.colouring),
        ("set-equivalence", 5.8, 5.8, equality.set_equivalence),
        ("case-split", splits.SPLIT, 6.4, splits.case_split),
        ("short-rule-chain", splits.SHORT_CHAIN, 8.2, splits.short_chain),
        ("rule-chain", splits.LONG_CHAIN, 9.4, splits.long_chain),
        ("nested-rule-chain", splits.NESTED_CHAIN, 10.5, splits.nested_chain),
    )
)


def chains_in_bulk(hardest: float) -> Technique:
    """For a rating that has reached `hardest`: as one step, the chains that cannot raise it."""
    find = partial(splits.all_chains, hardest=hardest)
    return Technique("chains", splits.SPLIT, VariantFinder("chains", splits.SPLIT, find).unworded)


VARIANT_GROUPS = {
    "last-cell": "hidden-single",
    "sole-combination": "hidden-single",
    "rule": "naked-single",
}
"""Each is searched together with a classic technique whose difficulties overlap its own."""

RIVAL_OF_ALL_CHAINS = "short-rule-chain"
"""Classic chains are tried before it, but a long one gives way to it."""
