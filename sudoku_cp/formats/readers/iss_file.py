"""One puzzle in Interactive Sudoku Solver's notation, with a constraint on each line."""

import re
from collections.abc import Iterator

from ...core.errors import InputError
from ..entry import Item
from ..iss import is_iss, is_one_puzzle, read_iss
from ..limits import MIB, RECORD_BYTES
from ..source import HEAD_LENGTH, Source
from . import Context
from .names import rule_warning, without_needless_warnings

_TITLES = re.compile(r"(?:[ \t]*+(?:#.*|(?!\.|.*q=|(?>.*?\d){16}).{0,200})\n)*+")
"""The lines above the first constraint, unless one may be a puzzle."""
_GRID_ROW = re.compile(r"(?m)^[^\w#\n]*+\d[^a-zA-Z\n]*+$")
_QUOTING = re.compile(r"(?m)^(?:```.*|(?:> )+)")


def recognises(head: str) -> bool:
    body = _split(head)[1]
    lines = [line for line in body.split("\n") if not line.lstrip().startswith("#")]
    if not head.startswith((".", "#", ">")) and re.search(r"[,;\t]\S", "".join(lines[:1]).strip()):
        return False  # The title is the header of a table.
    is_cut = len(head) == HEAD_LENGTH and len(lines) > 1
    return is_iss("\n".join(lines)) and is_one_puzzle(lines[:-1] if is_cut else lines)


def read(source: Source, context: Context) -> Iterator[Item]:
    lines, length = [], 0
    while line := source.line():
        lines.append(line)
        if (length := length + len(line)) > RECORD_BYTES:
            raise InputError(f"the puzzle is larger than the limit of {RECORD_BYTES // MIB} MiB")
    titles, body = _split("".join(lines))
    entry = read_iss(body, f"{source.name}:1")
    warning = rule_warning(re.sub("#.*", "", titles), context.options)
    yield without_needless_warnings(entry.with_warning(warning)) if warning else entry


def _split(text: str) -> tuple[str, str]:
    """Into the titles and the puzzle. Four rows of digits are a grid, and no title."""
    text = _QUOTING.sub("", text)
    titles = text.removesuffix(body := _TITLES.sub("", text, count=1))
    return (titles, body) if len(_GRID_ROW.findall(titles)) < 4 else ("", text)
