"""Any SAT solver that reads DIMACS, run once for each solution. Its name holds the command."""

import re
from collections.abc import Sequence

from ..core.deadline import OUT_OF_TIME, Deadline
from ..core.errors import InputError, LimitError, ProgramError
from ..encode.answers import sat_literals
from ..encode.circuit import Clause
from ..encode.cnf import ENCODINGS, Cnf
from ..encode.dimacs import dimacs_text
from ..parallel.program import Program
from .base import Backend, Solutions

_COUNT = re.compile(r"^(?:c )?(conflicts|decisions|propagations) *: *(\d{1,18})\b", re.MULTILINE)
"""As CaDiCaL, Kissat and MiniSat print them."""


class Dimacs(Backend):
    encodings = ENCODINGS

    def solutions(
        self, candidates: Sequence[int], limit: int | None, deadline: Deadline
    ) -> Solutions:
        program = Program.of(self.name.partition(":")[2], self.name)
        cnf = Cnf(self.narrowed(candidates), self.encoding, deadline)
        self.formula_size = (cnf.variable_count, cnf.clause_count)
        clauses = list(cnf)
        while (literals := self._solve(program, cnf.variable_count, clauses, deadline)) is not None:
            yield (digits := cnf.decode(literals))
            clauses.append(cnf.blocking_clause(digits))

    def _solve(
        self, program: Program, variable_count: int, clauses: list[Clause], deadline: Deadline
    ) -> set[int] | None:
        """An assignment that satisfies the clauses, or None if the solver says there is none."""
        run = program.run(dimacs_text(variable_count, clauses, ()), deadline)
        if run.timed_out:
            raise LimitError(OUT_OF_TIME)
        if run.was_killed or run.flooded or (run.code not in (0, 10, 20) and not run.output):
            raise ProgramError(f"{self.name} {run.ending}")
        self.effort.update({name: int(count) for name, count in _COUNT.findall(run.printed)})
        try:
            literals = sat_literals(run.output)
        except InputError as error:
            advice = "put {input} {output} after a solver that answers in a file, as MiniSat does"
            cause = str(error).partition(";")[0]
            raise ProgramError(f"{self.name} {run.ending}; {cause}; {advice}") from None
        if literals is None:
            return None
        named = set(literals)
        true = {v if v in named else -v for v in range(1, variable_count + 1)}
        for number, clause in enumerate(clauses, 1):
            if true.isdisjoint(clause):
                raise ProgramError(f"{self.name} gave an assignment that breaks clause {number}")
        return true
