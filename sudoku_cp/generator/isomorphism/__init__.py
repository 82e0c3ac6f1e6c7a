"""Puzzles that are the same but for a shuffle: one canonical form for each class."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from math import prod
from random import Random

from ...core.board import Digits
from ...formats import as_puzzle
from ...kernel import classic
from ...puzzle import Puzzle
from .minlex import minlex
from .turns import smallest_turn, symmetries


def canonical(puzzle: Puzzle | str) -> Puzzle:
    """The representative of the puzzle's class: the smallest in reading order, blanks first.

    On a plain boxed board the class is everything that reordering bands, stacks, their lines and
    the digits gives, and transposing if the boxes are square. On any other board, or with rules or
    pencil marks, it is only the turns, reflections and renaming that leave those as they are. A
    puzzle whose drawings or text may say more than its rules do is alone in its class.
    """
    puzzle = as_puzzle(puzzle)
    if puzzle.notes.doubtful:
        return puzzle
    return replace(
        puzzle, givens=_canonical_givens(puzzle), notes=replace(puzzle.notes, solution=())
    )


def class_of(puzzle: Puzzle) -> Hashable:
    """A compact stand-in for the canonical form. For classic 9x9 it is the kernel's packed form."""
    if (notes := puzzle.notes).doubtful:
        return puzzle, notes.text, notes.drawings, notes.not_enforced
    if puzzle.is_classic:
        return classic.canonical(bytes(puzzle.givens))
    givens = bytes(_canonical_givens(puzzle))
    return puzzle.board, givens, frozenset(puzzle.rules), puzzle.candidates


def is_plain(puzzle: Puzzle) -> bool:
    """Whether it is one square grid with boxes and givens, and nothing else."""
    board = puzzle.board
    is_boxed = board.is_square and board.box is not None and prod(board.box) == board.size
    return is_boxed and not (board.layers or puzzle.rules or puzzle.candidates)


def scramble(puzzle: Puzzle, rng: Random) -> Puzzle:
    """A random puzzle of the same class. Only a plain boxed board is changed."""
    move = random_move(puzzle, rng) if is_plain(puzzle) else None
    return puzzle.with_givens(move(puzzle.givens)) if move else puzzle


def random_move(puzzle: Puzzle, rng: Random) -> Callable[[Digits], Digits] | None:
    """One of the changes that stay in the puzzle's class, or None if there are none."""
    size, count = puzzle.size, len(puzzle.givens)
    if puzzle.board.box and is_plain(puzzle):
        height, width = puzzle.board.box
        rows, columns = _shuffled_lines(size, height, rng), _shuffled_lines(size, width, rng)
        names = [0, *rng.sample(range(1, size + 1), size)]
        down, across = (1, size) if height == width and rng.random() < 0.5 else (size, 1)
        cells = [row * down + column * across for row in rows for column in columns]
    else:
        turns, may_rename = symmetries(puzzle.with_givens([0] * count))
        may_rename &= not puzzle.board.layers
        if len(turns) == 1 and not may_rename:
            return None
        cells = rng.choice(turns)[:count]
        names = [0, *(rng.sample(range(1, size + 1), size) if may_rename else range(1, size + 1))]
    return lambda digits: tuple(names[digits[cell]] for cell in cells)


def _shuffled_lines(size: int, together: int, rng: Random) -> list[int]:
    starts = rng.sample(range(0, size, together), size // together)
    return [start + line for start in starts for line in rng.sample(range(together), together)]


def _canonical_givens(puzzle: Puzzle) -> Digits:
    if puzzle.is_classic:
        return classic.digits_of(classic.canonical(bytes(puzzle.givens)))
    if puzzle.board.box and is_plain(puzzle):
        rows = [[puzzle.givens[cell] for cell in row] for row in puzzle.board.rows]
        return minlex(rows, puzzle.board.box) or smallest_turn(puzzle)
    return smallest_turn(puzzle)
