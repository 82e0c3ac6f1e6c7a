"""Generating, minimising and comparing puzzles beyond one boxed square."""

from dataclasses import replace
from random import Random

import pytest
from random_rules import BOARDS, blank, checked_solutions, random_rule
from support import invoke, records

import sudoku_cp as scp
from sudoku_cp import rules as r
from sudoku_cp.core.board import Board
from sudoku_cp.core.notes import Notes


def is_unique(puzzle):
    return scp.solve(puzzle, backend="cadical").status == "unique"


def without_each_given(puzzle):
    cells = [cell for cell, digit in zip(puzzle.board.cells, puzzle.givens) if digit]
    return [puzzle.with_given(*cell, None) for cell in cells]


def turned(puzzle):
    """By 180 degrees."""
    return puzzle.with_givens(puzzle.givens[::-1])


@pytest.mark.parametrize(
    ("order", "board"),
    [
        ({"rules": "latin", "size": 5}, Board(5)),
        ({"rules": "Latin", "size": "2x3"}, Board(6)),
        ({"rules": "samurai", "size": 4}, Board.of(4).as_samurai()),
        ({"size": Board(4, (2, 2), lowest=0)}, Board(4, (2, 2), lowest=0)),
        ({"size": Board(6, (2, 3), height=4)}, Board(6, (2, 3), height=4)),
    ],
)
def test_minimal_and_symmetric(order, board):
    puzzle = scp.generate(seed=1, jobs=1, minimal=True, symmetry="rotate180", **order)
    assert (puzzle.board, puzzle.rules) == (board, ())
    assert [*map(bool, puzzle.givens)] == [*map(bool, turned(puzzle).givens)]
    assert is_unique(puzzle)
    assert not any(map(is_unique, without_each_given(puzzle)))


@pytest.mark.parametrize("rule", ["samurai", "latin"])
def test_a_graded_board_survives_a_pipe(rule):
    order = "--rule", rule, "--difficulty", "medium", "--seed", "1", "--jobs", "1"
    made = invoke("generate", *order).stdout
    assert scp.parse(made).board == (Board(9) if rule == "latin" else Board.of("samurai"))
    assert records(invoke("rate", "--format", "jsonl", stdin=made))[0]["level"] == "medium"


@pytest.mark.parametrize(
    ("order", "message"),
    [
        ({"rules": ["samurai", "jigsaw"]}, "different boards"),
        ({"rules": ["samurai", "latin"]}, "different boards"),
        ({"rules": "jigsaw", "size": "samurai"}, "one square grid"),
        ({"rules": "samurai", "size": 25}, "4 to 16"),
        ({"rules": "samurai", "size": 7}, "boxes"),
        ({"rules": "latin", "clues": 7}, "at least 8"),
        ({"size": Board(6, (2, 3), height=4), "symmetry": "rotate90"}, "not have the symmetry"),
        ({"size": scp.Puzzle.empty(4).with_layer("shade").board}, "layers"),
    ],
)
def test_refusals(order, message):
    with pytest.raises(scp.SudokuError, match=message):
        scp.generate_many(1, **order)


@pytest.mark.parametrize("name", [name for name in BOARDS if name != "regions"])
@pytest.mark.slow_except("boxed", "overlapping")
def test_minimize_and_canonical_agree_with_the_checker(name):
    rng, board, tried = Random(name), BOARDS[name], 0
    for _ in range(12):
        rules = [random_rule(rng, board) for _ in range(2)]
        if not (solutions := checked_solutions(puzzle := blank(board, *rules))):
            continue
        digits = rng.choice(solutions)
        in_layers = list(zip(board.variables, digits))[board.cell_count :]
        pins = [r.Table([cell], [[board.values[digit - 1]]]) for cell, digit in in_layers]
        puzzle = puzzle.with_givens(digits[: board.cell_count]).with_rules(*pins)
        bare = scp.minimize(puzzle, seed=1, drop_rules=tried % 2 == 0)
        assert checked_solutions(bare) == [digits]
        fewer = without_each_given(bare)
        if tried % 2 == 0:
            fewer += map(bare.without_rules, bare.rules)
        else:
            assert bare.rules == puzzle.rules
        assert not any(map(is_unique, fewer))
        assert len(checked_solutions(scp.canonical(bare))) == 1
        tried += 1
    assert tried > 1


def test_minimize_drops_rules_only_on_request():
    puzzle = scp.generate(seed=1, size=4, rules="killer")
    spare = r.Killer(["r1c1", "r1c2", "r1c3", "r1c4"], 10)
    document = scp.convert(puzzle.with_rules(spare), "json")
    kept, dropped = (
        scp.parse(invoke("minimize", "--seed", "1", "--format", "json", *x, stdin=document).stdout)
        for x in ([], ["--drop-rules"])
    )
    assert spare in kept.rules
    assert set(dropped.rules) <= set(puzzle.rules)
    assert is_unique(dropped)


@pytest.mark.parametrize(
    "order", [{"rules": "samurai", "size": 4}, {"rules": "latin"}, {"size": Board(6, height=4)}]
)
def test_a_turned_and_renamed_puzzle_is_a_duplicate(order):
    one, other = (made.puzzle for made in scp.generate_many(2, seed=1, jobs=1, **order))
    copy = one.with_givens(digit and digit % one.size + 1 for digit in turned(one).givens)
    assert list(scp.dedupe([one, copy, other])) == [one, other]
    assert scp.canonical(copy) == scp.canonical(one)
    assert is_unique(scp.canonical(one))


def test_a_board_from_0_has_the_class_of_a_plain_one():
    ones = scp.generate(seed=1, size=6)
    zeros = replace(ones, board=replace(ones.board, lowest=0))
    assert scp.canonical(zeros).givens == scp.canonical(ones).givens
    assert len(list(scp.dedupe([ones, zeros]))) == 2


def test_puzzles_that_differ_only_in_rules_that_were_not_understood_are_kept():
    one = replace(scp.generate(seed=1), notes=Notes(text="Shaded cells are prime."))
    other = replace(one, notes=Notes(text="Shaded cells are even."))
    assert [each.notes for each in scp.dedupe([one, other, one])] == [one.notes, other.notes]
    assert scp.canonical(one) == one


def test_where_all_dots_are_shown_none_is_dropped_alone():
    grid = scp.parse(scp.solve(scp.generate(seed=2, size=6)).solution.to_line())
    cells = dict(zip(grid.board.cells, grid.givens))
    dots = [
        r.WhiteDot([(row, column), other])
        for (row, column), digit in cells.items()
        for other in ((row + 1, column), (row, column + 1))
        if cells.get(other) in (digit - 1, digit + 1)
    ]
    puzzle = grid.with_rules(*dots, r.NonConsecutive())
    assert scp.minimize(puzzle, seed=1, drop_rules=True).rules == ()
    # Now "all dots are shown" is needed, though most dots follow from the others.
    sparse = (scp.minimize(puzzle, seed=seed) for seed in range(20))
    puzzle = next(each for each in sparse if not is_unique(each.without_rules(each.rules[-1])))
    assert scp.minimize(puzzle, seed=1, drop_rules=True).rules == puzzle.rules
