"""A puzzle or a solution as shapes. SVG, PDF and the web page all draw from this."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from math import ceil, sqrt
from textwrap import wrap

from ..core.board import Board
from ..core.drawings import WHITE
from ..core.masks import digits_in, full_mask
from ..core.notes import is_plain
from ..core.text import symbol
from ..puzzle import Puzzle, Solution, digits_of, puzzle_of
from .boards import paint_board
from .geometry import centre, moved, rectangle, turned
from .layers import paint_layers
from .painters import paint_puzzle
from .shapes import INKS, Circle, Picture, Point, Polyline, Shape, Text, split_colour
from .sheet import ON_SCREEN, Lettering, Sheet

_MARGIN = 0.07
_NAME_SIZE, _SENTENCE_SIZE = 0.036, 0.03
"""As shares of the board's side, so that captions match when boards are printed equally large."""
_NAME_LETTERS, _SENTENCE_LETTERS = 52, 68
_MOST_LINES = 60


def artwork(puzzle: Puzzle, lettering: Lettering = ON_SCREEN) -> Sheet:
    """The grid and the rules, without any digit of the puzzle."""
    sheet = Sheet(puzzle, lettering)
    if not is_plain(puzzle.notes.text):
        sheet.explain("The setter's rules", puzzle.notes.text.strip(), is_familiar=False)
    paint_board(sheet)
    paint_puzzle(sheet)
    return sheet


def draw(grid: Puzzle | Solution) -> Picture:
    """The whole picture, with a caption, since some rules have no marks."""
    sheet = artwork(puzzle_of(grid))
    picture = filled(grid, sheet)
    if not (lines := list(_caption(sheet, picture))):
        return picture
    left, top = picture.left + _MARGIN, picture.top + _MARGIN
    right = left + picture.width - 2 * _MARGIN
    ends = (point for line in lines for point in _extent(line))
    whole = _around([(left, top), (right, top), *ends], (*picture.shapes, *lines))
    return replace(whole, description="\n".join(_spelled_out(sheet)))


def filled(grid: Puzzle | Solution, sheet: Sheet) -> Picture:
    """The artwork with the grid's digits. A solution's layers are added to the sheet."""
    if isinstance(grid, Solution) and grid.layer_digits:
        paint_layers(grid, sheet)
    return framed([*sheet.shapes, *_digits(grid, sheet)], sheet.board)


def framed(shapes: Iterable[Shape], board: Board) -> Picture:
    """There is room for a second grid beside the board. Setters hide things further out."""
    shapes, (height, width) = tuple(shapes), board.extent
    reach = max(height, width) + 2
    points = (
        (min(max(x, -reach), width + reach), min(max(y, -reach), height + reach))
        for shape in filter(_shows_on_white, shapes)
        for x, y in _extent(shape)
    )
    return _around(points, shapes)


def _shows_on_white(shape: Shape) -> bool:
    inks = (INKS.get(ink, ink) for ink in (shape.fill, getattr(shape, "stroke", None)) if ink)
    return any(opacity and colour.lower() != WHITE for colour, opacity in map(split_colour, inks))


def _around(points: Iterable[Point], shapes: tuple[Shape, ...]) -> Picture:
    xs, ys = zip(*points)
    left, top = min(xs) - _MARGIN, min(ys) - _MARGIN
    return Picture(shapes, left, top, max(xs) + _MARGIN - left, max(ys) + _MARGIN - top)


def _extent(shape: Shape) -> Iterable[Point]:
    match shape:
        case Polyline():
            # The margin has room for the grid's own lines.
            reach = shape.width if shape.rounded else 0
            return (corner for point in shape.points for corner in rectangle(point, reach, reach))
        case Circle():
            return rectangle(shape.centre, 2 * shape.radius, 2 * shape.radius)
        case Text():
            middle = shape.anchor if shape.centred else moved(shape.anchor, shape.width / 2, 0)
            corners = rectangle(middle, shape.width, 1.1 * shape.size)
            return (turned(corner, shape.anchor, shape.angle) for corner in corners)


def _caption(sheet: Sheet, above: Picture) -> Iterator[Text]:
    width, side = sheet.board.extent[1], max(sheet.board.extent)
    y = above.top + above.height + 1.1 * _NAME_SIZE * side
    for line in _wrapped([sheet.familiar_names], _NAME_LETTERS):
        yield Text((width / 2, y), line, _NAME_SIZE * side, fill="soft")
        y += 1.3 * _NAME_SIZE * side
    for line in _wrapped(_spelled_out(sheet), _SENTENCE_LETTERS, indent=3 * "\N{NO-BREAK SPACE}"):
        yield Text(((width - side) / 2, y), line, _SENTENCE_SIZE * side, fill="soft", centred=False)
        y += 1.35 * _SENTENCE_SIZE * side


def _spelled_out(sheet: Sheet) -> list[str]:
    return [": ".join(each) for each in sheet.unfamiliar]


def _wrapped(entries: Iterable[str], letters: int, indent: str = "") -> list[str]:
    lines = [
        line
        for entry in entries
        for number, paragraph in enumerate(entry.splitlines())
        for line in wrap(
            paragraph,
            letters,
            initial_indent=indent if number else "",
            subsequent_indent=indent,
            break_on_hyphens=False,
        )
    ]
    if len(lines) > _MOST_LINES:
        lines[_MOST_LINES - 1 :] = [f"… and {len(lines) - _MOST_LINES + 1:,} more lines"]
    return lines


def _digits(grid: Puzzle | Solution, sheet: Sheet) -> Iterator[Text]:
    puzzle, size = puzzle_of(grid), sheet.digit_size
    for at, digit in enumerate(digits_of(grid)):
        middle, is_given = centre(puzzle.board.cell(at)), bool(puzzle.givens[at])
        if digit:
            ink = "ink" if is_given else "answer"
            yield Text(middle, symbol(digit, puzzle.symbols), size, fill=ink, bold=is_given)
        elif puzzle.candidates and puzzle.candidates[at] != full_mask(puzzle.size):
            is_crowded = sheet.has_cages or puzzle.board.cell(at) in sheet.tagged
            room = 0.6 if is_crowded else 0.86
            yield from _pencil_marks(puzzle, puzzle.candidates[at], middle, room)


def _pencil_marks(puzzle: Puzzle, mask: int, middle: Point, room: float) -> Iterator[Text]:
    across = ceil(sqrt(puzzle.size))
    down, step = ceil(puzzle.size / across), room / across
    for digit in digits_in(mask):
        row, column = divmod(digit - 1, across)
        at = moved(middle, (column - (across - 1) / 2) * step, (row - (down - 1) / 2) * step)
        yield Text(at, symbol(digit, puzzle.symbols), 0.85 * step, fill="soft")
