"""Game ids of Solo, in Simon Tatham's collection: "3x3:a5c3_7...", with any x, j and k."""

import re

from ...core.board import MAX_SIZE, Board
from ...core.errors import InputError
from ...puzzle import Puzzle
from ..entry import Entry
from . import Context
from .cages import inner_edges, joined_labels, with_cages

_ID = re.compile(
    r"(?:\S*solo\.html#)?(\d\d?)(?:x(\d\d?)|(?=j))([jxk]*)"
    r"(?::|%3A)((?=\d*[a-z_])(?:[\w,]|%2C)++)(?:\s|$)"
)

recognises = _ID.match


def read(text: str, source: str, context: Context) -> Entry:
    found = _ID.match(text)
    assert found
    rows, columns, flags = int(found[1]), int(found[2] or 1), found[3]
    size, parts = rows * columns, found[4].replace("%2C", ",").split(",")
    is_jigsaw = "j" in flags or columns == 1
    if len(parts) != (wanted := 1 + is_jigsaw + 2 * ("k" in flags)):
        raise InputError(f"this Solo id needs {wanted} parts between commas, not {len(parts)}")
    if size > MAX_SIZE:
        raise InputError(f"the board is {size}x{size}; the largest is {MAX_SIZE}x{MAX_SIZE}")
    board = Board.from_regions(_areas(parts[1], size)) if is_jigsaw else Board.of((rows, columns))
    puzzle = Puzzle(board, _numbers(parts[0], size)).with_rules(*["diagonal"] * ("x" in flags))
    if "k" in flags:
        puzzle = with_cages(puzzle, _areas(parts[-2], size), _numbers(parts[-1], size))
    return Entry(source, puzzle)


def _numbers(text: str, size: int) -> tuple[int, ...]:
    """A letter is a run of blanks, "a" being one, and "_" parts two numbers."""
    numbers = []
    for token in re.findall(r"[0-9]{1,4}|[^_]", text):
        numbers += [int(token)] if "0" <= token[0] <= "9" else [0] * _run(token)
    if len(numbers) != size * size:
        raise InputError(f"the Solo id has {len(numbers)} cells, not {size * size}")
    return tuple(numbers)


def _areas(text: str, size: int) -> list[int]:
    """A letter is a run of open edges and then a wall, "_" being none; "z" is 25 and no wall."""
    is_open = []
    for mark in text:
        is_open += [True] * 25 if mark == "z" else [True] * _run(mark) + [False]
    if len(is_open) != 2 * size * (size - 1) + 1:
        raise InputError(f"the walls of the Solo id do not fit a {size}x{size} board")
    return joined_labels(
        size * size, (edge for edge, joins in zip(inner_edges(size), is_open) if joins)
    )


def _run(mark: str) -> int:
    if (length := "_abcdefghijklmnopqrstuvwxyz".find(mark)) < 0:
        raise InputError(f"{mark!r} has no meaning in a Solo id")
    return length
