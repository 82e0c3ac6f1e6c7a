"""Trial-and-error depth and braids against their definitions, in plain Python."""

import pytest
from rated_puzzles import HARD, RATED, THREE_DEEP

import sudoku_cp as scp
from sudoku_cp.kernel import classic
from sudoku_cp.logic import Position
from sudoku_cp.logic.chains.graph import Graph, kernel_graph


class Trials:
    def __init__(self, puzzle):
        graph = Graph(Position.of(scp.parse(puzzle)))
        self.start = set(graph.units)
        self.units = [set(unit.members) for unit in graph.all_units]
        self.rivals = {each: set(graph.rivals(each)) for each in graph.units}

    def after(self, live, depth):
        """What trials so deep leave, or None after a contradiction."""
        while True:
            before = live
            for unit in self.units:
                if not (left := unit & live):
                    return None
                if len(left) == 1:
                    live = live - self.rivals[left.pop()]
            for each in before if depth and live == before else ():
                if self.after(live - self.rivals[each], depth - 1) is None:
                    live = live - {each}
                    break
            if live == before:
                return live

    def has_braid(self, live, target, length):
        """Tries every order of the singles that the target forces."""
        live = live - self.rivals[target]
        left = [unit & live for unit in self.units]
        if not all(left) or length == 1:
            return not all(left)
        forced = {each for unit in left if len(unit) == 1 for each in unit}
        news = (each for each in forced if self.rivals[each] & live)
        return any(self.has_braid(live, each, length - 1) for each in news)

    def braids_refute(self, candidate, longest):
        live = self.start - self.rivals[candidate]
        while live := self.after(live, 0):
            if not (lost := {each for each in live if self.has_braid(live, each, longest)}):
                return False
            live -= lost
        return True

    def finish(self, depth):
        return 4 * len(self.after(self.start, depth)) == len(self.units)


@pytest.mark.parametrize("puzzle", [each.puzzle for each in RATED[::6]] + [HARD])
def test_depth_up_to_one(puzzle, monkeypatch):
    trials = Trials(puzzle)
    expected = next((depth for depth in (0, 1) if trials.finish(depth)), 2)
    for engine in classic.ENGINES:
        monkeypatch.setattr(classic, "ENGINE", engine)
        assert classic.depth(puzzle.encode(), 1) == bytes([expected])


@pytest.mark.parametrize("engine", classic.ENGINES)
def test_deeper_puzzles(engine, monkeypatch):
    monkeypatch.setattr(classic, "ENGINE", engine)
    puzzles = (HARD + THREE_DEEP).encode()
    assert [list(classic.depth(puzzles, most)) for most in (1, 2, 3)] == [[2, 2], [2, 3], [2, 3]]
    with pytest.raises(ValueError):
        classic.depth(puzzles, 4)


@pytest.mark.slow
def test_braids_of_each_length():
    trials, graph = Trials(HARD), kernel_graph(Position.of(scp.parse(HARD)))

    def needed(candidate):
        return next((n for n in range(5) if graph.braids_refute(candidate, n, lambda: None)), None)

    examples = {needed(candidate): candidate for candidate in sorted(trials.start)}
    for length in (2, 3):
        assert trials.braids_refute(examples[length], length)
        assert not trials.braids_refute(examples[length], length - 1)
