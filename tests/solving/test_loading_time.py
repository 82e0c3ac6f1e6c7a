"""How the time that a solver's library takes to load bears on a time limit."""

import pytest
from support import SEVENTEEN

import sudoku_cp as scp
from sudoku_cp.backends.mrv import Mrv
from sudoku_cp.core import deadline
from sudoku_cp.solving import verdicts


@pytest.mark.parametrize(
    ("timeout", "left"), [(5, 4), (1.5, 0.5), (1, 0.3), (0.5, 0.3), (0.1, 0.1)]
)
def test_a_second_of_loading_counts_but_leaves_time_to_search(monkeypatch, timeout, left):
    clock, budgets = [0.0], []

    class SlowToLoad(Mrv):
        name = "mrv"

        def __init__(self, model):
            super().__init__(model)
            clock[0] += 1

        def solutions(self, candidates, limit, deadline):
            budgets.append(deadline.remaining)
            return super().solutions(candidates, limit, deadline)

    monkeypatch.setattr(deadline, "monotonic", lambda: clock[0])
    monkeypatch.setattr(verdicts, "open_backend", lambda name, model, encoding: SlowToLoad(model))
    assert scp.solve(SEVENTEEN, backend="mrv", timeout=timeout).status == "unique"
    assert budgets == [pytest.approx(left)]
