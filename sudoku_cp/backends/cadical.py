"""CaDiCaL through PySAT: the formula is loaded once, and what it learns serves every later call."""

from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from time import process_time
from typing import Any

from pysat.solvers import Cadical195

from ..core.deadline import Deadline
from ..core.masks import digits_in
from ..encode.cnf import ENCODINGS, Cnf
from ..model import Model
from .base import Backend, Solutions

_LOAD_BATCH = 50_000
_LONGEST_SLICE = 0.4
_REPORTED = ("conflicts", "decisions", "propagations")
_OPTIONS = {
    # These passes would run again in every slice, and no conflict budget limits them.
    **dict.fromkeys(("elim", "lucky", "probe", "subsume", "vivify", "walk"), 0),
    # A slice ends before the solver would switch to this mode, which fills large boards sooner.
    "stabilizeonly": 1,
}


class Cadical(Backend):
    encodings = ENCODINGS

    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self._solver: Any = None
        self._last_variable = 0
        # In the main thread PySAT turns Ctrl-C into its own error and leaves the signal blocked.
        self._thread = ThreadPoolExecutor(1)

    def solutions(
        self, candidates: Sequence[int], limit: int | None, deadline: Deadline
    ) -> Solutions:
        if self._solver is None:
            self._load(deadline)
        assumptions = []
        for literals, mask, opened in zip(self._cnf.literals, candidates, self.model.candidates):
            if mask != opened:
                if mask.bit_count() == 1 and mask.bit_length() in literals:
                    assumptions.append(literals[mask.bit_length()])
                else:
                    assumptions += [
                        -literals[d] for d in digits_in(opened & ~mask) if d in literals
                    ]
        switch = 0
        try:
            while self._satisfiable(assumptions, deadline):
                digits = self._cnf.decode(self._solver.get_model()[: len(self._cnf.meanings)])
                yield digits
                if not switch:
                    # Blocking clauses hold only while this is assumed, so they last for this call.
                    switch = self._last_variable = self._last_variable + 1
                    assumptions.append(switch)
                self._solver.add_clause([-switch, *self._cnf.blocking_clause(digits)])
        finally:
            if switch and self._solver is not None:
                self._solver.add_clause([-switch])

    def close(self) -> None:
        self._thread.shutdown()
        if self._solver is not None:
            self._solver.delete()
            self._solver = None

    def formula(self, deadline: Deadline) -> Cnf:
        return Cnf(self.model, self.encoding, deadline)

    def _load(self, deadline: Deadline) -> None:
        cnf, solver = self.formula(deadline), Cadical195()
        solver.configure(_OPTIONS)
        clauses = iter(cnf)
        while batch := list(islice(clauses, _LOAD_BATCH)):
            deadline.check()
            for clause in batch:
                solver.add_clause(clause)
        self._cnf, self._solver, self._last_variable = cnf, solver, cnf.variable_count
        self.formula_size = (cnf.variable_count, cnf.clause_count)
        # Slices are counted in conflicts, not seconds, so that the answers repeat exactly.
        self._conflicts = max(50, min(3000, 150_000_000 // (cnf.clause_count + 1)))

    def _satisfiable(self, assumptions: list[int], deadline: Deadline) -> bool:
        """CaDiCaL cannot be interrupted, so it runs in slices with a look at the clock between."""
        while True:
            deadline.check()
            self._solver.conf_budget(self._conflicts)
            start = process_time()
            answer = self._thread.submit(self._solver.solve_limited, assumptions).result()
            totals = self._solver.accum_stats()
            self.effort = Counter({name: totals[name] for name in _REPORTED})
            if process_time() - start > _LONGEST_SLICE:
                # Here, stopping on time matters more than finding the same solution first.
                self._conflicts = max(20, self._conflicts // 2)
            if answer is not None:
                return bool(answer)
