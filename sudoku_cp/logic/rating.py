"""The rating: the difficulty of the hardest step, when each step taken is the easiest there is."""

from dataclasses import dataclass, replace
from math import inf

from ..core.deadline import Deadline
from ..core.errors import LimitError
from ..core.results import Doubt, Result, Status
from ..formats import as_puzzle
from ..puzzle import Puzzle
from ..solving import solve
from .chains.nested import NESTED, NESTED_BASE
from .depth import trial_depth
from .easiest_steps import EasiestSteps, count_up_to
from .estimate import estimate
from .exact import ExactSteps
from .position import Position

LEVELS = {
    "easy": (0.0, 1.4),
    "medium": (1.5, 2.4),
    "hard": (2.5, 4.9),
    "diabolical": (5.0, 8.9),
    "extreme": (9.0, inf),
}
"""The lowest and the highest rating of each level."""


@dataclass(frozen=True)
class Rating(Result):
    puzzle: Puzzle
    status: Status
    rating: float | None = None
    """None unless the status is `unique` and the techniques can finish the puzzle."""
    technique: str | None = None
    """The one that takes the hardest step."""
    estimated: bool = False
    doubt: Doubt | None = None
    pearl: float | None = None
    """The hardest step up to the first placement (EP). None if only an estimate got that far."""
    diamond: float | None = None
    """The first step (ED), likewise."""
    depth: int | None = None
    """How deep trials with singles must nest. Only if asked for, and on classic 9x9."""
    bxb: int | None = None
    """At depth 2, how long the braids inside a trial must be."""

    @property
    def level(self) -> str | None:
        return None if self.rating is None else level_of(self.rating)


@dataclass(frozen=True)
class Grade:
    rating: float
    technique: str | None
    estimated: bool
    used: frozenset[str]
    pearl: float | None
    diamond: float | None

    @property
    def level(self) -> str:
        return level_of(self.rating)


def level_of(rating: float) -> str:
    return next(level for level in reversed(LEVELS) if rating >= LEVELS[level][0])


def rate(
    puzzle: Puzzle | str, *, exact: bool = False, depth: bool = False, timeout: float | None = None
) -> Rating:
    """Rate a puzzle on the scale of Sudoku Explainer 1.2.1.

    `exact` searches nested chains in full, in place of an estimate. `depth` adds Denis Berthier's
    trial-and-error depth and BxB class.
    """
    puzzle, deadline = as_puzzle(puzzle), Deadline(timeout)
    solved = solve(puzzle, timeout=timeout)
    rated = Rating(puzzle, solved.status, doubt=solved.doubt)
    if solved.status is not Status.UNIQUE:
        return rated
    try:
        found = grade(puzzle, exact=exact, deadline=deadline)
        nesting, bxb = trial_depth(puzzle, deadline) if depth else (None, None)
    except LimitError:
        return Rating(puzzle, Status.UNKNOWN)
    if found is None:
        return replace(rated, depth=nesting, bxb=bxb)
    return replace(
        rated,
        rating=found.rating,
        technique=found.technique,
        estimated=found.estimated,
        pearl=found.pearl,
        diamond=found.diamond,
        depth=nesting,
        bxb=bxb,
    )


def grade(
    puzzle: Puzzle,
    *,
    exact: bool = False,
    ceiling: float | None = None,
    deadline: Deadline | None = None,
) -> Grade | None:
    """Rate a puzzle that is known to be unique. Raises LimitError when the deadline passes.

    Gives None as soon as the rating is known to exceed `ceiling`, or if the techniques stall.
    """
    ceiling = inf if ceiling is None else ceiling
    return attempt(Position.of(puzzle, deadline), ceiling, exact=exact)[0]


def attempt(
    start: Position, ceiling: float, *, exact: bool = False
) -> tuple[Grade | None, Position]:
    """As `grade`, from any position. Also gives how far the steps up to `ceiling` got."""
    steps = ExactSteps(start) if exact else EasiestSteps(start, count_up_to(ceiling))
    rating, hardest, used = 0.0, None, set()
    pearl = diamond = None
    for technique, difficulty, places in steps:
        if difficulty > ceiling:
            return None, steps.position
        if difficulty > rating:
            rating, hardest = difficulty, technique
        used.add(technique)
        diamond = diamond or difficulty
        pearl = pearl or (rating if places else None)
    end = steps.position
    if end.is_solved:
        return Grade(rating, hardest, False, frozenset(used), pearl or 0.0, diamond or 0.0), end
    if ceiling < NESTED_BASE or (estimated := estimate(end.with_full_budget())) is None:
        return None, end
    rating = max(rating, estimated, NESTED_BASE)
    if rating > ceiling:
        return None, end
    return Grade(rating, NESTED, True, frozenset({*used, NESTED}), pearl, diamond), end


def unsolved_share(puzzle: Puzzle, ceiling: float, deadline: Deadline | None = None) -> float:
    """The share of the cells that the techniques which start at or below `ceiling` leave empty."""
    digits = EasiestSteps(Position.of(puzzle, deadline), count_up_to(ceiling)).to_the_end().digits
    return digits.count(0) / len(digits)
