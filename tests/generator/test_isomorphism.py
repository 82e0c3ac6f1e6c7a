from itertools import permutations, product
from random import Random

import pytest
from hypothesis import given, settings, strategies as st
from support import SEVENTEEN, TWO_SOLUTIONS, cli, public

import sudoku_cp as scp
from sudoku_cp.generator.isomorphism import scramble
from sudoku_cp.rules import Diagonal, Killer


def puzzles(size):
    """Any givens at all, so also puzzles with no solution or several."""
    clues = st.dictionaries(
        st.integers(0, size * size - 1), st.integers(1, size), max_size=4 * size
    )
    blank = scp.Puzzle.empty(size)
    return clues.map(lambda at: blank.with_givens(at.get(cell, 0) for cell in range(size * size)))


@settings(max_examples=40)
@given(puzzles(9) | puzzles(6) | puzzles(4), st.integers())
def test_a_class_has_one_form(puzzle, seed):
    form = scp.canonical(puzzle)
    assert scp.canonical(scramble(puzzle, Random(seed))) == form == scp.canonical(form)
    assert form.clue_count == puzzle.clue_count


@settings(max_examples=20)
@given(puzzles(4))
def test_the_form_is_the_smallest_of_all_equivalents(puzzle):
    orders = [o for o in permutations(range(4)) if o[0] // 2 == o[1] // 2]
    grids = [puzzle.rows, list(zip(*puzzle.rows))]
    names = [(0, *each) for each in permutations(range(1, 5))]
    assert scp.canonical(puzzle).givens == min(
        tuple(name[grid[r][c]] for r in rows for c in columns)
        for grid, rows, columns, name in product(grids, orders, orders, names)
    )


def test_full_grids_and_large_boards():
    rng = Random(1)
    grid = scp.parse(scp.solve(SEVENTEEN).solution.to_line())
    for puzzle in (grid, scp.generate(seed=1, size=12), scp.generate(seed=1, size=16)):
        assert scp.canonical(scramble(puzzle, rng)) == scp.canonical(puzzle)


def test_rules_allow_only_the_symmetries_that_keep_them():
    def form(rules, row, column, digit):
        return scp.canonical(scp.Puzzle.empty(4).with_rules(*rules).with_given(row, column, digit))

    assert form(["diagonal"], 1, 1, 1) == form(["diagonal"], 1, 4, 3) != form(["diagonal"], 1, 2, 1)
    assert form([Diagonal()], 1, 1, 1) != form([Diagonal()], 1, 4, 1)
    cage = [Killer("r1c1 r1c2", 3)]
    assert form(cage, 1, 1, 1) != form(cage, 1, 1, 3)


@pytest.mark.parametrize("format", ["line", "grid"])
def test_dedupe_keeps_the_first_of_each_class(format, tmp_path):
    rng = Random(2)
    one, other = scp.parse(SEVENTEEN), scp.parse(TWO_SOLUTIONS)
    mixed = [one, scramble(one, rng), other, *(scramble(p, rng) for p in [one, other] * 20)]
    assert list(scp.dedupe(mixed)) == [one, other]
    assert list(scp.dedupe(mixed, against=[scramble(one, rng)])) == [other]
    text = "\n".join(scp.convert(puzzle, format) for puzzle in mixed) + "\n"
    assert cli("dedupe", stdin=text).stdout.split() == [SEVENTEEN, TWO_SOLUTIONS]
    (tmp_path / "train.txt").write_text(scp.convert(scramble(one, rng), format))
    done = cli("dedupe", "--canonical", "--against", tmp_path / "train.txt", stdin=text)
    assert done.stdout.split() == [scp.canonical(other).to_line()]


def test_an_unreadable_puzzle_to_compare_against_stops_the_run(tmp_path):
    (tmp_path / "train.txt").write_text(f"{TWO_SOLUTIONS}\n{SEVENTEEN[:-1]}\n")
    done = cli("dedupe", SEVENTEEN, "--against", tmp_path / "train.txt")
    assert (done.returncode, done.stdout) == (2, "")


@pytest.mark.slow
def test_the_public_17_clue_puzzles_all_differ_and_their_copies_all_go():
    file, rng = public("classic/17clue_49158.txt"), Random(3)
    copies = "".join(scramble(puzzle, rng).to_line() + "\n" for puzzle in scp.read(file))
    assert cli("dedupe", file, "-", stdin=copies).stdout.split() == file.read_text().split()
