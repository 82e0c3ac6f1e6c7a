"""The general engine against plain Python, on seeded random models."""

from random import Random

import pytest
from support import public

import sudoku_cp as scp
from sudoku_cp import rules
from sudoku_cp.backends import open_backend
from sudoku_cp.backends.mrv import Mrv
from sudoku_cp.core.board import Board
from sudoku_cp.core.deadline import Deadline
from sudoku_cp.core.masks import bit, full_mask, mask_of
from sudoku_cp.encode.table import Table
from sudoku_cp.kernel.general import Engine, Goal, Kind
from sudoku_cp.model import (
    AllDifferent,
    AnyOf,
    Arcs,
    Automaton,
    Connected,
    Model,
    Only,
    Pair,
    Partition,
    Sum,
)
from sudoku_cp.translate import translate


def touching(height, width):
    places = [divmod(at, width) for at in range(height * width)]
    return tuple(
        tuple(at for at, (r, c) in enumerate(places) if abs(r - row) + abs(c - column) == 1)
        for row, column in places
    )


class Maker:
    """Constraints on a few cells. Most hold for a hidden line of digits, so some solutions stay."""

    def __init__(self, seed):
        self.rng = rng = Random(seed)
        self.size = rng.choice([3, 4, 6, 9, 9, 9, 12, 49])
        self.shape = rng.choice([(2, 3), (2, 4), (3, 3)])
        self.cells = range(self.shape[0] * self.shape[1])
        self.hidden = (rng.sample(range(1, self.size + 1), self.size) * 3)[: len(self.cells)]

    def mask(self, share):
        return mask_of(d for d in range(1, self.size + 1) if self.rng.random() < share)

    def some_cells(self, least=1):
        return tuple(self.rng.sample(self.cells, self.rng.randint(least, len(self.cells))))

    def all_different(self):
        return AllDifferent(tuple({self.hidden[c]: c for c in self.some_cells(2)}.values()))

    def sum(self):
        rng, cells = self.rng, self.some_cells()
        choices = rng.choice([[1], [1], [1, -1], [-2, 0, 1, 3], [1, 1, -10, 100]])
        weights = tuple(rng.choice(choices) for _ in cells)
        total = sum(weight * self.hidden[cell] for cell, weight in zip(cells, weights))
        offsets = rng.choice([[0], [0], [0], [1], [-7, 0, 2], range(-40, 1)])
        return Sum(cells, weights, tuple(total + offset for offset in offsets))

    def pair(self):
        first, second = self.rng.sample(self.cells, 2)
        allowed = [self.mask(0.6) for _ in range(self.size)]
        allowed[self.hidden[first] - 1] |= bit(self.hidden[second])
        return Pair((first, second), tuple(allowed))

    def automaton(self):
        rng, states = self.rng, range(self.rng.randint(1, 4))
        moves = tuple(tuple((self.mask(0.5), rng.choice(states)) for _ in range(3)) for _ in states)
        cells = rng.choice([self.all_different().cells, tuple(rng.choices(self.cells, k=4))])
        return Automaton(cells, Arcs(moves, frozenset(rng.choices(states, k=2))))

    def connected(self):
        neighbours = touching(*self.shape)
        return Connected(tuple(self.cells), neighbours, self.mask(0.5), self.rng.random() < 0.2)

    def only(self):
        return Only(self.rng.choice(self.cells), self.mask(0.5))

    def any_of(self):
        rng = self.rng
        kinds = [*self.kinds(), self.only, self.only]
        options = [[rng.choice(kinds)() for _ in range(rng.randint(1, 2))] for _ in range(2)]
        return AnyOf(tuple(self.cells), tuple(map(tuple, options)))

    def kinds(self):
        return self.all_different, self.sum, self.pair, self.automaton, self.connected, self.any_of

    def model(self):
        candidates = tuple(self.mask(2.2 / self.size) | bit(digit) for digit in self.hidden)
        makers = [self.all_different, self.sum, *self.rng.choices(self.kinds(), k=3)]
        return Model(Board(self.size), candidates, tuple(make() for make in makers))


def found_by(engine, candidates, goal, work=50):
    """In many short runs, so that the search is also stopped and resumed everywhere."""
    engine.start(candidates, goal)
    count, digits, exhausted = 0, b"", False
    while not exhausted:
        more, lines, exhausted, *_ = engine.run(work, 7)
        count, digits = count + more, digits + lines
    return count, list(zip(*[iter(digits)] * len(candidates)))


def agrees_with_mrv(model, thorough):
    expected = sorted(Mrv(model).search(Deadline(), None).solutions)
    engine = Engine(Table(model, Deadline()).numbers, thorough)
    assert sorted(found_by(engine, model.candidates, Goal.LIST)[1]) == expected
    assert found_by(engine, model.candidates, Goal.COUNT) == (len(expected), [])
    _, cover = found_by(engine, model.candidates, Goal.COVER)
    assert set(cover) <= set(expected)
    assert list(map(set, zip(*cover))) == list(map(set, zip(*expected)))
    narrowed = (model.candidates[0] & 0x5555_5555, *model.candidates[1:])
    inside = [each for each in expected if bit(each[0]) & narrowed[0]]
    assert sorted(found_by(engine, narrowed, Goal.LIST)[1]) == inside
    return len(expected)


@pytest.mark.parametrize("batch", range(2))
@pytest.mark.slow_except("0")
def test_random_models_have_the_solutions_that_mrv_finds(batch):
    seeds = range(60 * batch, 60 * (batch + 1))
    counts = [agrees_with_mrv(Maker(seed).model(), seed % 2) for seed in seeds]
    assert 0 in counts and max(counts) > 50


def partition_model(seed):
    rng = Random(seed)
    height, width, size = rng.choice([(2, 3, 3), (3, 3, 3), (2, 4, 2), (3, 4, 4), (3, 4, 3)])
    cells, digits = height * width, rng.choice([size, size, size + 1])
    marks = [mask_of(rng.choices(range(1, digits + 1), k=rng.randint(1, 2))) for _ in range(cells)]
    partition = Partition(tuple(range(2 * cells)), touching(height, width), size)
    states = range(3)
    moves = tuple(tuple((rng.randint(1, 31), rng.choice(states)) for _ in range(3)) for _ in states)
    # A machine of many states is seen through more flags.
    moves += ((),) * (300 if seed % 4 == 3 else 0)
    clue = Automaton(tuple(rng.sample(range(2 * cells), 5)), Arcs(moves, frozenset({0, 1})))
    return Model(Board(5), (*[full_mask(cells // size)] * cells, *marks), (partition, clue))


def test_unknown_regions_are_those_that_mrv_finds():
    assert sum(agrees_with_mrv(partition_model(seed), seed % 2) for seed in range(80)) > 60


def test_a_count_of_regions_is_seen_through_flags():
    sets = range(256)
    moves = tuple(tuple((1 << number, seen | 1 << number) for number in range(4)) for seen in sets)
    partition = Partition(tuple(range(24)), touching(3, 4), 3)
    digits = [bit(1 + sum(divmod(at, 4)) % 3) for at in range(12)]

    def count(*regions):
        machine = Arcs(moves, frozenset(seen for seen in sets if seen.bit_count() in regions))
        clue = Automaton((0, 5, 6, 1, 4), machine)
        return agrees_with_mrv(Model(Board(4), (*[15] * 12, *digits), (partition, clue)), True)

    counts = list(map(count, range(1, 5)))
    assert max(counts) < sum(counts) == count(1, 2, 3, 4)


def marked(seed):
    """A sparse 9x9 with rules that a random grid obeys. Its search meets many conflicts."""
    rng = Random(seed)
    grid = scp.solve(scp.generate(seed=seed)).solution.digits
    board = scp.Puzzle.empty().board
    found = []
    for _ in range(14):
        cells = rng.sample(rng.choice(board.houses).cells, rng.randint(2, 4))
        found.append(rules.Killer(tuple(map(board.cell, cells)), sum(grid[cell] for cell in cells)))
    for _ in range(3):
        cells = rng.sample(range(81), rng.choice([3, 8, 20]))
        found.append(rules.Sum(tuple(map(board.cell, cells)), (sum(grid[at] for at in cells),)))
    found.append(rules.XSum("left", 1, sum(grid[: grid[0]])))
    givens = [digit if rng.random() < 0.03 else 0 for digit in grid]
    return scp.Puzzle.empty().with_givens(givens).with_rules(*found), grid


@pytest.mark.slow
def test_learning_and_restarts_lose_no_solution():
    guesses = []
    for seed in 0, 10, 12, 31:
        puzzle, grid = marked(seed)
        model = translate(puzzle)
        plain, thorough = (Engine(Table(model, Deadline()).numbers, each) for each in (False, True))
        count, listed = found_by(plain, model.candidates, Goal.LIST, work=10_000)
        assert grid in listed and len(set(listed)) == count
        assert found_by(thorough, model.candidates, Goal.COUNT, work=10_000)[0] == count
        result = scp.count(puzzle)
        assert result.count == count == scp.count(puzzle, backend="cadical").count
        guesses.append(result.stats.guesses)
    assert max(guesses) > 100


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_leftover_sums_lose_no_solution_where_cages_overlap_or_leave_gaps(seed):
    [made] = scp.generate_many(1, seed=seed, size=6, rules="killer", jobs=1)
    grid, board, rng = made.solution.digits, made.puzzle.board, Random(seed)
    more = [rng.sample(house.cells, 3) for house in rng.sample(board.houses, 2)]
    cages = [rules.Killer(tuple(map(board.cell, c)), sum(grid[at] for at in c)) for c in more]
    model = translate(scp.Puzzle.empty(6).with_rules(*made.puzzle.rules[4:], *cages))
    assert agrees_with_mrv(model, thorough=True)


@pytest.mark.parametrize(("last", "possible"), [(12, True), (11, False)])
def test_cages_that_miss_the_total_of_their_rows_fail_without_a_choice(last, possible):
    totals = enumerate([5, 7, 9, 11, 13, 15, 8, 10, last], 1)
    cages = [rules.Killer(f"r1c{column} r2c{column}", total) for column, total in totals]
    model = translate(scp.Puzzle.empty().with_rules(*cages))
    engine = Engine(Table(model, Deadline()).numbers, thorough=True)
    engine.start(model.candidates, Goal.COUNT)
    progress = engine.run(1_000_000, 1)
    assert (progress.choices > 0) == possible


def test_a_diagram_of_many_nodes_in_a_layer():
    grid = scp.solve(scp.Puzzle.empty(), first=True).solution.digits
    puzzle = scp.Puzzle.empty().with_givens([0] * 14 + list(grid[14:]))
    cells = [0, 9, 1, 10, 2, 11, 3, 12]
    variety = len({grid[at] for at in cells})
    rule = rules.Count(tuple(map(puzzle.board.cell, cells)), (), (variety,), distinct=True)
    assert agrees_with_mrv(translate(puzzle.with_rules(rule)), thorough=False)


def test_a_count_of_dense_solutions():
    [puzzle] = scp.read(public("setting/count415385.json"))
    assert scp.count(puzzle).count == 415_385


def test_a_search_that_starts_again_after_presolve_repeats_no_solution():
    puzzle = scp.Puzzle.empty(6).with_rules("diagonal", rules.Killer("r1c1 r1c2 r1c3 r1c4", 10))
    listed = [solution.digits for solution in scp.solutions(puzzle)]
    assert len(set(listed)) == len(listed) == scp.count(puzzle).count == 8640 // 15


def test_one_question_may_be_asked_in_the_middle_of_another():
    with open_backend("native", translate(scp.Puzzle.empty(6).with_rules("diagonal"))) as solver:
        outer = solver.solutions(solver.model.candidates, None, Deadline())
        first = next(outer)
        assert solver.count(Deadline(), 5).count == 5
        assert len({first, *outer}) == 8640


def test_a_large_board_is_filled():
    assert scp.solve(scp.Puzzle.empty(36), first=True).status == "solved"


@pytest.mark.parametrize(
    "table",
    [
        [],
        [50, 1, (1,)],
        [4, 2, (15,)],
        [4, 2, (15, 15), Kind.ALL_DIFFERENT, (0, 2)],
        [4, 2, (15, 15), Kind.PAIR, (0,)],
        [4, 2, (15, 15), Kind.SUM, (0, 1), (1, 2**62), (5,)],
        [4, 2, (15, 15), Kind.AUTOMATON, (0,), 0, (((15, 7),),), (0,)],
        [4, 2, (15, 15), Kind.AUTOMATON, (0,), 0, (((15, 0),),), (1,)],
        [4, 2, (15, 15), Kind.PARTITION, (0, 1), ((),), 3],
        [4, 2, (15, 15), 99, ()],
    ],
)
def test_a_table_that_is_no_model_is_refused(table):
    with pytest.raises(ValueError, match="cannot work with"):
        Engine(table, thorough=True)


def test_a_machine_of_too_many_states_is_unrolled_along_the_candidates():
    grid = scp.solve(scp.Puzzle.empty(16), first=True).solution.digits
    puzzle = scp.Puzzle.empty(16).with_givens([0] * 20 + list(grid[20:]))
    variety = len(set(grid[:40:2]))
    rule = rules.Count(puzzle.board.cells[:40:2], (), (variety,), distinct=True)
    counts = [scp.count(puzzle.with_rules(rule), backend=b).count for b in ("native", "mrv")]
    assert counts[0] == counts[1] > 0
