"""The one place where a verdict is held back, because the puzzle may have been misread."""

from ..core.results import Doubt, Status
from ..puzzle import Puzzle, Solution

_AS_READ = {Status.NONE: "no solution", Status.MULTIPLE: "more than one solution"}


def judged(puzzle: Puzzle, status: Status, found: Solution | None) -> tuple[Status, Doubt | None]:
    """The status to report in place of the one that the search gave, and why they differ.

    A published puzzle has one solution. Where ours has too, and nothing stored speaks against it,
    the rules that were left out are taken to have been spare.
    """
    if not puzzle.notes.holds_back or status in (Status.UNKNOWN, Status.ERROR):
        return status, None
    outcome = _AS_READ.get(status)
    if not outcome and found:
        values = [puzzle.board.values[digit - 1] for digit in found.digits]
        outcome = puzzle.notes.contradicts(values) * "a solution other than the stored one"
    if not outcome:
        return status, None
    reason = f"the rule text or drawings may have been misread: as read, the puzzle has {outcome}"
    return Status.UNKNOWN, Doubt(reason, status, puzzle.notes.not_enforced)
