"""A game in progress, and its saved form: the puzzle's JSON document with a `game` key."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from io import BytesIO
from itertools import islice
from typing import Any

from ..core.board import Board, Digits
from ..core.errors import InputError, UsageError, inside
from ..core.masks import digits_in, mask_of
from ..core.text import as_number
from ..puzzle import Puzzle
from . import unpacked
from .document import digit_mask, masks_by_cell, read_document, write_document
from .document_board import digits_text
from .entry import BadEntry, Item, ReadOptions
from .json_parts import Object, plain_values
from .opening import scan_bytes
from .readers import json_file
from .readers.json_syntax import values_in
from .source import Source

MOST_SIZE = 25
VERSION = 2
"""The newest. A game is written with the oldest version that can hold it."""
COLOURS = ("blue", "green", "yellow", "orange", "red", "purple", "teal", "tan", "grey")

_KEYS = ("answers", "pencil_marks", "symbols", "editing")
_KEYS_SINCE_2 = ("corner_marks", "colours", "seconds")


@dataclass(frozen=True)
class Game:
    puzzle: Puzzle
    answers: Digits
    """The player's digits, with 0 in every other cell."""
    marks: tuple[int, ...]
    """The player's centre marks as masks: the digits that they think a cell may hold."""
    editing: bool = False
    """Whether the puzzle is still being set."""
    corners: tuple[int, ...] = ()
    """Corner marks as masks. They are notes, on which no hint rests."""
    colours: tuple[int, ...] = ()
    """For each cell, a mask of `COLOURS`."""
    seconds: int = 0

    def __post_init__(self) -> None:
        for name in ("corners", "colours"):
            object.__setattr__(self, name, getattr(self, name) or (0,) * len(self.marks))

    @staticmethod
    def of(puzzle: Puzzle, *, editing: bool = False) -> "Game":
        if puzzle.size > MOST_SIZE:
            raise UsageError(
                f"the page shows boards of up to {MOST_SIZE} digits, not {puzzle.size}"
            )
        nothing = (0,) * puzzle.board.cell_count
        return Game(puzzle, nothing, nothing, editing)

    @property
    def digits(self) -> Digits:
        return tuple(given or answer for given, answer in zip(self.puzzle.givens, self.answers))


def write_game(game: Game) -> Object:
    puzzle, board = game.puzzle, game.puzzle.board

    def by_cell(masks: tuple[int, ...], names: Sequence[Any] = board.values) -> Object:
        marked = ((cell, mask) for cell, mask in zip(board.cells, masks) if mask)
        return {str(cell): [names[at - 1] for at in digits_in(mask)] for cell, mask in marked}

    older = (digits_text(game.answers, board), by_cell(game.marks), puzzle.symbols, game.editing)
    newer = (by_cell(game.corners), by_cell(game.colours, COLOURS), game.seconds)
    progress = dict(zip(_KEYS, older))
    if any(newer):
        progress = {"version": 2, **progress, **dict(zip(_KEYS_SINCE_2, newer))}
    return {**write_document(puzzle), "game": progress}


def read_game(document: Object) -> Game:
    return _resumed(read_document(document, "").puzzle, document.get("game"))


def open_game(name: str, data: bytes, options: ReadOptions) -> tuple[Game, list[str]]:
    """The game in a file of any readable format, and the warnings about it."""
    game, warnings = first_game(scan_bytes(name, data, options))
    return saved_game(name, data, game.puzzle), warnings


def saved_game(name: str, data: bytes, puzzle: Puzzle) -> Game:
    """The puzzle that was read from a file, with any progress that the file holds."""
    with inside(name):
        return _resumed(puzzle, our_document(data).get("game"))


def our_document(data: bytes) -> Object:
    """Empty for any other file: another program's JSON may mean anything by "game"."""
    source = Source("", BytesIO(data))
    with suppress(InputError, RecursionError):
        source.start()
        if json_file.recognises(source.head.lstrip()):
            for _, value in islice(values_in(source), 1):
                if isinstance(value, dict) and "version" in value:
                    return dict(plain_values(value))
    return {}


def first_game(items: Iterable[Item]) -> tuple[Game, list[str]]:
    entry, *others = islice(unpacked(items), 2)
    if isinstance(entry, BadEntry):
        raise entry.as_error()
    several = ["there are several puzzles; this is the first"] * len(others)
    return Game.of(entry.puzzle), [*entry.warnings, *several]


def _resumed(puzzle: Puzzle, progress: Any) -> Game:
    game = Game.of(puzzle)
    if progress is None:
        return game
    with inside("game"):
        _check_keys(progress)
        editing, seconds = progress.get("editing", False), as_number(progress.get("seconds", 0))
        if not isinstance(editing, bool):
            raise InputError(f"editing: expected true or false, not {editing!r}")
        if type(seconds) is not int or not 0 <= seconds < 10**9:
            raise InputError(f"seconds: expected a whole number, not {seconds!r}")
        return Game(
            replace(puzzle, symbols=_symbols(progress.get("symbols") or puzzle.symbols, puzzle)),
            _answers(progress["answers"], puzzle) if "answers" in progress else game.answers,
            _masks(progress, "pencil_marks", puzzle.board, digit_mask),
            editing,
            _masks(progress, "corner_marks", puzzle.board, digit_mask),
            _masks(progress, "colours", puzzle.board, _colour_mask),
            seconds,
        )


def _check_keys(progress: Any) -> None:
    version = as_number(progress.get("version", 1)) if isinstance(progress, dict) else 1
    if type(version) is not int or not 1 <= version <= VERSION:
        raise InputError(f"it has version {version!r}, and this sudoku-cp reads 1 to {VERSION}")
    keys = (*_KEYS, *_KEYS_SINCE_2)
    if not isinstance(progress, dict) or progress.keys() - {"version", *keys}:
        raise InputError(f"expected an object with the keys {', '.join(keys)}")


def _symbols(symbols: Any, puzzle: Puzzle) -> str:
    is_text = isinstance(symbols, str)
    if symbols != "" and not (is_text and len(symbols) == len(set(symbols)) == puzzle.size):
        raise InputError(f"symbols: expected {puzzle.size} different characters, not {symbols!r}")
    return str(symbols)


def _answers(line: Any, puzzle: Puzzle) -> Digits:
    board = puzzle.board
    cells = (line.split() if board.values[-1] > 9 else line) if isinstance(line, str) else ()
    if len(cells) != board.cell_count:
        raise InputError(f"answers: expected a line of {board.cell_count} cells")
    digits = {".": 0, "0": 0} | {str(value): digit for digit, value in enumerate(board.values, 1)}
    for at, cell in enumerate(cells):
        if cell not in digits:
            raise InputError(
                f"answers: {board.cell(at)}: {cell!r} is not a digit of a {board} board"
            )
    return tuple(0 if given else digits[cell] for cell, given in zip(cells, puzzle.givens))


def _masks(
    progress: Object, key: str, board: Board, read: Callable[[Any, Board], int]
) -> tuple[int, ...]:
    with inside(key):
        return masks_by_cell(progress.get(key, {}), board, read, 0)


def _colour_mask(names: Any, board: Board) -> int:
    if not isinstance(names, list) or not all(name in COLOURS for name in names):
        raise InputError(f"expected a list out of {', '.join(COLOURS)}, not {names!r}")
    return mask_of(COLOURS.index(name) + 1 for name in names)
