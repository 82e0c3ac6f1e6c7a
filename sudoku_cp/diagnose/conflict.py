"""Why a puzzle has no solution, and which single change would mend it."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from ..core.board import Board, Cell
from ..core.masks import bit, digits_in, full_mask, given_masks
from ..model import Only
from ..puzzle import Puzzle
from ..rules import Rule
from .clashes import find_clash
from .searching import SearchSettings, without_givens
from .terms import Clue, PencilMarks, Removable

T = TypeVar("T")


def find_conflict(puzzle: Puzzle, settings: SearchSettings) -> tuple[Removable, ...]:
    """Parts of an unsolvable puzzle that cannot hold together, though any one fewer can.

    The result is empty if the board itself, such as a jigsaw, admits no grid at all.
    """
    board = puzzle.board
    if clash := find_clash(puzzle, puzzle.givens):
        if isinstance(clash.place, str) and board.is_square and not board.jigsaw:
            return tuple(map(board.cell, clash.cells))
        # Even fewer parts may do: the rule or the board could be at fault by themselves.
        givens = (digit if at in clash.cells else 0 for at, digit in enumerate(puzzle.givens))
        puzzle = Puzzle(
            board, tuple(givens), () if isinstance(clash.place, str) else (clash.place,)
        )
    settings = settings.learning()
    # A rule that is needed beside all the givens is still needed beside fewer.
    rules = conflicting_rules(puzzle, settings)
    limits = _cell_limits(puzzle)
    with settings.open(Puzzle(board, (0,) * board.cell_count, rules)) as searcher:

        def solvable(parts: Sequence[Cell | PencilMarks]) -> bool:
            masks = [full_mask(board.size)] * board.cell_count
            for part in parts:
                masks[limits[part].cell] &= limits[part].mask
            return bool(searcher.find(masks))

        needed = _shrink(board, {part: [only.cell] for part, only in limits.items()}, solvable)
    return (*needed, *rules)


def find_repairs(
    puzzle: Puzzle, conflict: Iterable[Removable], settings: SearchSettings
) -> tuple[Clue, ...]:
    """Each change to one given that leaves exactly one solution.

    A given whose change mends the puzzle lies in every conflict, so no other need be tried.
    """
    board, repairs = puzzle.board, []
    is_symmetric = board.is_square and not (puzzle.rules or puzzle.candidates)
    if is_symmetric and len({0, *puzzle.givens}) < board.size - 1:
        return ()  # Two digits would still be missing, and they could swap places.
    for cell in conflict:
        if not isinstance(cell, Cell):
            continue
        at = board.index(cell)
        opened = without_givens(puzzle, [at])
        masks = given_masks(opened.givens, opened.size)
        with settings.open(opened) as searcher:
            for digit in digits_in(masks[at] ^ bit(puzzle.givens[at])) if searcher.find() else ():
                masks[at] = bit(digit)
                if len(searcher.find(masks, limit=2)) == 1:
                    repairs.append(Clue.at(at, digit, board))
    return tuple(repairs)


def _cell_limits(puzzle: Puzzle) -> dict[Cell | PencilMarks, Only]:
    board = puzzle.board
    limits: dict[Cell | PencilMarks, Only] = {
        board.cell(at): Only(at, bit(digit)) for at, digit in enumerate(puzzle.givens) if digit
    }
    for at, mask in enumerate(puzzle.candidates or ()):
        if mask != full_mask(board.size):
            limits[PencilMarks(board.cell(at))] = Only(at, mask)
    return limits


def conflicting_rules(puzzle: Puzzle, settings: SearchSettings) -> tuple[Rule, ...]:
    """Rules of an unsolvable puzzle that cannot hold with its givens, though any one fewer can."""

    def solvable(rules: Sequence[Rule]) -> bool:
        with settings.open(replace(puzzle, rules=tuple(rules))) as searcher:
            return bool(searcher.find())

    reach = {rule: puzzle.board.indices(rule.cells_on(puzzle.board)) for rule in puzzle.rules}
    return _shrink(puzzle.board, reach, solvable)


def _shrink(
    board: Board, reach: Mapping[T, Sequence[int]], solvable: Callable[[Sequence[T]], bool]
) -> tuple[T, ...]:
    """A minimal unsolvable subset of the keys of `reach`, which maps each part to its cells.

    Parts are dropped from the end, in runs that double while the rest stays unsolvable. Those far
    from the parts already known to be needed go first, which tends to keep the conflict local.
    """
    needed: list[T] = []
    rest, run = list(reach), 1
    nearness: Counter[int] = Counter()
    while rest:
        run = min(run, len(rest))
        if not solvable(needed + rest[:-run]):
            del rest[-run:]
            run *= 2
        elif run > 1:
            run //= 2
        else:
            needed.append(rest.pop())
            touched = set(reach[needed[-1]])
            for house in board.houses:
                if not touched.isdisjoint(house.cells):
                    nearness.update(house.cells)
            rest.sort(key=lambda p: -sum(nearness[at] for at in reach[p]) / (len(reach[p]) or 1))
    return tuple(part for part in reach if part in needed)
