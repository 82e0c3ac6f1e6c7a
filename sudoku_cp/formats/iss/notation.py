"""The syntax: ".Name~argument~argument" in a row, where some names open a group up to ".End"."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache

from ...core.board import Cell
from ...core.errors import InputError
from ..limits import NESTING

MOST_CHARACTERS = 1_000_000
MOST_CLAUSES = 50_000
LONGEST_LIST = 3_000
GROUPS = ("Or", "And", "Replicate", "Container")
FROM_EITHER_END = ("XSum", "Skyscraper", "HiddenSkyscraper", "NumberedRoom", "FullRank")

_NUMBER = re.compile(r"[-+]?[0-9]{1,6}")
_SUBJECTS = {
    **dict.fromkeys(("RegionSize", "FullRankTies"), slice(0)),
    **dict.fromkeys(("Quad", "Var"), slice(1)),
    **dict.fromkeys(("Sandwich", "LittleKiller"), slice(1, 2)),
    **dict.fromkeys(FROM_EITHER_END, slice(2)),
}
"""The arguments that say what a constraint is about. ISS keeps the last one for each subject."""


@dataclass(slots=True)
class Clause:
    """One constraint as written."""

    name: str
    arguments: list[str]
    number: int
    """Its place in the text, counted from 1."""
    text: str
    children: list["Clause"] = field(default_factory=list)

    def __str__(self) -> str:
        shown = self.text if len(self.text) <= 40 else f"{self.text[:37]}..."
        return f"constraint {self.number} ({'.' + shown!r})"

    def error(self, cause: object) -> InputError:
        return cause if isinstance(cause, _PlacedError) else _PlacedError(f"{self}: {cause}")

    @contextmanager
    def blamed(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            raise self.error(error) from None


class _PlacedError(InputError):
    """An error that already names its constraint."""


def parse(text: str, spellings: Mapping[str, str]) -> list[Clause]:
    """`spellings` has the known names under their lower case."""
    if len(text) > MOST_CHARACTERS or text.count(".") > MOST_CLAUSES:
        limits = f"{MOST_CHARACTERS:,} characters and {MOST_CLAUSES:,} constraints"
        raise InputError(f"a puzzle in ISS's notation has at most {limits}")
    text = re.sub(r"(?m)^[ \t]*#.*", "", text) if "#" in text else text
    before, *items = "".join(text.split()).split(".")
    if before or not items:
        raise InputError(f"ISS's notation starts with a dot, not with {before[:20]!r}")
    root = Clause("", [], 0, "")
    open_groups = [root]
    for number, item in enumerate(items, 1):
        name, *arguments = item.split("~")
        name = spellings.get(name.lower(), name or "Given")
        clause = Clause(name, arguments, number, item)
        if name == "End":
            if len(open_groups) == 1:
                raise clause.error("there is no group to end")
            open_groups.pop()
        elif item:
            open_groups[-1].children.append(clause)
        if name in GROUPS:
            if len(open_groups) > NESTING:
                raise clause.error(f"groups nest at most {NESTING} deep")
            open_groups.append(clause)
    if len(open_groups) > 1:
        raise open_groups[-1].error("the group has no .End")
    return root.children


def with_inner(clauses: list[Clause]) -> Iterator[Clause]:
    for clause in clauses:
        yield clause
        yield from with_inner(clause.children)


def in_force(clauses: list[Clause], warn: Callable[[str], object]) -> list[Clause]:
    """The clauses of a group in which all must hold, less those that later ones replace."""
    if _SUBJECTS.keys().isdisjoint([clause.name for clause in clauses]):
        return clauses
    kept: dict[object, Clause] = {}
    for clause in (end for each in clauses for end in _by_end(each)):
        subject = _SUBJECTS.get(clause.name)
        key = (clause.name, *clause.arguments[subject]) if subject else clause.number
        if key in kept and kept[key].arguments != clause.arguments:
            warn(f"{kept[key]} is replaced by {clause}, as in ISS")
        kept[key] = clause
    return list(kept.values())


def _by_end(clause: Clause) -> list[Clause]:
    """A clue for both ends of a line becomes one for each: the line, "1" or "-1", the value."""
    if clause.name not in FROM_EITHER_END:
        return [clause]
    line, *values = clause.arguments or [""]
    if not any(values[:2]) or any(values[2:]):
        raise clause.error("expected a row or column, then a number for one end or for each")
    ends = zip(("1", "-1"), values)
    return [
        Clause(clause.name, [line, end, value], clause.number, clause.text)
        for end, value in ends
        if value
    ]


@lru_cache(maxsize=256)
def whole_number(word: str, least: int = -999_999) -> int:
    if not _NUMBER.fullmatch(word):
        raise InputError(f"expected a whole number of up to six figures, not {word[:20]!r}")
    if int(word) < least:
        raise InputError(f"expected a number from {least} up, not {word}")
    return int(word)


class Arguments:
    """Hands out a clause's arguments from first to last."""

    def __init__(self, words: list[str], cell_named: Callable[[str], Cell]) -> None:
        self.left = list(words)
        self.cell_named = cell_named

    def word(self, what: str) -> str:
        if not self.left:
            raise InputError(f"expected {what}")
        return self.left.pop(0)

    def optional(self) -> str:
        return self.left.pop(0) if self.left else ""

    def rest(self) -> list[str]:
        words, self.left = self.left, []
        return words

    def number(self, least: int = -999_999) -> int:
        return whole_number(self.word("a number"), least)

    def cell(self) -> Cell:
        return self.cell_named(self.word("a cell"))

    def cells(self, fewest: int = 1) -> tuple[Cell, ...]:
        if len(self.left) < fewest:
            raise InputError(f"expected at least {fewest} cell{'s' * (fewest > 1)}")
        return tuple(map(self.cell_named, self._limited()))

    def segments(self) -> list[tuple[Cell, ...]]:
        """Lists of cells with "-" between them. Some may be empty."""
        segments: list[list[Cell]] = [[]]
        for word in self._limited():
            if word == "-":
                segments.append([])
            else:
                segments[-1].append(self.cell_named(word))
        return list(map(tuple, segments))

    def _limited(self) -> list[str]:
        if len(self.left) > LONGEST_LIST:
            raise InputError(f"a constraint lists at most {LONGEST_LIST:,} cells")
        return self.rest()

    def named_lines(self) -> list[tuple[str, "Arguments"]]:
        """Runs of words. An empty word ends one; "_title" does too, and names those after it."""
        from urllib.parse import unquote

        lines: list[tuple[str, list[str]]] = [("", [])]
        for word in self.rest():
            if word and word[0] != "_":
                lines[-1][1].append(word)
            else:
                lines.append((unquote(word[1:]) if word else lines[-1][0], []))
        if not any(words for _, words in lines):
            raise InputError("expected at least 1 cell")
        return [(name, Arguments(words, self.cell_named)) for name, words in lines if words]
