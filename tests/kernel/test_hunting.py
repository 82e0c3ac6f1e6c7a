import pytest

from sudoku_cp.kernel import _classic, classic

DEEP = b"........1.....2.......3..45..6.23...27.81.6..3.87..1...32.67..81.7.8....6........"
FRAME = b".87.69.455.9......46.57..89.5874.9..6.49.5...97..86......657.9.8.6.....17.5...623"
CROWDED = b"........1..2.13.4...45.632...3..5.7..2..7...5.571.8432.7.....842.8..175.64...72.3"


def is_minimal(puzzle):
    return classic.dig(puzzle, classic.EACH_CELL, b"\0", 1) == puzzle


def is_part_of(puzzle, fuller):
    return all(clue in (ord("."), other) for clue, other in zip(puzzle, fuller))


@pytest.mark.parametrize("engine", classic.ENGINES)
def test_every_engine_refills_a_frame_alike(engine):
    frames = [_classic.refill_frame(engine, FRAME, 28, seed) for seed in range(2)]
    assert frames == [classic.refill_frame(FRAME, 28, seed) for seed in range(2)]
    assert len({FRAME, *frames}) > 1
    assert set(classic.depth(b"".join(frames))) == {3}


def test_a_frame_grows_from_a_blank_grid():
    frame = classic.refill_frame(bytes(81), 0, 4)
    assert classic.clue_count(frame) >= 27
    assert classic.depth(frame)[0] == 3


@pytest.mark.parametrize("engine", classic.ENGINES)
def test_puzzles_dug_from_a_frame_are_unique_and_have_depth_3(engine):
    puzzles = _classic.dig_frame(engine, FRAME, 100, 1)
    assert puzzles == classic.dig_frame(FRAME, 100, 1)
    assert classic.solve_block(FRAME, 2).counts[0] == 0
    assert set(classic.solve_block(puzzles, 2).counts) == {1}
    assert set(classic.depth(puzzles)) == {3}
    assert all(is_part_of(each, FRAME) for each in classic.each_of(puzzles))


def test_trials_one_deep_finish_just_the_puzzles_of_depth_1_or_less():
    puzzles = DEEP + classic.dig(classic.fill(50, 1), classic.EACH_CELL, bytes(50), 1)
    solutions = classic.solve_block(puzzles, 2).each_solution()
    after = classic.each_of(classic.after_trials(puzzles))
    assert all(map(is_part_of, after, solutions))
    assert [b"." in each for each in after] == [depth > 1 for depth in classic.depth(puzzles)]


def test_crowding_by_one_clue_finds_every_minimal_completion():
    barer = classic.each_of(classic.vary(CROWDED, classic.EACH_CELL, 1, 0, 200, 1))
    counts = [
        sum(count for count, *_ in classic.explore(masks, 64, False))
        for masks in ([1 << d - 1 if d else 511 for d in classic.digits_of(p)] for p in barer)
    ]
    few = b"".join(puzzle for puzzle, count in zip(barer, counts) if count < 64)
    crowded = classic.crowd(few, 1)
    assert set(classic.solve_block(crowded, 2).counts) == {1}
    by_one = {each for each in classic.each_of(crowded) if each.count(b".") == CROWDED.count(b".")}
    assert by_one == set(filter(is_minimal, classic.each_of(classic.complete(few))))
