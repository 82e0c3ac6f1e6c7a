"""The default puzzles of a race: the same few with more and more blanks."""

from random import Random

from ..generator import generate
from ..puzzle import Puzzle
from ..solving import solve

_GRIDS = 3
_BLANKS = (10, 20, 25, 30, 35, 40, 45, 50, 52, 54, 56, 58)
"""Closer together at the end, where pruning gives out and the better solvers part ways."""


def series(seed: int) -> list[Puzzle]:
    """Unique puzzles, made by giving minimal ones some of their solution back."""
    rng = Random(seed)
    puzzles: list[Puzzle] = []
    while len(puzzles) < _GRIDS * len(_BLANKS):
        puzzle = generate(seed=rng.getrandbits(32), minimal=True)
        blanks = [at for at, digit in enumerate(puzzle.givens) if not digit]
        solution = solve(puzzle).solution
        if solution and len(blanks) >= _BLANKS[-1]:
            rng.shuffle(blanks)
            puzzles += [
                puzzle.with_givens(
                    0 if at in blanks[:count] else digit for at, digit in enumerate(solution.digits)
                )
                for count in _BLANKS
            ]
    return sorted(puzzles, key=lambda puzzle: -puzzle.clue_count)
