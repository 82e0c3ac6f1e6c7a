"""Links to SudokuWiki's solvers, each of which knows one kind of 9x9 puzzle."""

from ..core.errors import UsageError
from ..puzzle import Puzzle, Solution
from ..rules import Killer, named_rules
from .readers.cages import areas, inner_edges

_SITE = "https://www.sudokuwiki.org"
_PAGES = {"sudoku.htm": [], "SudokuX.aspx": ["diagonal"], "Windoku.aspx": ["windoku"]}
_REFUSAL = (
    "the sudokuwiki format holds only a 9x9 classic, diagonal, windoku or jigsaw puzzle, or a "
    "killer with no givens whose cages each have a total, are in one piece and fill the grid; "
    "json and jsonl hold this one"
)


def write_sudokuwiki(grid: Puzzle | Solution) -> str:
    puzzle = grid if isinstance(grid, Puzzle) else grid.puzzle.with_givens(grid.digits)
    board = puzzle.board
    if not board.is_ordinary or board.size != 9 or len(board.regions) != 9:
        raise UsageError(_REFUSAL)
    cells = "".join(map(str, puzzle.givens))
    if not board.box and not puzzle.rules:
        labels = {at: label for label, region in enumerate(board.regions, 1) for at in region}
        regions = "".join(str(labels[at]) for at in range(81))
        return f"{_SITE}/jigsaw.aspx?shape=33&bd={cells}&jigmap={regions}"
    for page, names in _PAGES.items():
        if board.box and set(puzzle.rules) == set(named_rules(names)):
            return f"{_SITE}/{page}?bd={cells}"
    if isinstance(grid, Solution):
        return write_sudokuwiki(Puzzle(board, grid.digits))
    if not board.box or puzzle.clue_count:
        raise UsageError(_REFUSAL)
    return f"{_SITE}/killersudoku.htm?bd={_cages(puzzle)}"


def _cages(puzzle: Puzzle) -> str:
    """A colour for each cell, and then two digits for each: its cage's total, in the first."""
    rules = [rule for rule in puzzle.rules if isinstance(rule, Killer) and rule.total]
    cages = [puzzle.board.indices(rule.cells) for rule in rules]
    firsts = {at: min(cage) for cage in cages for at in cage}
    labels = [firsts.get(at, -1) for at in range(81)]
    totals = {min(cage): rule.total or 0 for cage, rule in zip(cages, rules)}
    fill_grid = sum(map(len, cages)) == len(firsts) == 81 and max(totals.values()) < 100
    if not fill_grid or not len(puzzle.rules) == len(cages) == len(set(areas(labels))):
        raise UsageError(_REFUSAL)
    touching: dict[int, set[int]] = {label: set() for label in labels}
    for one, other in inner_edges(9):
        touching[labels[one]].add(labels[other])
        touching[labels[other]].add(labels[one])
    colours = _coloured(touching, {})
    assert colours, "four colours do for any map"
    clues = "".join(f"{totals.get(at, 0):02}" for at in range(81))
    return "".join(colours[label] for label in labels) + "," + clues


def _coloured(touching: dict[int, set[int]], colours: dict[int, str]) -> dict[int, str] | None:
    """Colour the rest so that touching cages differ, those with the least choice first."""
    free = {
        cage: sorted(set("1234") - {colours.get(other) for other in others})
        for cage, others in touching.items()
        if cage not in colours
    }
    if not free:
        return colours
    cage = min(free, key=lambda cage: len(free[cage]))
    tries = (_coloured(touching, {**colours, cage: colour}) for colour in free[cage])
    return next(filter(None, tries), None)
