"""Solutions follow no pattern, and seeds keep their meaning."""

from collections import Counter
from hashlib import sha256
from itertools import combinations
from random import Random

import pytest

import sudoku_cp as scp
from sudoku_cp.core.deadline import Deadline
from sudoku_cp.generator.filling import random_grid


def unevenness(grids, size):
    """Chi-squared of the digits in each cell, over its degrees of freedom: about 1 by chance."""
    expected = len(grids) / size
    cells = [Counter(digits) for digits in zip(*grids)]
    squares = sum((cell[d] - expected) ** 2 for cell in cells for d in range(1, size + 1))
    return squares / expected / (len(cells) * (size - 1))


def rising_share(grids, size):
    """Of the neighbours in the first row, the share in which the right one is larger."""
    pairs = [(grid[at], grid[at + 1]) for grid in grids for at in range(size - 1)]
    return sum(left < right for left, right in pairs) / len(pairs)


def assert_no_pattern(grids, size):
    assert unevenness(grids, size) < 1.5
    assert 0.38 < rising_share(grids, size) < 0.62
    assert max(Counter(grid[0] for grid in grids).values()) < len(grids) * (1 / size + 0.25)


@pytest.mark.parametrize(
    "order",
    [
        {},
        {"size": 6},
        {"size": 6, "rules": "diagonal"},
        {"size": 6, "rules": "anti-king"},
        {"size": 4, "rules": "killer"},
        {"size": 5, "rules": "jigsaw"},
        {"size": 6, "rules": "latin"},
        {"size": 4, "rules": "samurai"},
    ],
    ids=str,
)
@pytest.mark.slow
def test_solutions_follow_no_pattern(order):
    made = scp.generate_many(30, seed=100, jobs=1, **order)
    assert_no_pattern([each.solution.digits for each in made], order.get("size", 9))


@pytest.mark.parametrize(
    ("size", "rules", "backend"),
    [
        *((9, [rule], "auto") for rule in ("diagonal", "windoku", "anti-knight")),
        *((6, [], backend) for backend in ("sat", "cadical", "csp", "propagate")),
        (12, [], "auto"),
    ],
)
def test_grids_follow_no_pattern(size, rules, backend):
    blank, rng = scp.Puzzle.empty(size).with_rules(*rules), Random(1)
    assert_no_pattern([random_grid(blank, backend, rng, Deadline()) for _ in range(20)], size)


def test_the_measures_notice_a_solvers_own_grids():
    blank = scp.Puzzle.empty(6).with_rules("diagonal")
    starts = [blank.with_given(6, 6, digit) for digit in range(1, 7)]
    grids = [each.digits for start in starts for each in scp.solutions(start, limit=5)]
    assert unevenness(grids, 6) > 3


def test_a_variant_is_the_same_on_every_back_end():
    backends = ("auto", "sat", "cadical", "cpsat", "csp", "mrv")
    assert len({scp.generate(seed=1, size=4, rules="diagonal", backend=b) for b in backends}) == 1


def test_graded_orders_that_differ_share_no_grid():
    orders = [
        {"difficulty": "easy"},
        {"difficulty": "medium"},
        {"difficulty": "medium", "symmetry": "rotate180"},
        {"difficulty": "medium", "minimal": True},
        {"difficulty": "medium", "clues": 30},
        {"max_rating": 2.3},
        {},
    ]
    runs = [{each.solution for each in scp.generate_many(8, seed=1, **o)} for o in orders]
    assert not any(one & other for one, other in combinations(runs, 2))


@pytest.mark.parametrize(
    ("order", "digest"),
    [
        ({"n": 200}, "a9aa935b7544"),
        ({"n": 3, "backend": "mrv", "symmetry": "rotate180"}, "7d537cd8ea02"),
        ({"n": 3, "minimal": True, "symmetry": "mirror"}, "057087736b65"),
        ({"n": 2, "clues": 21}, "56d8cf194ca9"),
        ({"n": 5, "size": 6}, "153e3e93efe3"),
    ],
)
def test_ungraded_plain_orders_give_what_version_1_0_gave(order, digest):
    lines = "".join(each.puzzle.to_line() for each in scp.generate_many(**order, seed=7, jobs=1))
    assert sha256(lines.encode()).hexdigest().startswith(digest)
