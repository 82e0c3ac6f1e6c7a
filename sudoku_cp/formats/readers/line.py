"""A puzzle on one line, packed or as a list of numbers, with any ids or ratings around it."""

import re
from functools import lru_cache
from itertools import groupby
from math import isqrt

from ...core.errors import InputError
from ..alphabet import side_for
from ..entry import Entry
from . import Context
from .blocks import LONG_FIELD, SEPARATORS
from .fields import MANGLED, Cells, clean_cell, is_full, is_region_map, read_fields, strays
from .names import RULE_WORDS

_LONG_RUN = re.compile(f"[^{re.escape(SEPARATORS)}\\s]{{{LONG_FIELD},}}")
_BETWEEN_SLASHES = re.compile(r"^(?:.*[a-z]/)?([\d.]{81})(?://.*)?")
"""A puzzle at the end of a web address, or with a comment right behind it."""
_ONE_CELL = re.compile(r"-1|\d{1,3}|[._*-]{2}|.?")
_AROUND_LISTS = {
    **dict.fromkeys("\t,;", re.compile(r"[\[\]{}=&]")),
    " ": re.compile(r'[\t,;:"#\[\]]'),
}


def recognises(text: str) -> bool:
    return bool(_fields(text))


def read(text: str, source: str, context: Context) -> Entry:
    address = text.split()[0].lower() if text.startswith("http") else ""
    if (variant := RULE_WORDS.search(address)) and not context.options.rules:
        raise InputError(
            f"the link says {variant[0]!r}, but its site's rules are not read; use --rule"
        )
    return read_fields(source, _fields(text), context.options)


@lru_cache(maxsize=1)
def _fields(text: str) -> list[Cells]:
    runs = (_BETWEEN_SLASHES.sub(r"\1", run) if "/" in run else run for run in _runs(text))
    fields: list[Cells] = [run for run in runs if _is_cells(run)]
    if "e" in text or "E" in text:
        fields += MANGLED.findall(text)
    return [part for field in fields or _lists(text) for part in _halves(field)]


def _runs(text: str) -> list[str]:
    return [run for run in _LONG_RUN.findall(text) if len(run) < 20_000]


def _is_cells(run: str) -> bool:
    """Whether a long run is cells, as opposed to a frame, a hash, a path or statistics."""
    others = strays(run)
    if len(set(run)) == 1 and run[0] in "-_*":
        return len(run) == 81
    if others.count("/") > 2:
        return False
    if len(run) == 81 and len(set(others)) == 1 and len(set(run)) > 5:
        # A blank that we do not know, which the error should name.
        return True
    if len(others) <= 0.4 * len(run):
        is_hash = len(run) == 64 and set(run) <= set("0123456789abcdef") and len(set(others)) > 2
        has_cells = not set(run).isdisjoint("0123456789.xX") or len(set(others)) > 4
        return has_cells and not is_hash
    has_words = not others.islower() and re.search("[a-z]{4}", run)
    if has_words or sum(not mark.isalnum() for mark in others) > 1:
        return False
    return others.isupper() or ".." in run or (len(run) > 64 and bool(side_for(len(run))))


def _lists(text: str) -> list[Cells]:
    """Cells one by one, between delimiters or between spaces."""
    gap = max("\t,;", key=text.count)
    gap = gap if text.count(gap) >= LONG_FIELD else " "
    if text.count(gap) < LONG_FIELD or (gap == " " and text.count(";") > 3):
        return []
    found: list[Cells] = []
    for part in _AROUND_LISTS[gap].split(text):
        tokens = part.replace("|", " ").split() if gap == " " else part.split(gap)
        for is_cell, run in groupby(
            map(clean_cell, tokens), lambda c: bool(_ONE_CELL.fullmatch(c))
        ):
            cells = list(run)
            if is_cell and len(cells) > 52 and any(cells) and not _is_row(cells):
                found.append(_trimmed(cells))
    return found


def _is_row(cells: list[str]) -> bool:
    """Whether the numbers are those of one row of a board past the limit."""
    numbers = {int(cell) for cell in cells if cell.isdecimal()}
    return sum(isqrt(len(cells)) + 1 < number <= len(cells) for number in numbers) > 3


def _trimmed(cells: list[str]) -> list[str]:
    """Without the empty field after a last delimiter, or an index too large for a cell."""
    if not cells[-1] and side_for(len(cells) - 1):
        return cells[:-1]
    is_index = len(cells) in (82, 163) and len(cells[0]) > 1 and cells[0].isdigit()
    return cells[1:] if is_index else cells


def _halves(cells: Cells) -> list[Cells]:
    """A list may go on with the solution, and any field with a jigsaw's regions."""
    first, second = cells[: len(cells) // 2], cells[len(cells) // 2 :]
    if len(first) != len(second) or not side_for(len(first)):
        return [cells]
    has_solution = isinstance(cells, list) and is_full(second)
    return [first, second] if has_solution or is_region_map(second) else [cells]
