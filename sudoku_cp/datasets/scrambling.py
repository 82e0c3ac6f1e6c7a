"""Random isomorphic copies of puzzles, with their solutions."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from random import Random
from typing import Any

from ..core.board import Digits
from ..core.errors import UsageError
from ..core.results import Status
from ..formats.entry import Block, Entry
from ..formats.metadata import stored_digits
from ..formats.values import to_puzzle
from ..generator.isomorphism import random_move
from ..kernel import classic
from ..puzzle import Puzzle, Solution
from ..solving import solve
from ..solving.stream import BlockResults, EntryBlock, except_for

_MOST_AT_ONCE = 8192


def scramble(puzzle: Any, n: int = 1, *, seed: int | None = None) -> list[Any]:
    """`n` random copies of a puzzle, or of a Solution together with its `puzzle`.

    Raises UsageError if the puzzle's rules or drawings allow no change.
    """
    if not isinstance(n, int) or n < 0:
        raise UsageError(f"cannot make {n!r} copies")
    if not isinstance(puzzle, Solution):
        return [copy.puzzle for copy in Scrambler(n, seed).copies(Entry("", to_puzzle(puzzle)))]
    solution = puzzle
    copies = Scrambler(n, seed).copies(Entry("", solution.puzzle, solution.digits))
    layers = solution.layer_digits
    return [Solution(copy.puzzle, copy.stored_solution or (), layers) for copy in copies]


class Scrambler:
    """A copy depends on the seed and its place in the output, however the puzzles arrive."""

    def __init__(self, n: int, seed: int | None) -> None:
        self._n, self._made = n, 0
        self._seed = Random(None if seed is None else str(seed)).getrandbits(64)

    def copies(self, entry: Entry) -> Iterator[Entry]:
        puzzle, stored = entry.puzzle, entry.stored_solution
        noted = stored_digits(puzzle.notes, puzzle.board)
        blank = replace(puzzle, notes=replace(puzzle.notes, solution=()))
        for _ in range(self._n):
            move = self._next_move(puzzle)
            copy = blank.with_givens(move(puzzle.givens))
            copy = copy.with_stored_solution(move(noted)) if noted else copy
            yield replace(entry, puzzle=copy, stored_solution=stored and move(stored))
            entry = replace(entry, warnings=())

    def block_copies(self, block: Block) -> Iterator[Block]:
        total = self._n * len(block)
        for start in range(0, total, _MOST_AT_ONCE):
            places = range(start, min(start + _MOST_AT_ONCE, total))
            part = (
                block.part(slice(places.start, places.stop))
                if self._n == 1
                else block.select([place // self._n for place in places])
            )
            stored = part.stored_solutions and self._shuffled(part.stored_solutions, self._made)
            yield replace(
                part, cells=self._shuffled(part.cells, self._made), stored_solutions=stored
            )
            self._made += len(part)

    def _next_move(self, puzzle: Puzzle) -> Callable[[Digits], Digits]:
        place, self._made = self._made, self._made + 1
        if puzzle.notes.doubtful or puzzle.notes.drawings:
            raise UsageError("a copy would no longer fit the setter's text and drawings")
        if puzzle.is_classic:
            return lambda digits: classic.digits_of(self._shuffled(bytes(digits), place))
        if move := random_move(puzzle, Random(f"{self._seed}/{place}")):
            return move
        raise UsageError("no turn, reflection or renaming leaves this puzzle's rules as they are")

    def _shuffled(self, grids: bytes, first: int) -> bytes:
        return classic.shuffle(grids, self._seed, first)


def with_solution(entry: Entry, timeout: float | None) -> Entry:
    """With the solution that it has stored, or else its only one."""
    if entry.stored_solution:
        return entry
    solved = solve(entry.puzzle, timeout=timeout)
    if solved.status is Status.UNIQUE and solved.solution:
        return replace(entry, stored_solution=solved.solution.digits)
    return entry.with_warning(f"the status is {solved.status}, so its copies get no solution")


def with_solutions(block: Block) -> Iterator[BlockResults[Entry] | Entry]:
    """`with_solution` for a block."""
    if block.stored_solutions:
        return iter([EntryBlock(block)])
    solved = classic.solve_block(block.cells, 2)
    whole = replace(block, stored_solutions=solved.packed())
    return except_for(solved.other_than(None), block, lambda span: EntryBlock(whole.part(span)))
