"""The order of a book's puzzles, and the example that opens each chapter."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain
from random import Random

from ..core.deadline import Deadline
from ..core.errors import InputError, LimitError, UsageError
from ..core.notes import is_plain
from ..generator.isomorphism import scramble
from ..generator.runs import generate_many
from ..logic.rating import LEVELS
from ..logic.worked_example import WorkedExample, hardest_move, opening
from ..puzzle import Puzzle
from ..render.boards import paint_board
from ..render.book.design import Design
from ..render.sheet import Sheet
from ..rules import WHOLE_BOARD, Killer, Rule, Windoku
from ..rules.dots import Negative
from .examining import Examined

_MOST_NAMES = 3
_WHOLE_BOARD = set(chain(*WHOLE_BOARD.values()))
_TWO_GRIDS = Puzzle.empty(4, grids="r1c1 r3c3").board
_TRIES, _SECONDS = 8, 5
"""How many puzzles are tried for an example, and for how long."""


def arrange(examined: Sequence[Examined], design: Design) -> dict[str, list[int]]:
    """The indices of each chapter's puzzles, by its title. Without chapters, that is empty.

    Kinds come in the order of their first puzzles. Levels of the same name share a chapter.
    """
    order = list(range(len(examined)))
    if design.rising:
        order.sort(key=lambda at: (examined[at].rating, examined[at].effort))
    if design.chapters or design.rising:
        order.sort(key=lambda at: [*LEVELS, None].index(examined[at].level))
    if not design.chapters:
        return {"": order}
    kinds = [_kind(each.solution.puzzle) for each in examined]
    arranged: dict[str, list[int]] = {}
    for at in sorted(order, key=lambda at: kinds.index(kinds[at])):
        level = design.level_name(examined[at].level)
        title = f"{kinds[at]}: {level}" if level else kinds[at]
        arranged.setdefault(title, []).append(at)
    return arranged


def _kind(puzzle: Puzzle) -> str:
    """Such as "Classic", "Killer" or "6x6 Jigsaw, Thermometers"."""
    board, sheet = puzzle.board, Sheet(puzzle)
    paint_board(sheet)
    names = [caption.name for caption in sheet.familiar]
    names += sorted({_name(rule, puzzle) for rule in puzzle.rules if not _is_proviso(rule, puzzle)})
    if len(names) > _MOST_NAMES or not (names or is_plain(puzzle.notes.text)):
        return "Mixed rules"
    kind = ", ".join(names) or "Classic"
    return kind if board.height == board.width == 9 else f"{board.height}x{board.width} {kind}"


def _is_proviso(rule: Rule, puzzle: Puzzle) -> bool:
    """Whether it only says that all dots, or all X and V, are shown."""
    return isinstance(rule, Negative) and bool(rule.marked(puzzle.rules))


def _name(rule: Rule, puzzle: Puzzle) -> str:
    name = "Killer" if type(rule) is Killer else " ".join(rule.caption(puzzle.board).name.split())
    return name[:1].upper() + name[1:]


def example_for(
    chapter: Sequence[Examined], seed: int, *, pencil_marks: bool = True
) -> WorkedExample | None:
    """Where it can, it gives nothing of the book away.

    A harder classic puzzle is shuffled past recognition, and shows a hard move. A kind that can be
    generated gets a small puzzle of its own. Any other shows how its first puzzle begins.
    """
    puzzle = chapter[0].solution.puzzle
    if pencil_marks and puzzle.is_classic and chapter[0].level != "easy":
        tried = (scramble(each.solution.puzzle, Random(seed)) for each in chapter[:_TRIES])
        moves = filter(None, (hardest_move(each, Deadline(None)) for each in tried))
        if example := max(moves, key=lambda move: move.steps[0].difficulty, default=None):
            return example
    # The small board may not suit the rules.
    with suppress(InputError, LimitError, UsageError):
        openings = (opening(each, Deadline(_SECONDS)) for each in _stand_ins(puzzle, seed))
        if example := max(filter(None, openings), key=_worth, default=None):
            return example
    with suppress(LimitError):
        example = opening(puzzle, Deadline(_SECONDS))
        return example and example._replace(is_from_book=True)
    return None


def _worth(example: WorkedExample) -> tuple[int, ...]:
    """A good one places digits, in cells where grids or diagonals meet, and in several ways.

    Regions that wind, and so differ from the rows and columns, give the cells more peers.
    """
    placed = [mark.cell for step in example.steps for mark in step.placements]
    peers = {cell: len(example.start.peers(cell)) for cell in example.puzzle.board.cells}
    techniques = {step.technique for step in example.steps}
    most = max((peers[cell] for cell in placed), default=0)
    return min(2, len(placed)), sum(peers.values()), most, len(techniques)


def _stand_ins(puzzle: Puzzle, seed: int) -> Iterator[Puzzle]:
    """Small puzzles of the same kind; none if it has marks that cannot be generated."""
    board = puzzle.board
    others = [rule for rule in puzzle.rules if type(rule) is not Killer]
    is_killer, overlaps = len(others) < len(puzzle.rules), len(board.grids) > 1
    is_usual = (overlaps or board.is_ordinary) and not board.layers and not puzzle.candidates
    if not is_usual or not is_plain(puzzle.notes.text) or set(others) - _WHOLE_BOARD:
        return
    drawn = {"jigsaw": bool(board.jigsaw), "latin": not board.regions, "killer": is_killer}
    rules: list[Rule | str] = [*others, *(name for name in drawn if drawn[name])]
    is_tiny = is_killer or Windoku() in others or board.size < 6
    size = _TWO_GRIDS if overlaps else 4 if is_tiny else 6
    order = generate_many(_TRIES, seed=seed, timeout=_SECONDS, jobs=1, size=size, rules=rules)
    yield from (made.puzzle for made in order)
