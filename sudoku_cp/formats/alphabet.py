"""From the cells as written to a puzzle: infer the size, the alphabet and the blanks."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import compress
from math import isqrt
from string import ascii_uppercase, digits

from ..core.board import MAX_SIZE, Board, Cell
from ..core.errors import InputError
from ..core.text import BLANKS as BLANKS
from ..puzzle import Puzzle
from .entry import Assumption, Entry, ReadOptions
from .symbols import FROM_ZERO

_WIDE_BLANKS = frozenset(mark * 2 for mark in "0._*-xX")
"""Blanks as wide as the numbers beside them. Up to 9x9, these have more likely lost a comma."""

SIZES = tuple(n for n in range(4, MAX_SIZE + 1) if any(n % rows == 0 for rows in range(2, n)))

_SAMURAI_CELLS = 369
_FROM_ONE = FROM_ZERO[1:]


class CellError(InputError):
    """A fault in one row, which the reader of a grid can turn into a line number."""

    def __init__(self, message: str, row: int = 0) -> None:
        super().__init__(message)
        self.row = row


def side_for(count: int) -> int | None:
    """The side of the board that has this many cells, or of each grid of a Samurai."""
    if count == _SAMURAI_CELLS:
        return 9
    side = isqrt(count)
    return side if side * side == count and side in SIZES else None


def wrong_length(count: int, options: ReadOptions) -> str:
    side = options.board.size if options.board else 9
    if not options.board and count > 112:
        side = min((12, 16, 25, 36, 49), key=lambda size: abs(size * size - count))
    cause = f"found {count} cell{'s' * (count != 1)}, but a {side}x{side} puzzle has {side * side}"
    return f"{cause}, the most that is supported" if count > MAX_SIZE**2 else cause


def read_cells(
    source: str, cells: Sequence[str], options: ReadOptions, box: tuple[int, int] | None = None
) -> Entry:
    """A puzzle from a string with a character per cell, or from a list of the cells' texts."""
    if len(cells) == 21 * 21 and (not options.board or options.board.size == 9):
        cells = _without_gaps(cells)
    size = side_for(len(cells))
    if size is None or (options.board and options.board.size != size):
        raise InputError(wrong_length(len(cells), options))
    warnings: list[str] = []
    if size > 9 and not isinstance(cells, str):
        cells = [cell[0] if cell in _WIDE_BLANKS else cell for cell in cells]
    counts = Counter(cells)
    symbols, first = options.symbols or "", 1
    if not symbols and (size <= 9 or isinstance(cells, str) or _has_letters(counts)):
        symbols = _infer_symbols(counts, size, warnings)
    elif not symbols and counts.keys() & BLANKS and _counts_from_zero(counts, str(size), size):
        first = 0
        warnings.append(Assumption(f"read 0 to {size - 1} as the digits 1 to {size}"))
    board = _board(size, box, options, warnings)
    if len(cells) == _SAMURAI_CELLS:
        board = Board.of("samurai")
    if size <= 9 and symbols[0] == "0" and not options.symbols:
        board = replace(board, lowest=0)
    table = _table(symbols, size, first)
    table.update((cross, 0) for cross in "xX" if counts[cross] > size)
    if not counts.keys() <= table.keys():
        raise _stray(cells, table, board, symbols)
    shown = "" if size <= 9 and symbols == _FROM_ONE[:size] else symbols
    puzzle = Puzzle(board, tuple(map(table.__getitem__, cells)), symbols=shown)
    return Entry(source, puzzle, warnings=tuple(warnings))


def with_solution(entry: Entry, cells: Sequence[str]) -> Entry:
    """Store a solution in the puzzle's symbols. What is no digit is kept as a blank."""
    puzzle, count = entry.puzzle, len(entry.puzzle.givens)
    if len(cells) != count:
        entry = entry.with_warning(f"the stored solution does not have {count} cells")
        return replace(entry, stored_solution=(0,) * count)
    letters = ascii_uppercase[: puzzle.size] if puzzle.size > 9 and "".join(cells).isalpha() else ""
    symbols = (puzzle.symbols or letters) if max(map(len, cells)) == 1 else ""
    table = _table(symbols, puzzle.size, first=int(puzzle.size <= 9 or "0" not in cells))
    if not table.keys() >= set(cells):
        stray = _stray(cells, table, puzzle.board, symbols)
        entry = entry.with_warning(f"in the stored solution, {stray}")
    return replace(entry, stored_solution=tuple(table.get(cell, 0) for cell in cells))


def read_candidates(source: str, cells: Sequence[str], options: ReadOptions) -> Entry:
    """A puzzle from the digits that each cell may hold. A lone digit is a given."""
    size = isqrt(len(cells))
    allowed = _FROM_ONE[:size]
    for at, cell in enumerate(cells):
        if not set(cell) <= set(allowed) or len(set(cell)) < len(cell):
            place = Board(size).cell(at)
            cause = f"{cell[:20]!r} is neither a digit nor a set of candidates from 1 to {size}"
            raise CellError(f"{place}: {cause}", place.row - 1)
    warnings: list[str] = []
    puzzle = Puzzle(
        _board(size, None, options, warnings),
        tuple(int(cell) if len(cell) == 1 else 0 for cell in cells),
        candidates=tuple(sum(1 << allowed.index(digit) for digit in cell) for cell in cells),
    )
    return Entry(source, puzzle, warnings=tuple(warnings))


def _without_gaps(cells: Sequence[str]) -> Sequence[str]:
    """A 21x21 square with only the digits of a 9x9, and none between its grids, is a Samurai."""
    board = Board.of("samurai")
    inside = [Cell(at // 21 + 1, at % 21 + 1) in board for at in range(len(cells))]
    kept = list(compress(cells, inside))
    gaps = {cell for cell, is_inside in zip(cells, inside) if not is_inside}
    written = [cell for cell in kept if cell not in BLANKS and cell not in ("0", "x", "X")]
    # A typing error must be reported, and not turn the whole into a 21x21 puzzle.
    has_nine_digits = sum(len(cell) == 1 and cell in digits for cell in written) > 0.9 * len(
        written
    )
    return kept if has_nine_digits and gaps <= {*BLANKS, *"0xX#="} else cells


def _has_letters(counts: Counter[str]) -> bool:
    """Whether cells are letters, as opposed to numbers with a stray letter among them."""
    letters = sum(cell.isalpha() and cell not in "xX" for cell in counts)
    return letters > sum(len(cell) > 1 and cell not in BLANKS for cell in counts)


def _counts_from_zero(counts: Counter[str], highest: str, size: int) -> bool:
    """Whether 0 is a digit: it is no commoner than one, and it is not needed as the blank."""
    has_blanks = any(cell in counts for cell in BLANKS) or counts["X"] + counts["x"] > size
    zeros, most = counts["0"], counts.total() // size
    return highest not in counts and (0 < zeros <= most if has_blanks else zeros == most)


def _infer_symbols(written: Counter[str], size: int, warnings: list[str]) -> str:
    counts: Counter[str] = Counter()
    for cell, count in written.items():
        counts[cell.upper() if cell.isascii() else cell] += count
    if counts["X"] > size:
        counts["."] += counts.pop("X")
    letters = {cell for cell in counts if len(cell) == 1 and cell.isalpha()}
    letter_count = sum(counts[cell] for cell in letters - {"X"})
    digit_count = sum(counts[cell] for cell in digits[1:])
    # One digit among many letters is a stray, not the start of a mixed alphabet.
    if size <= 26 and letter_count > (digit_count if size <= 9 else 20 * digit_count):
        symbols = ascii_uppercase[:size]
        if not letters - {"X"} <= set(symbols) and size in (len(letters), len(letters - {"X"})):
            symbols = "".join(sorted(letters if len(letters) == size else letters - {"X"}))
            warnings.append(f"took the letters {symbols} as the digits (--symbols overrides)")
    elif size > len(FROM_ZERO):
        raise InputError(f"a {size}x{size} puzzle needs spaced numbers, or --symbols")
    elif size == 36 or (
        (size > 9 or counts["."]) and _counts_from_zero(counts, _FROM_ONE[size - 1], size)
    ):
        symbols = FROM_ZERO[:size]
        note = f"read 0 as a digit of the alphabet 0-{symbols[-1]} (--symbols overrides)"
        warnings.append(Assumption(note))
    elif size > 9 and not letters - {"X"} and digit_count > size:
        raise InputError(
            f"found {size * size} cells, but only the digits of a 9x9 puzzle, which has 81; "
            f"if it is {size}x{size}, give --symbols"
        )
    else:
        symbols = _FROM_ONE[:size]
    return symbols.lower() if "".join(written).replace("X", "").islower() else symbols


def _table(symbols: str, size: int, first: int) -> dict[str, int]:
    """The digit for every way to write a cell."""
    table = dict.fromkeys([*BLANKS, "0", "x", "X"], 0)
    texts = symbols or [str(first + at) for at in range(size)]
    # The exact spelling comes last, in case an alphabet has a letter in both cases.
    for spell in (str.swapcase, lambda text: text.zfill(2), str):
        table.update((spell(text), digit) for digit, text in enumerate(texts, 1))
    return table


def _stray(cells: Sequence[str], table: dict[str, int], board: Board, symbols: str) -> CellError:
    at, cell = next((at, cell) for at, cell in enumerate(cells) if cell not in table)
    place, size = board.cell(at), board.size
    if cell.isdecimal() and len(cell) < 10 and int(cell) > size:
        cause = f"{cell} is too large for a {size}x{size} puzzle"
    else:
        known = symbols if symbols and symbols != _FROM_ONE[: min(size, 9)] else f"1 to {size}"
        cause = f"{cell[:20]!r} is neither a digit ({known}) nor a blank"
    return CellError(f"{place}: {cause}", place.row - 1)


def _board(
    size: int, box: tuple[int, int] | None, options: ReadOptions, warnings: list[str]
) -> Board:
    if options.board and options.box_stated and options.board.size == size:
        return options.board
    if box:
        return Board.of(box)
    board = Board.of(size)
    assert board.box
    rows, columns = board.box
    if rows != columns and not options.board:
        note = f"took the boxes as {rows} rows by {columns} columns"
        warnings.append(Assumption(f"{note} (--size {columns}x{rows} turns them)"))
    return board
