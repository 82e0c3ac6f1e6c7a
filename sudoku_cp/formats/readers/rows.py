"""One line of a grid: whether it is a row, and what its cells are."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from string import ascii_uppercase
from typing import NamedTuple

from ..alphabet import BLANKS, SIZES
from .fields import clean_cell, strays

_LONGEST = 1600
_DECORATION = re.compile(
    r"(?i:^\s*(?:r|row ?)\d{1,2}(?:\s*[:,;\t]|(?=\s)))"  # the row's name
    r"|\\(?:begin|end|c?h?line)(?:\{[^}]*\})*|\\\\|(?<=\|)\.\s*$"  # LaTeX
    r"|\s(?:#|//)(?!.*\|\s*$).*"  # a comment, but not a marked cell inside a frame
)
IN_BRACKETS = re.compile(r"[\[{(]([^\[\]{}()]*)[\]})]")
_NUMBER = re.compile(r"(?:\d{1,3}|[1-9]\d{3,4})(?:[ x,]+\d{1,2}){0,2}(?:\.\d|[.)])?")
_NUMERIC_TITLE = re.compile(
    r"(?:19|20)\d\d([-./])\d\d\1\d\d|\d\d([-./])\d\d\2(?:19|20)\d\d|\d{1,3}/\d{1,4}|I\d{3}|E\d{5}"
)
"""A date, a count such as 12/100, or a move in a Simple Sudoku file."""
_WORD = re.compile(r"[A-Z][a-wyz]{2}|[a-wyz]{3}[A-Z]")
_FRAME = re.compile(r"[+=~]|--[.:'*o]|[.:'*o]--|^[`^/\\]")


class Kind(Enum):
    CELLS = auto()
    """A row, even if a malformed one."""
    LETTERS = auto()
    """Mostly letters: a row if its neighbours need it, and otherwise a title."""
    EMPTY = auto()
    """No symbols: a row of blanks, a frame line or a spacer."""


class Row(NamedTuple):
    number: int
    text: str
    cells: tuple[str, ...]
    kind: Kind
    stack: int | None = None
    """The width of a box, where a frame shows it."""
    packed: bool = False
    """Whether nothing stands between the cells."""

    @property
    def is_number(self) -> bool:
        """Whether it could be an index, a rating or the shape of the boxes."""
        return bool(_NUMBER.fullmatch(self.text.strip().rstrip(",;\t")))


def is_frame_line(text: str) -> bool:
    """Whether the line is part of a frame and could not be a row of blanks."""
    is_long = len(text) > SIZES[-1] and len(text) != 81 and not text.strip("-")
    return is_long or (not text.strip("-=+~|!*:.,'`_#/\\^o \t") and bool(_FRAME.search(text)))


def are_labels(labels: Sequence[str]) -> bool:
    """Whether these count up: 0, 1, 2 or 1, 2, 3 or A, B, C or col1, col2, col3."""
    if not 4 <= len(labels) <= SIZES[-1]:
        return False
    prefix = labels[0].rstrip("01")
    numbers = [f"{prefix}{number}" for number in range(len(labels) + 1)]
    if list(labels) in (numbers[:-1], numbers[1:]):
        return not prefix or prefix[0].isalpha()
    alphabets = (ascii_uppercase, ascii_uppercase.replace("I", ""))
    return any([*map(str.upper, labels)] == [*letters[: len(labels)]] for letters in alphabets)


def split_row(number: int, line: str) -> Row | None:
    """The line as a row of a grid, or None if it cannot be one."""
    if len(line) > _LONGEST or _NUMERIC_TITLE.fullmatch(line.strip(" \t,;")):
        return None
    text = _DECORATION.sub("", line)
    lists = [part for part in IN_BRACKETS.findall(text) if max(map(part.count, ", ")) > 2]
    if len(lists) == 1:
        text = lists[0]
    elif "[" in text or "]" in text:
        text = text.rpartition("[")[2].rstrip("]),; ")
    cells, stack, packed = _split(text)
    kind = _kind(cells, text, packed)
    return Row(number, text, tuple(cells), kind, stack, packed) if kind else None


def _split(text: str) -> tuple[list[str], int | None, bool]:
    """The cells, the width of a box if the line shows it, and whether the cells are packed."""
    delimiter = max("\t,;&", key=text.count)
    if text.count(delimiter) >= 3 and "|" not in text:
        fields = [clean_cell(field) for field in text.split(delimiter)]
        if any(fields[1:]) or len(fields[0]) < 4:
            return fields, None, False
    text = text.strip().rstrip(",;\t ").strip("\"'")
    text = text.replace("!", "|") if text.count("!") > 1 else text
    inner = text.removeprefix("|").removeprefix("|").removesuffix("|").removesuffix("|")
    boxes = [
        box.replace(":", "|").split("|") for box in inner.split("||" if "||" in inner else "|")
    ]
    fields = [field for box in boxes for field in box]
    if len(fields) >= 4 and all(map(_is_framed_cell, fields)):
        return [field.strip() for field in fields], _stack(boxes), False
    boxes = [box.split() for box in inner.split("|") if box]
    tokens = [token for box in boxes for token in box]
    short = sum(len(token) == 1 or len(clean_cell(token).lstrip("-")) < 3 for token in tokens)
    # Between bare bars, "12." is a box of a 12x12 and not a number.
    if len(tokens) >= 8 or (4 <= len(tokens) < 2 * short and inner.split("|") != tokens):
        return list(map(clean_cell, tokens)), _stack(boxes), False
    return list("".join(tokens)), _stack(["".join(box) for box in boxes]), True


def _is_framed_cell(field: str) -> bool:
    """Whether it is one cell or its candidates, and not a box of a large board."""
    cell = field.strip()
    return len(cell) <= 2 or (cell.isdigit() and "0" not in cell and f" {cell} " in field)


def _stack(boxes: Sequence[Sequence[str]]) -> int | None:
    width, *others = list(map(len, boxes)) or [0]
    return width if set(others) == {width} and width > 1 else None


def _kind(cells: list[str], text: str, packed: bool) -> Kind | None:
    written = [cell for cell in cells if cell]
    if not "".join(written).strip("-_*"):
        return Kind.EMPTY
    sure = sum(not strays(cell) for cell in written)
    if not packed:
        short = sum(len(cell) <= 2 or not strays(cell[1:]) for cell in written)
        if short < 0.7 * len(written) or (len(cells) < 8 and any(map(_is_word, written))):
            return None
        return Kind.CELLS if sure > len(written) / 2 or "|" in text else Kind.LETTERS
    if sure == len(written) or ("|" in text and sure >= 0.7 * len(written)):
        return Kind.CELLS
    groups = text.replace(",", " ").replace(";", " ").split()
    if _WORD.search(text) or (len(set(map(len, groups))) > 1 and "|" not in text):
        return None
    if sure >= 0.75 * len(written) and len(written) >= 6:
        return Kind.CELLS
    odd = sum(not cell.isalnum() and cell not in BLANKS for cell in written)
    return Kind.LETTERS if odd <= 1 and (len(written) >= 4 or text.count("|") > 1) else None


def _is_word(text: str) -> bool:
    return sum(map(str.isalpha, text)) > 3
