"""The kernel against its plain Python twins."""

from dataclasses import replace

import pytest
from rated_puzzles import NESTED, RATED, before, needing

import sudoku_cp as scp
from sudoku_cp.kernel import _chains, chains as kernel
from sudoku_cp.logic import Position
from sudoku_cp.logic.catalog import FAMILIES, TECHNIQUES, technique_named
from sudoku_cp.logic.chains.finder import ChainFinder
from sudoku_cp.logic.chains.graph import Graph, candidates_of, kernel_graph
from sudoku_cp.logic.chains.search import ChainSearch
from sudoku_cp.logic.chains.trial import refutes_in
from sudoku_cp.logic.easiest_steps import EasiestSteps, count_up_to
from sudoku_cp.logic.layout import Layout

ONES = kernel.packed([1] * 16)
FINDERS = [each.find for each in TECHNIQUES if isinstance(each.find, ChainFinder)]


def in_python(position):
    """The same position, with the kernel's patterns turned off."""
    plain = Layout(position.board, ())
    plain.is_classic = False
    return replace(position.with_full_budget(), layout=plain)


@pytest.mark.parametrize("rated", RATED, ids=lambda each: f"{each.rating}-{each.technique}")
def test_patterns_in_bulk(rated):
    start = Position.of(scp.parse(rated.puzzle))
    fast, plain = (
        EasiestSteps(start, count_up_to(4.4)),
        EasiestSteps(in_python(start), count_up_to(4.4)),
    )
    assert set(fast) == set(plain)
    assert fast.position == plain.position


@pytest.mark.slow
def test_each_pattern_applies_exactly_where_python_finds_it():
    names = [name for name in kernel.PATTERNS if not name.startswith("hidden-single")]
    starts = [Position.of(scp.parse(each.puzzle)) for each in RATED[::8]]
    hardest = dict.fromkeys(each.technique for each in RATED if 3 <= each.rating <= 7.5)
    stuck = [before(name)[0] for name in hardest]
    for position in starts + stuck:
        for name in names:
            found = next(iter(technique_named(name).find(in_python(position))), None)
            assert kernel.apply(position.packed, name) == (found and position.after(found).masks), (
                name
            )


@pytest.mark.parametrize("hardest", ["unique-rectangle", "unique-loop", "bug", "region-chain"])
def test_uniqueness_patterns_are_those_that_python_finds(hardest):
    for position in scp.explain(needing(hardest)).positions[::3] + before(hardest)[:1]:
        for technique in map(technique_named, FAMILIES["uniqueness"]):
            assert list(technique.find(position)) == list(technique.find(in_python(position)))


def keeping(places):
    """An empty grid where each given digit has, in each given row, only the given columns."""
    masks = [511] * 81
    for (digit, row), columns in places.items():
        for column in set(range(9)) - set(columns):
            masks[9 * row + column] &= ~(1 << digit - 1)
    return Position.of(scp.Puzzle.empty()).changed(masks)


@pytest.mark.parametrize(
    ("name", "places", "eliminations"),
    [
        ("swordfish", {(1, 0): [0, 3], (1, 3): [3, 6], (1, 6): [6, 0]}, 18),
        ("jellyfish", {(1, 0): [0, 3], (1, 3): [3, 6], (1, 6): [6, 8], (1, 7): [8, 0]}, 20),
        ("hidden-quad", {(1, 0): [0, 3], (2, 0): [3, 6], (3, 0): [6, 8], (4, 0): [8, 0]}, 20),
    ],
)
def test_patterns_too_rare_for_random_puzzles(name, places, eliminations):
    [step] = technique_named(name).find(keeping(places))
    assert len(step.eliminations) == eliminations
    assert not kernel.apply(keeping(dict(list(places.items())[1:])).packed, name)


def assert_same_chain(position, finder):
    plain = ChainSearch(Graph(position.with_full_budget()), finder.means).shortest(finder.forms)
    assert kernel_graph(position).shortest(finder.means, finder.forms) == plain
    return plain


@pytest.mark.parametrize("finder", FINDERS, ids=lambda each: each.name)
@pytest.mark.slow_except("cycle", "forcing", "nishio", "cell", "region")
def test_chains_on_classic(finder):
    assert assert_same_chain(before(finder.name)[0], finder)


@pytest.mark.parametrize("rule", ["diagonal", "killer", "non-consecutive", "jigsaw"])
@pytest.mark.slow_except("jigsaw")
def test_chains_on_variants(rule):
    puzzle = scp.generate(seed=2, size=6, rules=[rule])
    position = scp.explain(puzzle, techniques="rule").positions[-1]
    chains = [assert_same_chain(position, finder) for finder in FINDERS]
    assert any(chains)


@pytest.mark.parametrize("reach", [1, 2, 81])
@pytest.mark.slow_except("81")
def test_trials(reach):
    position = scp.explain(NESTED, techniques="singles,locked-candidates").positions[-1]
    candidates = candidates_of(position)[::12]
    plain = [refutes_in(Graph(position.with_full_budget()), each, reach) for each in candidates]
    assert [kernel_graph(position).refutes(each, reach) for each in candidates] == plain
    assert False in plain and (True in plain or reach == 1)


@pytest.mark.parametrize(
    "call",
    [
        lambda: kernel.settle(bytes(160), 3),
        lambda: kernel.deadly(bytes(160)),
        lambda: _chains.apply(bytes(162), 99),
        lambda: kernel.Graph(17, bytes(578), b"", b""),
        lambda: kernel.Graph(4, ONES, kernel.packed([0, 1, 2, 16]), b""),
        lambda: kernel.Graph(4, ONES, kernel.packed([0, 1, 2]), b""),
        lambda: kernel.Graph(4, ONES, b"", kernel.packed([0, 64])),
        lambda: kernel.Graph(4, ONES, b"", b"").refutes(1, 2),
        lambda: kernel.Graph(4, ONES, b"", b"").nested(4, int),
        lambda: kernel.Graph(4, ONES, b"", b"").braids_refute(0, -1, int),
        lambda: _chains.shortest(None, 1, 1),
    ],
)
def test_arguments_that_do_not_fit_are_refused(call):
    with pytest.raises(ValueError):
        call()
