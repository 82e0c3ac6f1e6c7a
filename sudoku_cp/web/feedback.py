"""What a setter is told after each edit, from the quickest answer to the slowest.

It is about the rules as they stand, so a puzzle that may have been misread is judged "as read".
"""

from ..core.masks import mask_of
from ..core.results import Status
from ..diagnose import check
from ..diagnose.terms import cells_of
from ..diagnose.wording import reasons
from ..formats.game import Game
from ..logic import rate
from ..puzzle import Puzzle
from ..render.names import spoken
from ..solving import count, solve
from .messages import VERDICTS, Message, on_grid
from .wording import sentence

MOST_SOLUTIONS = 1000
_SECONDS = 10


def assess(game: Game) -> Message:
    status = solve(game.puzzle.as_read(), timeout=6 * _SECONDS).status
    text = "The search took too long." if status is Status.UNKNOWN else ""
    return {"status": status, "text": text, **_headline(game.puzzle, VERDICTS[status])}


def count_solutions(game: Game) -> Message:
    """For a puzzle that is known to have several."""
    found = count(game.puzzle.as_read(), limit=MOST_SOLUTIONS, timeout=_SECONDS)
    words = f"{'' if found.complete else 'At least '}{max(2, found.count):,} solutions"
    return {"counted": found.complete, **_headline(game.puzzle, {"tone": "bad", "title": words})}


def true_candidates(game: Game) -> Message:
    board = game.puzzle.board
    found = check(game.puzzle.as_read(), candidates=True, brief=True, timeout=_SECONDS).candidates
    if found is None:
        return {"lines": ["The true candidates took too long to find."]}
    return {"marks": [mask_of(map(board.digit_of, each)) for each in found]}


def find_clues(game: Game) -> Message:
    """The clues that conflict or are spare, or the cells that are left open."""
    puzzle, board = game.puzzle.as_read(), game.puzzle.board
    result = check(puzzle, minimal=True, timeout=_SECONDS)
    conflict, spare = result.conflict or (), set(result.redundant_rules or ())
    late = [] if result.complete else ["Time ran out before every clue was tested."]
    return {
        "lines": [*map(sentence, reasons(result, most_rules=3)), *late],
        "flagged": on_grid(cells_of(conflict or result.ambiguous or (), board), board),
        "spare": on_grid(result.redundant or (), board),
        "spareArea": on_grid(cells_of(spare, board), board),
        "conflictRules": [at for at, rule in enumerate(puzzle.rules) if rule in conflict],
        "spareRules": [at for at, rule in enumerate(puzzle.rules) if rule in spare],
    }


def give_level(game: Game) -> Message:
    rated = rate(game.puzzle, timeout=_SECONDS)
    if not rated.level:
        return {"level": None, "text": "It could not be rated."}
    level = rated.level.capitalize()
    # Elsewhere the number would pass for one of Sudoku Explainer's.
    if game.puzzle.is_classic:
        level += f" about {rated.rating}" if rated.estimated else f" {rated.rating}"
    hardest = f" Hardest step: {spoken(rated.technique)}." if rated.technique else ""
    return {"level": level, "text": f"{level}.{hardest}"}


def _headline(puzzle: Puzzle, verdict: Message) -> Message:
    if not puzzle.notes.holds_back:
        return verdict
    return {"tone": "plain", "title": f"{verdict['title']}, as read"}
