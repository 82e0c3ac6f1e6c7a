"""The verdict on a puzzle, with its reasons."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from time import perf_counter
from typing import Any

from ..core.board import Board, Cell
from ..core.deadline import Deadline
from ..core.errors import LimitError
from ..core.masks import bit, digits_in
from ..core.results import Doubt, Result, Stats, Status
from ..formats import as_puzzle
from ..puzzle import Puzzle, Solution
from ..rules import Rule
from ..solving import solve
from .ambiguity import differences, possible_digits, suggest_clues
from .conflict import find_conflict, find_repairs
from .minimality import redundant_rules, second_solutions
from .searching import SearchSettings
from .stored import stored_digits, stored_fault
from .terms import Clue, Removable


@dataclass(frozen=True)
class CheckResult(Result):
    """A reason is None where it does not apply, was not asked for, or was not proved in time."""

    puzzle: Puzzle
    status: Status
    solution: Solution | None
    second_solution: Solution | None
    stats: Stats = field(compare=False)
    passed: bool | None = None
    """Unique, minimal if that was demanded, and with no wrong stored solution."""
    minimal: bool | None = None
    redundant: tuple[Cell, ...] | None = None
    """Unique: the givens that could each go, though perhaps not together."""
    conflict: tuple[Removable, ...] | None = None
    """No solution: givens, pencil marks and rules that cannot all hold, while any fewer can."""
    repairs: tuple[Clue, ...] | None = None
    """No solution: each change to one given that makes the puzzle unique."""
    ambiguous: tuple[Cell, ...] | None = None
    """Several solutions: where `solution` and `second_solution` differ."""
    suggestions: tuple[Clue, ...] | None = None
    """Several solutions: clues that, added together, leave only `solution`."""
    candidates: tuple[tuple[int, ...], ...] | None = None
    """For each cell in reading order, the digits that it holds in some solution."""
    stored_fault: str | None = None
    """What is wrong with the stored solution."""
    complete: bool = True
    """False if a limit stopped the search for the verdict or for a reason."""
    has_stored_solution: bool = False
    redundant_rules: tuple[Rule, ...] | None = None
    """Unique, with `minimal`: the rules that could each go. They do not bear on `passed`."""
    layer_candidates: tuple[tuple[int, ...], ...] | None = None
    """Like `candidates`, for the cells of one layer after another."""
    doubt: Doubt | None = None


def check(
    puzzle: Puzzle | str,
    *,
    minimal: bool = False,
    candidates: bool = False,
    stored_solution: Solution | str | Iterable[Any] | None = None,
    brief: bool = False,
    backend: str = "auto",
    timeout: float | None = None,
    encoding: str | None = None,
) -> CheckResult:
    """Find whether a puzzle has exactly one solution and, if not, why.

    With `minimal` it passes only if every given is needed, and its rules are tested too. With
    `brief` the givens of a unique puzzle are tested only if `minimal` demands it. `timeout` covers
    the verdict and its reasons. A `stored_solution` is a Solution, its text, or its digits as
    players see them (flat or in rows).
    """
    puzzle, start = as_puzzle(puzzle), perf_counter()
    stored = stored_digits(puzzle, stored_solution)
    if stored and puzzle.notes.holds_back and all(0 < digit <= puzzle.size for digit in stored):
        puzzle = puzzle.with_stored_solution(stored[: puzzle.board.cell_count])
    settings = SearchSettings(backend, encoding, Deadline(timeout))
    solved = solve(puzzle, backend=backend, timeout=timeout, encoding=encoding)
    result = CheckResult(
        puzzle, solved.status, solved.solution, solved.second_solution, solved.stats
    )
    if solved.status is Status.UNKNOWN and puzzle.notes.holds_back:
        # Rules that may be misread cannot fault a stored solution either.
        has_stored = stored is not None
        return replace(result, complete=False, has_stored_solution=has_stored, doubt=solved.doubt)
    found: dict[str, Any] = {"complete": False, "has_stored_solution": stored is not None}
    # Each reason arrives once it is proved, so a limit loses only what was still open.
    with suppress(LimitError):
        if stored is not None:
            only = solved.solution if solved.status is Status.UNIQUE else None
            found["stored_fault"] = stored_fault(puzzle, stored, only, settings)
        if solved.status is not Status.UNKNOWN:
            found.update(_reasons(result, settings, minimal or not brief, candidates))
            if minimal and solved.status is Status.UNIQUE and solved.solution:
                found["redundant_rules"] = redundant_rules(solved.solution, settings)
            found["complete"] = True
    result = replace(result, stats=replace(result.stats, seconds=perf_counter() - start), **found)
    return replace(result, passed=_passed(result, minimal))


def _passed(result: CheckResult, needs_minimal: bool) -> bool | None:
    if result.stored_fault or result.status in (Status.NONE, Status.MULTIPLE):
        return False
    if result.status is Status.UNKNOWN:
        return None
    return result.minimal if needs_minimal else True


def _reasons(
    result: CheckResult, settings: SearchSettings, minimality: bool, candidates: bool
) -> Iterator[tuple[str, Any]]:
    """Fields of the result, each with its value."""
    puzzle, board = result.puzzle, result.puzzle.board
    known = [s.digits + s.layer_digits for s in (result.solution, result.second_solution) if s]
    if known:
        yield "conflict", ()
    if result.status is Status.MULTIPLE:
        yield "ambiguous", tuple(map(board.cell, differences(*known)))
        with settings.open(puzzle) as searcher:
            if candidates:
                yield from _candidates(possible_digits(searcher, known), board)
            yield "suggestions", suggest_clues(searcher, known[0])
        return
    yield "ambiguous", ()
    if candidates:
        yield from _candidates(map(bit, known[0]) if known else [0] * len(board.variables), board)
    if result.status is Status.NONE:
        yield "conflict", (conflict := find_conflict(puzzle, settings))
        yield "repairs", find_repairs(puzzle, conflict, settings)
    elif minimality:
        redundant = []
        for at, second in second_solutions(puzzle, settings):
            if second is None:
                redundant.append(board.cell(at))
                yield "minimal", False
        yield "minimal", not redundant
        yield "redundant", tuple(redundant)


def _candidates(masks: Iterable[int], board: Board) -> Iterator[tuple[str, Any]]:
    values = tuple(tuple(board.values[digit - 1] for digit in digits_in(mask)) for mask in masks)
    yield "candidates", values[: board.cell_count]
    yield "layer_candidates", values[board.cell_count :]
