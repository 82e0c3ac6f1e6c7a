"""The textbook's model for CP-SAT: an integer per cell, and an AllDifferent per house."""

from collections.abc import Sequence
from itertools import count

from ortools.sat.python import cp_model

from ..core.board import Digits
from ..core.deadline import Deadline
from ..core.masks import digits_in
from ..model import AllDifferent, Constraint, Model, Sum
from .circuit import Circuit
from .cpsat import BooleanModel
from .variants import VariantClauses


class IntegerModel(BooleanModel):
    """Only a cell that some other kind of constraint speaks of gets Booleans too."""

    def __init__(self, model: Model, deadline: Deadline | None = None) -> None:
        self.model, deadline = cp_model.CpModel(), deadline or Deadline()
        self._shift = model.board.lowest - 1
        self.cells = [self._new_cell(mask) for mask in model.candidates]
        """The value of each cell. These are the first variables."""
        others = []
        for each in model.constraints:
            deadline.check()
            cells = [self.cells[cell] for cell in each.cells]
            if isinstance(each, AllDifferent):
                self.model.add_all_different(cells)
            elif isinstance(each, Sum):
                totals = [total + self._shift * sum(each.weights) for total in each.totals]
                self.model.add_linear_expression_in_domain(
                    cp_model.LinearExpr.weighted_sum(cells, each.weights),
                    cp_model.Domain.from_values(totals),
                )
            else:
                others.append(each)
        self._add_as_clauses(others, model.candidates, deadline)

    def decode(self, values: Sequence[int]) -> Digits:
        return tuple(value - self._shift for value in values[: len(self.cells)])

    def _new_cell(self, mask: int) -> cp_model.IntVar:
        if not mask:
            # An empty domain would make the model invalid, not infeasible.
            self.model.add_bool_or([])
        values = [digit + self._shift for digit in digits_in(mask or 1)]
        return self.model.new_int_var_from_domain(cp_model.Domain.from_values(values), "")

    def _add_as_clauses(
        self, constraints: Sequence[Constraint], masks: Sequence[int], deadline: Deadline
    ) -> None:
        numbers = count(len(self.cells) + 1)
        literals: list[dict[int, int]] = [{} for _ in masks]
        for cell in sorted({cell for each in constraints for cell in each.cells}):
            for digit in digits_in(masks[cell]):
                holds, literals[cell][digit] = self.model.new_bool_var(""), next(numbers)
                self.model.add(self.cells[cell] == digit + self._shift).only_enforce_if(holds)
                self.model.add(self.cells[cell] != digit + self._shift).only_enforce_if(~holds)
        circuit = Circuit(next(numbers) - 1, deadline)
        clauses = VariantClauses(masks, literals, circuit)
        for constraint in constraints:
            clauses.require(constraint)
        self._add_circuit(circuit)


MODELS: dict[str, type[BooleanModel]] = {"boolean": BooleanModel, "integer": IntegerModel}
