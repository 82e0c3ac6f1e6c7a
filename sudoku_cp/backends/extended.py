"""Back ends for a library's own model that a user has added to.

The user's helper variables need not be functions of the cells, so solutions are told apart by their
cells alone.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from copy import deepcopy
from operator import index
from typing import Any

from ..core.board import Digits
from ..core.deadline import Deadline
from ..core.errors import UsageError
from ..model import Model
from .base import Backend, Solutions

_MOST_VARIABLES = 20_000_000
"""CaDiCaL reserves memory up to the highest variable, and aborts if there is too little."""


def for_cnf(
    model: Model,
    clauses: Iterable[Iterable[int]],
    literals: list[dict[int, int]],
    decode: Callable[[Iterable[int]], Digits],
) -> Backend:
    from .cadical import Cadical

    formula = _Formula(clauses, literals, decode)

    class Extended(Cadical):
        name = "cadical"

        def formula(self, deadline: Deadline) -> Any:
            return formula

    return Extended(model)


def for_cpsat(
    model: Model, extended: Any, cells: Sequence[int], decode: Callable[[Sequence[int]], Digits]
) -> Backend:
    """`cells` are the indices of the variables that make up a solution."""
    from .cpsat import CpSat

    if extended.has_objective():
        raise UsageError("a verdict is about all solutions; clear the model's objective first")
    if fault := extended.validate():
        raise UsageError(f"CP-SAT rejects the model: {fault}")

    class Extended(CpSat):
        name = "cpsat"

        def solutions(self, _: Sequence[int], limit: int | None, deadline: Deadline) -> Solutions:
            """Enumerate until a grid comes twice; then forbid those seen, and start again."""
            copy = extended.clone()
            variables = [copy.get_int_var_from_proto_index(at) for at in cells]
            while True:
                seen: dict[Digits, None] = {}
                with closing(self.assignments(copy, tuple, limit, deadline)) as found:
                    for values in found:
                        if (key := tuple(values[at] for at in cells)) in seen:
                            break
                        seen[key] = None
                        yield decode(values)
                    else:
                        return
                # Only now: CP-SAT aborts if its model changes while it runs.
                copy.add_forbidden_assignments(variables, list(seen))

    return Extended(model)


def for_csp(model: Model, problem: Any, decode: Callable[[Any], Digits]) -> Backend:
    from .csp import Clock, Csp

    class Extended(Csp):
        name = "csp"

        def solutions(self, _: Sequence[int], limit: int | None, deadline: Deadline) -> Solutions:
            copy, seen = deepcopy(problem), set()
            copy.addConstraint(Clock(deadline))
            for digits in map(decode, copy.getSolutionIter()):
                if digits not in seen:
                    seen.add(digits)
                    yield digits

    return Extended(model)


class _Formula:
    """What the cadical back end needs of a Cnf."""

    def __init__(
        self,
        clauses: Iterable[Iterable[int]],
        literals: list[dict[int, int]],
        decode: Callable[[Iterable[int]], Digits],
    ) -> None:
        self._clauses = [_checked(clause, number) for number, clause in enumerate(clauses, 1)]
        self.literals, self.decode = literals, decode
        self.meanings = [(cell, digit) for cell, each in enumerate(literals) for digit in each]
        self.clause_count = len(self._clauses)
        used = (abs(literal) for clause in self._clauses for literal in clause)
        self.variable_count = max([len(self.meanings), *used])

    def __iter__(self) -> Iterator[list[int]]:
        return iter(self._clauses)

    def blocking_clause(self, digits: Digits) -> list[int]:
        return [-literals[digit] for literals, digit in zip(self.literals, digits)]


def _checked(clause: Iterable[int], number: int) -> list[int]:
    try:
        literals = list(map(index, clause))
        if all(0 < abs(literal) <= _MOST_VARIABLES for literal in literals):
            return literals
    except TypeError:
        pass
    raise UsageError(
        f"clause {number} is {clause!r:.80}, not a list of variables from 1 to "
        f"{_MOST_VARIABLES:,} or their negatives"
    )
