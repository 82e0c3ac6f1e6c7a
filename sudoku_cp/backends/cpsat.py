"""OR-Tools CP-SAT."""

import atexit
import threading
from collections.abc import Callable, Sequence
from queue import Empty, SimpleQueue

from ortools.sat.python import cp_model

from ..core.board import Digits
from ..core.deadline import Deadline
from ..core.errors import InternalError, LimitError
from ..encode.cpsat_integers import MODELS
from .base import Backend, Solutions

_POLL_SECONDS = 0.05

Decoder = Callable[[Sequence[int]], Digits]


class CpSat(Backend):
    encodings = tuple(MODELS)
    encoding = "boolean"

    def solutions(
        self, candidates: Sequence[int], limit: int | None, deadline: Deadline
    ) -> Solutions:
        encoded = MODELS[self.encoding](self.narrowed(candidates), deadline)
        yield from self.assignments(encoded.model, encoded.decode, limit, deadline)

    def assignments(
        self, model: cp_model.CpModel, decode: Decoder, limit: int | None, deadline: Deadline
    ) -> Solutions:
        """The grid of each assignment that satisfies a CP-SAT model."""
        run = _Run(model, decode, limit)
        # The search runs in a thread so that this one stays free for Ctrl-C and the clock.
        run.thread.start()
        # A caller may leave this generator unfinished. OR-Tools aborts if Python ends under it.
        atexit.register(run.stop)
        try:
            while True:
                deadline.check()
                try:
                    digits = run.found.get(timeout=_POLL_SECONDS)
                except Empty:
                    continue
                if digits is None:
                    break
                yield digits
                run.wanted.release()
        finally:
            run.stop()
            atexit.unregister(run.stop)
            self.effort.update(run.effort)
        if run.status == cp_model.MODEL_INVALID:
            raise InternalError("CP-SAT rejected the model")
        # With one worker, only these two mean that the enumeration is complete.
        if run.status not in (cp_model.OPTIMAL, cp_model.INFEASIBLE):
            raise LimitError("CP-SAT stopped early")


class _Run(cp_model.CpSolverSolutionCallback):
    """One enumeration. It stays a bounded number of solutions ahead of its reader."""

    def __init__(self, model: cp_model.CpModel, decode: Decoder, limit: int | None) -> None:
        super().__init__()
        self.model, self.decode, self.left = model, decode, limit
        self.effort: dict[str, int] = {}
        self.found: SimpleQueue[Digits | None] = SimpleQueue()
        self.wanted = threading.Semaphore(1000)
        self.status = cp_model.MODEL_INVALID
        self.thread = threading.Thread(target=self.solve, daemon=True)
        self.solver = cp_model.CpSolver()
        parameters = self.solver.parameters
        parameters.enumerate_all_solutions = True
        # More workers lose and repeat solutions; its signal handler would swallow Ctrl-C.
        parameters.num_workers = 1
        parameters.catch_sigint_signal = False
        # On exactly-one constraints these cost more than the search that they would save.
        parameters.cp_model_presolve = False
        parameters.cp_model_probing_level = 0
        parameters.linearization_level = 0
        parameters.symmetry_level = 0
        parameters.use_sat_inprocessing = False

    def solve(self) -> None:
        try:
            self.status = self.solver.solve(self.model, self)
            response = self.solver.response_proto
            self.effort = {
                "conflicts": response.num_conflicts,
                "decisions": response.num_branches,
                "propagations": response.num_binary_propagations,
            }
        finally:
            self.found.put(None)

    def stop(self) -> None:
        # A request to stop is lost if it comes before the search has started, so repeat it.
        while self.thread.is_alive():
            self.solver.stop_search()
            self.wanted.release()
            self.thread.join(_POLL_SECONDS)

    def on_solution_callback(self) -> None:
        self.found.put(self.decode(list(self.response_proto.solution)))
        if self.left is not None:
            self.left -= 1
            if not self.left:
                self.stop_search()
        self.wanted.acquire()
