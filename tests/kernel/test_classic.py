"""Each instruction set against plain Python that does the same job."""

from random import Random

import pytest
from support import ROOT, SEVENTEEN, cli_process, public

import sudoku_cp as scp
from sudoku_cp.checker import violation
from sudoku_cp.generator.isomorphism.minlex import minlex
from sudoku_cp.kernel import classic
from sudoku_cp.translate import translate

# No solution, and nothing local shows it: plain backtracking on cells takes minutes.
DEEP_CONTRADICTION = (
    ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4........."
)


@pytest.fixture(params=classic.ENGINES, autouse=True)
def engine(request, monkeypatch):
    monkeypatch.setattr(classic, "ENGINE", request.param)


def as_puzzle(packed):
    return scp.Puzzle.empty().with_givens(classic.digits_of(packed))


def minimal_puzzles(count, seed):
    return classic.dig(classic.fill(count, seed), classic.EACH_CELL, bytes(count), seed)


def mixed_puzzles(count, seed):
    """Sound, ambiguous and broken ones."""
    rng, puzzles = Random(seed), []
    for packed in classic.each_of(minimal_puzzles(count, seed)):
        cells = bytearray(packed)
        for _ in range(rng.choice([0, 1, 1, 2, 5])):
            cells[rng.randrange(81)] = rng.choice(b"......123456789")
        puzzles.append(bytes(cells))
    return puzzles


def test_a_batch_gives_the_reference_solvers_verdicts():
    puzzles = mixed_puzzles(150, 1)
    solved = classic.solve_block(b"".join(puzzles), 2)
    assert set(solved.counts) == {0, 1, 2}
    for packed, count, line in zip(puzzles, solved.counts, solved.lines.split(), strict=True):
        assert count == scp.count(as_puzzle(packed), backend="mrv", limit=2).count
        assert (violation(as_puzzle(packed), classic.digits_of(line)) is None) == (count > 0)


def test_counting_and_listing_find_the_reference_solvers_solutions():
    for puzzle in map(as_puzzle, mixed_puzzles(40, 2)):
        expected = set(scp.solutions(puzzle, backend="mrv", limit=100))
        assert scp.count(puzzle, backend="native", limit=100).count == len(expected)
        if len(expected) < 100:
            listed = list(scp.solutions(puzzle, backend="native"))
            assert (len(listed), set(listed)) == (len(expected), expected)
            assert listed[:1] == [each for each in [scp.solve(puzzle).solution] if each]


@pytest.mark.slow
def test_a_search_resumes_across_slices_without_loss():
    grid = scp.solve(SEVENTEEN).solution.digits
    puzzle = scp.Puzzle.empty().with_givens([0] * 45 + list(grid[45:]))
    total = scp.count(puzzle, limit=0).count
    assert len(list(classic.explore(translate(puzzle).candidates, None, True))) > 1
    assert total == sum(scp.count(puzzle.with_given(1, 1, d), limit=0).count for d in range(1, 10))


def test_a_puzzle_that_outlasts_a_batch_still_gets_its_verdict(monkeypatch):
    assert scp.solve(DEEP_CONTRADICTION).status == "none"
    gave_up = classic.Solved(bytes([classic.GAVE_UP]), b"", b"", b"")
    monkeypatch.setattr(classic, "solve_block", lambda *_: gave_up)
    assert scp.solve(SEVENTEEN).status == "unique"
    assert [result.status for result in scp.solve_many([SEVENTEEN])] == ["unique"]


def test_dug_puzzles_are_unique_and_minimal():
    for puzzle in map(as_puzzle, classic.each_of(minimal_puzzles(5, 3))):
        assert scp.minimize(puzzle, backend="mrv") == puzzle


@pytest.mark.slow
def test_completion_finds_exactly_the_clues_that_make_a_puzzle_unique():
    stem = minimal_puzzles(1, 4)
    stem = stem.replace(stem.strip(b".")[:1], b".", 1)
    tries = [
        stem[:at] + b"%d" % d + stem[at + 1 :]
        for at in range(81)
        for d in range(1, 10)
        if stem[at] == ord(".")
    ]
    expected = {
        each for each in tries if scp.solve(as_puzzle(each), backend="mrv").status == "unique"
    }
    assert expected
    assert set(classic.each_of(classic.complete(stem))) == expected


@pytest.mark.slow
def test_canonical_forms_match_the_python_ones():
    for packed in [*mixed_puzzles(12, 5), b"." * 80 + b"7", b"11" + b"." * 79]:
        assert classic.digits_of(classic.canonical(packed)) == minlex(
            as_puzzle(packed).rows, (3, 3)
        )


def test_resistance_is_zero_exactly_when_singles_and_locked_candidates_suffice():
    puzzles = minimal_puzzles(40, 6)
    basics = ["hidden-single", "naked-single", "pointing", "claiming"]
    stalls = [
        not scp.explain(as_puzzle(p), techniques=basics).solved for p in classic.each_of(puzzles)
    ]
    assert [score > 0 for score in classic.resistance(puzzles)] == stalls
    assert set(stalls) == {True, False}


def test_every_instruction_set_gives_the_same_bytes(monkeypatch):
    hard = (ROOT / "examples/hard.txt").read_bytes()[:81]

    def work():
        puzzles = b"".join(mixed_puzzles(50, 7))
        scores = (
            classic.resistance(minimal_puzzles(20, 7) + hard),
            classic.resistance(hard, nested=True),
        )
        return puzzles, classic.solve_block(puzzles, 2), scores

    chosen = work()
    assert chosen[2][1][0] > 0
    monkeypatch.setattr(classic, "ENGINE", "portable")
    assert work() == chosen


def test_any_bytes_are_safe():
    rng = Random(8)
    noise = bytes(rng.choice([0] * 4 + [rng.randrange(256)]) for _ in range(81 * 50))
    assert set(classic.solve_block(noise, 2).counts) <= {0, 1, 2}
    assert len(classic.canonical(noise)) == len(noise)
    with pytest.raises(ValueError, match="81 bytes"):
        classic.solve_block(b"123", 2)


def test_gather_stops_at_the_first_line_of_another_shape():
    line = b"a," + SEVENTEEN.encode() + b",z\n"
    text = line * 3 + line.replace(b"9", b"x") + line
    assert classic.gather(text, 0, 100, 2) == (SEVENTEEN.encode() * 3, 3 * len(line))
    assert classic.gather(text, len(line), 1, 2) == (SEVENTEEN.encode(), 2 * len(line))
    assert classic.gather(text[:50], 0, 100, 2) == (b"", 0)


def test_the_public_sets():
    for name, count in (("17clue_49158", 49158), ("top1465", 1465), ("forum_hardest_1106", 375)):
        cells = b"".join(public(f"classic/{name}.txt").read_bytes().split())
        assert classic.solve_block(cells, 2).counts == b"\1" * count
    cells = b"".join(public("classic/kaggle_10k.txt").read_bytes().split())
    expected = public("classic/kaggle_10k.solutions.txt").read_bytes().split()
    assert classic.solve_block(cells, 2).lines.split() == expected


def test_the_instruction_set_can_be_chosen():
    assert (
        f"kernel {classic.ENGINE}"
        in cli_process("--version", env={"SUDOKU_CP_KERNEL": classic.ENGINE}).stdout
    )
