"""Variants whose clues are drawn for each puzzle."""

from itertools import pairwise

import pytest

import sudoku_cp as scp
from sudoku_cp import rules as r
from sudoku_cp.generator import runs
from sudoku_cp.generator.boards import CLUE_RULES, DRAWN_RULES
from sudoku_cp.rules.dots import Mark, Negative

CLASSES = {
    "killer": r.Killer,
    "thermometer": r.Thermometer,
    "arrow": r.Arrow,
    "kropki": r.WhiteDot | r.BlackDot | r.NonConsecutive | r.NegativeRatio,
    "xv": r.XV | r.NegativeXV,
    "sandwich": r.Sandwich,
    "greater-than": r.GreaterThan,
}
MOVES = {
    "rotate180": lambda row, column: (10 - row, 10 - column),
    "rotate90": lambda row, column: (column, 10 - row),
    "mirror": lambda row, column: (row, 10 - column),
    "flip": lambda row, column: (10 - row, column),
    "diagonal": lambda row, column: (column, row),
}


def made(n=1, **order):
    return list(scp.generate_many(n, **{"seed": 1, "jobs": 1, "timeout": 100, **order}))


def assert_unique(each):
    result = scp.solve(each.puzzle, backend="sat")
    assert (result.status, result.solution) == ("unique", each.solution)


def test_every_drawn_rule_is_known_by_name():
    assert r.DRAWN == DRAWN_RULES


@pytest.mark.parametrize("name", CLUE_RULES)
def test_each_kind_is_unique_with_few_givens(name):
    [each] = made(rules=name)
    assert each.puzzle.clue_count <= 8
    assert len(each.puzzle.rules) > 8
    assert all(isinstance(rule, CLASSES[name]) for rule in each.puzzle.rules)
    assert scp.solve(each.puzzle).status == "unique"


@pytest.mark.parametrize(
    ("name", "level"),
    [("killer", "hard"), ("arrow", "medium"), *((name, "easy") for name in CLUE_RULES[1:])],
)
@pytest.mark.slow_except("killer", "medium")
def test_each_kind_comes_at_the_level_ordered(name, level):
    [each] = made(rules=name, size=6, difficulty=level)
    assert_unique(each)
    assert scp.rate(each.puzzle).level == level


@pytest.mark.slow
def test_a_variant_technique_can_be_ordered_at_any_of_its_difficulties():
    [each] = made(rules="killer", requires="rule-of-45", min_rating=3.0)
    assert each.technique == "rule-of-45"


def test_an_easy_killer_has_no_givens_and_few_cages_of_one_cell():
    [each] = made(rules="killer", difficulty="easy")
    assert (each.puzzle.clue_count, scp.rate(each.puzzle).level) == (0, "easy")
    assert sum(len(cage.cells) == 1 for cage in each.puzzle.rules) <= 2


@pytest.mark.slow
@pytest.mark.parametrize("name", CLUE_RULES)
def test_each_kind_can_be_diabolical_with_few_givens(name):
    [each] = made(rules=name, difficulty="diabolical")
    assert (each.level, each.rating) == ("diabolical", scp.rate(each.puzzle).rating)
    assert each.puzzle.clue_count <= 8


def test_a_level_that_a_small_board_does_not_reach_ends_soon_and_says_why(monkeypatch):
    monkeypatch.setattr(runs, "_PATIENCE_FOR_A_LONG_SHOT", 0.2)
    with pytest.raises(scp.LimitError, match="so small a board is seldom so hard"):
        made(rules="killer", size=4, difficulty="extreme", timeout=None)


@pytest.mark.parametrize("symmetry", MOVES)
@pytest.mark.slow_except("rotate180")
def test_cages_follow_the_symmetry_and_are_connected(symmetry):
    for each in made(2, rules="killer", symmetry=symmetry):
        cages = {frozenset(cell[:2] for cell in cage.cells) for cage in each.puzzle.rules}
        assert {frozenset(MOVES[symmetry](*cell) for cell in cage) for cage in cages} == cages
        assert sum(map(len, cages)) == len(set().union(*cages)) == 81
        assert sum(len(cage) == 1 for cage in cages) <= 2
        for cage in cages:
            reached = {min(cage)}
            for _ in cage:
                reached |= {
                    (a, b) for a, b in cage for c, d in reached if abs(a - c) + abs(b - d) < 2
                }
            assert reached == cage


@pytest.mark.parametrize("rules", ["kropki", "xv", ["kropki", "xv", "greater-than"]], ids=str)
@pytest.mark.parametrize("order", [{}, {"min_rating": 3.2, "max_rating": 4.9}], ids=str)
@pytest.mark.slow_except("{}-xv")
def test_all_marks_are_shown_whenever_the_puzzle_says_so(rules, order):
    for each in made(1 if order else 4, rules=rules, size=6, **order):
        puzzle = each.puzzle
        edges = [
            frozenset(rule.cells) for rule in puzzle.rules if isinstance(rule, Mark | r.GreaterThan)
        ]
        assert len(edges) == len(set(edges))
        for rule in puzzle.rules:
            if isinstance(rule, Negative):
                assert set(rule.exempt) == rule.marked(puzzle.rules)
        assert_unique(each)


def test_lines_neither_overlap_nor_cross():
    for each in made(3, rules=["thermometer", "arrow"]):
        paths = [rule.cells_on(each.puzzle.board) for rule in each.puzzle.rules]
        cells = [cell for path in paths for cell in path]
        middles = [(a.row + b.row, a.column + b.column) for p in paths for a, b in pairwise(p)]
        assert len(cells) == len(set(cells))
        assert len(middles) == len(set(middles))
        assert {type(rule) for rule in each.puzzle.rules} == {r.Thermometer, r.Arrow}


@pytest.mark.parametrize(
    "order",
    [
        {"rules": ["arrow", "jigsaw"], "size": 6},
        {"rules": ["greater-than", "latin"], "size": 5},
        {"rules": ["thermometer", "samurai"], "size": 4},
        {"rules": ["kropki", "non-consecutive"], "size": 6},
        {"rules": ["killer", "xv", "diagonal"], "size": 6},
        {"rules": "Greater Than", "size": 4, "backend": "sat"},
    ],
    ids=str,
)
def test_clues_mix_with_other_rules_and_boards(order):
    assert_unique(*made(**order))


def test_givens_follow_the_count_and_the_symmetry():
    [each] = made(rules="sandwich", size=6, clues=8, symmetry="rotate180")
    given = [bool(digit) for digit in each.puzzle.givens]
    assert sum(given) == 8
    assert given == given[::-1]


def test_workers_change_nothing_and_kinds_share_no_grid():
    arrows = made(3, rules="arrow", size=6)
    assert arrows == made(3, rules="arrow", size=6, jobs=2)
    others = made(3, rules="xv", size=6)
    assert not {each.solution.digits for each in arrows} & {each.solution.digits for each in others}


@pytest.mark.parametrize(
    ("order", "message"),
    [
        ({"rules": ["sandwich", "samurai"]}, "only on one square grid"),
        ({"rules": "arrow", "pattern": "x.." * 27}, "takes no pattern"),
        ({"requires": "rule-of-45"}, "needs a rule"),
    ],
)
def test_an_impossible_order_is_refused(order, message):
    with pytest.raises(scp.UsageError, match=message):
        scp.generate_many(1, **order)
