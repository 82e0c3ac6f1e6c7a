"""A Model for OR-Tools CP-SAT: a Boolean per candidate, which it searches faster than integers."""

from collections.abc import Iterable, Sequence
from itertools import count

from ortools.sat.python import cp_model

from ..core.board import Digits
from ..core.deadline import Deadline
from ..core.masks import digits_in
from ..model import AllDifferent, Constraint, Model, Sum, presolve
from ..model.propagation import without_clashes
from .circuit import Circuit
from .variants import FEWEST_IN_PARTS, VariantClauses


class BooleanModel:
    """A CP-SAT model with exactly one assignment per solution.

    It states AllDifferent and short sums in CP-SAT's own terms, and all else as clauses.
    """

    def __init__(self, model: Model, deadline: Deadline | None = None) -> None:
        self.size, deadline = model.size, deadline or Deadline()
        self.model = cp_model.CpModel()
        self.literals: list[dict[int, cp_model.IntVar]] = []
        """For each cell, the Boolean of each digit that has one. These are the first variables."""
        self._integers: dict[int, cp_model.IntVar] = {}
        masks = without_clashes(model, model.candidates)
        for mask in masks:
            deadline.check()
            self.literals.append({d: self.model.new_bool_var("") for d in digits_in(mask)})
            self.model.add_exactly_one(self.literals[-1].values())
        stated = [*model.constraints, *presolve.for_clauses(model, deadline)]
        if others := [each for each in stated if not _is_own(each)]:
            numbers = count(1)
            numbered = [{digit: next(numbers) for digit in each} for each in self.literals]
            circuit = Circuit(next(numbers) - 1, deadline)
            VariantClauses(masks, numbered, circuit).require_all(others, model.groups)
            self._add_circuit(circuit)
        for each in filter(_is_own, stated):
            deadline.check()
            if isinstance(each, AllDifferent):
                self._add_all_different(each)
            elif isinstance(each, Sum):
                self._add_sum(each)

    def decode(self, values: Sequence[int]) -> Digits:
        """The grid that the values of a response stand for."""
        digits = (digit for literals in self.literals for digit in literals)
        return tuple(digit for digit, value in zip(digits, values) if value)

    def _add_all_different(self, constraint: AllDifferent) -> None:
        places: list[list[cp_model.IntVar]] = [[] for _ in range(self.size)]
        for cell in constraint.cells:
            for digit, literal in self.literals[cell].items():
                places[digit - 1].append(literal)
        is_house = len(constraint.cells) >= self.size
        for literals in places:
            (self.model.add_exactly_one if is_house else self.model.add_at_most_one)(literals)

    def _add_sum(self, constraint: Sum) -> None:
        values = [self._integer(cell) for cell in constraint.cells]
        total = cp_model.LinearExpr.weighted_sum(values, constraint.weights)
        self.model.add_linear_expression_in_domain(
            total, cp_model.Domain.from_values(constraint.totals)
        )

    def _integer(self, cell: int) -> cp_model.IntVar:
        """The cell's digit as a number, tied to its Booleans."""
        if cell not in self._integers:
            self._integers[cell] = value = self.model.new_int_var(1, self.size, "")
            for digit in range(1, self.size + 1):
                if (literal := self.literals[cell].get(digit)) is None:
                    self.model.add(value != digit)
                else:
                    self.model.add(value == digit).only_enforce_if(literal)
                    self.model.add(value != digit).only_enforce_if(~literal)
        return self._integers[cell]

    def _add_circuit(self, circuit: Circuit) -> None:
        proto = self.model.proto
        for _ in range(len(proto.variables), circuit.variable_count):
            self.model.new_bool_var("")
        for clause in circuit.clauses:
            circuit.deadline.check()
            proto.constraints.add().bool_or.literals.extend(_indices(clause))
        for group in circuit.exclusive:
            proto.constraints.add().at_most_one.literals.extend(_indices(group))


def _is_own(constraint: Constraint) -> bool:
    """CP-SAT's sums do not know which cells differ, which a long one needs."""
    if isinstance(constraint, Sum):
        return len(constraint.cells) < FEWEST_IN_PARTS
    return isinstance(constraint, AllDifferent)


def _indices(literals: Iterable[int]) -> list[int]:
    """CP-SAT counts variables from 0, and writes the negation of variable i as -i - 1."""
    return [literal - 1 if literal > 0 else literal for literal in literals]
