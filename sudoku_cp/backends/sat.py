"""pycosat.

It has no time limit and ignores Ctrl-C, and under its propagation limit `itersolve` ends just as
it does when no solution is left. So that limit serves only for restarts of `solve`. A search
runs in this process where it is known to be short, and otherwise in a child that can be killed.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from operator import neg
from random import Random

import pycosat

from ..core.board import Digits
from ..core.deadline import Deadline
from ..encode.cnf import ENCODINGS, Cnf
from ..model import Model
from .base import Backend, Solutions

_FIRST_BUDGET = 2_000_000
"""Propagations before the first restart: under a second."""


class Sat(Backend):
    encodings = ENCODINGS

    def solutions(
        self, candidates: Sequence[int], limit: int | None, deadline: Deadline
    ) -> Solutions:
        model = self.narrowed(candidates)
        if self._is_short():
            events = _run(model, self.encoding, limit)
        else:
            from ..parallel import child

            events = child.stream(_run, model, self.encoding, limit, deadline=deadline)
        variables, clauses = next(events)
        self.formula_size = (variables, clauses)
        if limit == 1:
            # Hearing the child out lets it live on for the next call.
            events = iter(list(events))
        yield from events

    def _is_short(self) -> bool:
        """Boxed boards up to 9x9 take milliseconds, unless the encoding hides the pigeonholes.

        Pencil marks in place of givens can make one take minutes.
        """
        model = self.model
        if model.board.is_ordinary and model.size <= 4:
            return True
        has_marks = any(1 < mask.bit_count() < model.size for mask in set(model.candidates))
        return model.is_plain and model.size <= 9 and self.encoding != "minimal" and not has_marks


def _run(model: Model, encoding: str, limit: int | None) -> Iterator[Digits]:
    """The size of the formula, then its solutions."""
    cnf = Cnf(model, encoding)
    yield cnf.variable_count, cnf.clause_count
    if model.size <= 16 or limit not in (1, 2):
        yield from map(cnf.decode, islice(pycosat.itersolve(cnf), limit))
        return
    blocked: list[list[int]] = []
    while len(blocked) != limit and (assignment := _solve_with_restarts(cnf, blocked)):
        yield (digits := cnf.decode(assignment))
        blocked.append(cnf.blocking_clause(digits))


def _solve_with_restarts(cnf: Cnf, blocked: list[list[int]]) -> list[int] | None:
    """On a large board, one numbering of the variables can take minutes and the next a second."""
    budget, rng = _FIRST_BUDGET, Random(0)
    names = list(range(1, cnf.variable_count + 1))
    answer = pycosat.solve(chain(cnf, blocked), prop_limit=budget)
    while answer == "UNKNOWN":
        budget += budget // 2
        rng.shuffle(names)
        # A negative literal indexes from the end.
        rename = [0, *names, *map(neg, reversed(names))].__getitem__
        clauses = (map(rename, clause) for clause in chain(cnf, blocked))
        answer = pycosat.solve(clauses, prop_limit=budget)
    if answer == "UNSAT":
        return None
    true = set(answer)
    return [variable for variable, name in enumerate(names, 1) if name in true]
