"""Our own C++: the SIMD kernel for classic 9x9, and the general engine for every other model."""

from collections.abc import Generator, Iterable, Sequence

from ..core.board import CLASSIC, Digits
from ..core.deadline import Deadline
from ..core.errors import LimitError
from ..encode.table import TOO_LARGE, Table
from ..kernel import classic
from ..kernel.general import Engine, Goal, Progress
from ..model import AllDifferent, Constraint, Model, Pair, presolve
from .base import Backend, Solutions, Tallies

_STAGES = (
    (20_000, (presolve.leftover_digits, presolve.count_choices)),
    (600_000, (presolve.extreme_combinations,)),
)
"""After so much work on one question, these add constraints and the search starts again, on a
thorough engine. Each stage takes about as long as that work, so an easy puzzle never pays for what
only a hard one needs."""
_SLICE = 1_000_000
"""Work between two looks at the clock: some 10 ms."""
_MOST_AT_ONCE = 1000


class Native(Backend):
    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self._is_classic = model.is_plain and model.board.box == CLASSIC.box
        self._idle: Engine | None = None
        self._implied: list[Constraint] = []
        self._stage = 0

    def solutions(
        self, candidates: Sequence[int], limit: int | None, deadline: Deadline
    ) -> Solutions:
        if self._is_classic:
            for _, found, guesses in classic.explore(candidates, limit, listing=True):
                self.effort.update(guesses=guesses)
                yield from map(classic.digits_of, classic.each_of(found))
                deadline.check()
        else:
            yield from self._listed(candidates, Goal.LIST, limit, deadline)

    def covering(self, known: Iterable[Digits], deadline: Deadline) -> Solutions:
        if self._is_classic:
            return super().covering(known, deadline)
        return self._listed(self.model.candidates, Goal.COVER, None, deadline)

    def tallies(self, candidates: Sequence[int], limit: int | None, deadline: Deadline) -> Tallies:
        if self._is_classic:
            for count, _, guesses in classic.explore(candidates, limit, listing=False):
                self.effort.update(guesses=guesses)
                yield count
                deadline.check()
            return
        told = 0
        for count, _ in self._explore(candidates, Goal.COUNT, limit, deadline):
            if count > told:
                yield count - told
                told = count

    def _listed(
        self, candidates: Sequence[int], goal: Goal, limit: int | None, deadline: Deadline
    ) -> Solutions:
        told: set[Digits] = set()
        for _, progress in self._explore(candidates, goal, limit, deadline):
            may_start_again = self._stage < len(_STAGES)
            for start in range(0, len(progress.digits), len(candidates)):
                digits = tuple(progress.digits[start : start + len(candidates)])
                if digits not in told:
                    if may_start_again:
                        told.add(digits)
                    yield digits

    def _explore(
        self, candidates: Sequence[int], goal: Goal, limit: int | None, deadline: Deadline
    ) -> Generator[tuple[int, Progress], None, None]:
        """Each slice of the search, after how many solutions it has found since it last started."""
        # The caller may ask another question before it has had all the answers to this one.
        engine, self._idle = self._idle or self._built(deadline), None
        engine.start(candidates, goal)
        count = work = 0
        try:
            while True:
                deadline.check()
                stage = self._stage
                budget = _STAGES[stage][0] - work if stage < len(_STAGES) else _SLICE
                most = min(limit - count, _MOST_AT_ONCE) if limit else _MOST_AT_ONCE
                progress = engine.run(budget, most)
                count, work = count + progress.found, work + progress.work
                self.effort["guesses"] += progress.choices
                yield count, progress
                if progress.exhausted or count == limit:
                    return
                if stage < len(_STAGES) and progress.work >= budget and self._presolve(deadline):
                    engine = self._built(deadline)
                    engine.start(candidates, goal)
                    count = 0
        finally:
            self._idle = engine

    def _presolve(self, deadline: Deadline) -> bool:
        """Go to the next stage. Returns whether its engine would be another."""
        implied = [
            each for derive in _STAGES[self._stage][1] for each in derive(self.model, deadline)
        ]
        self._implied += implied
        self._stage += 1
        kinds = set(map(type, self.model.constraints))
        return bool(implied) or (self._stage == 1 and not kinds <= {AllDifferent, Pair})

    def _built(self, deadline: Deadline) -> Engine:
        table = Table(self.model, deadline)
        table.add(self._implied)
        try:
            return Engine(table.numbers, thorough=self._stage > 0)
        except MemoryError:
            raise LimitError(TOO_LARGE) from None
