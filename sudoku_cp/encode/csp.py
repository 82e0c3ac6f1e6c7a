"""A Model for python-constraint. Its variables hold values, so that users can add to it."""

from collections.abc import Callable, Sequence
from typing import Any

import constraint as csp

from ..core.deadline import Deadline
from ..core.masks import bit, digits_in
from ..model import AllDifferent, Constraint, Model
from ..model.propagation import supported, without_clashes

_DEAD = -1


def build_problem(model: Model, names: Sequence[Any], deadline: Deadline | None = None) -> Any:
    """A `constraint.Problem` whose variable for each cell is `names[cell]`."""
    # The default solver fixes its variable order once, which takes minutes on sparse puzzles.
    problem = csp.Problem(_SmallestDomainFirst())
    for name, mask in zip(names, without_clashes(model, model.candidates)):
        # The library refuses an empty domain, so a dead cell gets a value that it may not take.
        problem.addVariable(name, [model.board.values[d - 1] for d in digits_in(mask)] or [_DEAD])
        if not mask:
            problem.addConstraint(csp.NotInSetConstraint([_DEAD]), [name])
    bits = {_DEAD: 0} | {value: bit(digit) for digit, value in enumerate(model.board.values, 1)}
    for each in model.constraints:
        if isinstance(each, AllDifferent):
            check = csp.AllDifferentConstraint()
        else:
            check = _Supported(each, bits, deadline)
        problem.addConstraint(check, [names[cell] for cell in each.cells])
    problem.addConstraint(_EveryDigitPlaced(model.houses, bits), list(names))
    return problem


class _SmallestDomainFirst(csp.BacktrackingSolver):  # type: ignore[misc]
    """The library ranks variables by their number of constraints, and by domain only on a tie.

    Variant rules leave few ties, so give each variable one constraint that runs all of its own.
    """

    def getSolutionIter(self, domains: Any, constraints: Any, vconstraints: Any) -> Any:
        merged = {name: [(_all_hold, own)] for name, own in vconstraints.items()}
        return super().getSolutionIter(domains, constraints, merged)


def _all_hold(constraints: Any, *state: Any) -> bool:
    return all(check(variables, *state) for check, variables in constraints)


class _EveryDigitPlaced(csp.Constraint):  # type: ignore[misc]
    """Implied by the houses. The library's AllDifferent never notices a digit's last place."""

    def __init__(self, houses: Sequence[Sequence[int]], bits: dict[int, int]) -> None:
        self.kind = "EveryDigitPlaced"
        self._houses, self._everything, self._bit = houses, sum(bits.values()), bits.__getitem__

    def __call__(
        self, variables: Any, domains: Any, assignments: Any, forwardcheck: bool = False
    ) -> bool:
        # A forced cell is taken next, and this is called again once none is left.
        if any(len(domains[v]) == 1 for v in variables if v not in assignments):
            return True
        masks = [
            self._bit(assignments[v]) if v in assignments else sum(map(self._bit, domains[v]))
            for v in variables
        ]
        for house in self._houses:
            once = twice = 0
            for cell in house:
                twice |= once & masks[cell]
                once |= masks[cell]
            if once != self._everything:
                return False
            for cell in house if forwardcheck else ():
                if (needed := masks[cell] & ~twice) and needed != masks[cell]:
                    _keep(domains[variables[cell]], needed, self._bit)
                    masks[cell] = needed
        return True


class _Supported(csp.Constraint):  # type: ignore[misc]
    """Forward checking for the constraints that the library could only test when all is set."""

    def __init__(
        self, constraint: Constraint, bits: dict[int, int], deadline: Deadline | None
    ) -> None:
        self.kind = type(constraint).__name__
        self._constraint, self._bit, self._deadline = constraint, bits.__getitem__, deadline

    def __call__(
        self, variables: Any, domains: Any, assignments: Any, forwardcheck: bool = False
    ) -> bool:
        values = [[assignments[v]] if v in assignments else domains[v] for v in variables]
        masks = [sum(map(self._bit, each)) for each in values]
        masks = supported(self._constraint, masks, self._deadline)
        if not all(masks):
            return False
        if forwardcheck:
            for variable, mask in zip(variables, masks):
                if variable not in assignments:
                    _keep(domains[variable], mask, self._bit)
        # A cell that is listed twice can be left with nothing, which the library cannot take.
        return all(domains[variable] for variable in variables)


def _keep(domain: Any, mask: int, bit_of: Callable[[int], int]) -> None:
    for value in [value for value in domain if not mask & bit_of(value)]:
        domain.hideValue(value)
