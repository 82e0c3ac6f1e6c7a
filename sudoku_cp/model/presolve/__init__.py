"""Constraints that follow from several others. They lose no solution, and shorten the search.

`mrv` and certificates do without them, and so would expose a fault here.
"""

from ...core.deadline import Deadline
from ..constraints import Constraint, Model
from .cages import different_parts, digit_sets
from .combinations import extreme_combinations
from .counts import count_choices, size_of
from .leftovers import leftover_digits, leftover_sums

__all__ = [
    "count_choices",
    "different_parts",
    "digit_sets",
    "extreme_combinations",
    "for_clauses",
    "leftover_digits",
    "leftover_sums",
    "size_of",
]


def for_clauses(model: Model, deadline: Deadline) -> list[Constraint]:
    """Those that repay their clauses, which long leftovers and short sums combined do not."""
    return [
        *leftover_sums(model, deadline),
        *leftover_digits(model, deadline),
        *extreme_combinations(model, deadline, fewest_cells=7)[:1],
    ]
