"""python-constraint."""

from collections.abc import Sequence
from typing import Any

import constraint as csp

from ..core.deadline import Deadline
from ..encode.csp import build_problem
from .base import Backend, Solutions


class Csp(Backend):
    def solutions(
        self, candidates: Sequence[int], limit: int | None, deadline: Deadline
    ) -> Solutions:
        cells = range(len(candidates))
        problem = build_problem(self.narrowed(candidates), cells, deadline)
        problem.addConstraint(Clock(deadline), list(cells))
        for solution in problem.getSolutionIter():
            yield tuple(self.model.board.digit_of(solution[cell]) for cell in cells)


class Clock(csp.Constraint):  # type: ignore[misc]
    """The library has no time limit, and its compiled loop holds up signals until Python runs."""

    def __init__(self, deadline: Deadline) -> None:
        self._deadline = deadline

    def __call__(self, *_: Any, **__: Any) -> bool:
        self._deadline.check()
        return True
