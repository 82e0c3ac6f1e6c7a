"""A table's header, and what it makes of each record."""

import csv
import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from ...core.errors import InputError, SudokuError
from ..alphabet import side_for, with_solution
from ..entry import Entry
from ..symbols import plain_text
from . import Context
from .blocks import LONG_FIELD
from .fields import clean_cell, is_region_map, read_fields, solution_cells, with_regions
from .names import may_hold_rule, refuse_rules, role
from .text import read_field

_PLAIN_NAME = re.compile(r"[^\W\d]+(?:[ _-][^\W\d]+)?")
"""A title such as "Puzzle 3, hard" or "Sudoku of the day, March" is no header."""
_RULE_TEXT = ("rules", "ruleset", "rule text", "rule_text")


class Header:
    def __init__(self, delimiter: str, names: list[str], puzzle_at: int | None = None) -> None:
        """`puzzle_at` is the puzzle's column, where no name tells it."""
        self.delimiter, self.names = delimiter, names
        self._solutions = [at for at, name in enumerate(names) if role(name) == "solution"]
        self._puzzles = [at for at, name in enumerate(names) if role(name) == "puzzle"]
        self._puzzles = self._puzzles if puzzle_at is None else [puzzle_at]
        self._puzzle_at = puzzle_at
        self._spread = _cell_columns(names)
        self._is_plain = not any(
            may_hold_rule(name) or name.lower() in _RULE_TEXT for name in names
        )

    @staticmethod
    def of(line: str) -> "Header | None":
        """The line as a header, if it names a puzzle's column or a column for each cell."""
        delimiter, texts = split_fields(plain_text(line), ",\t;|")
        names = [name.strip(" \t\n\"'") for name in texts]
        named = any(_PLAIN_NAME.fullmatch(name) and role(name) == "puzzle" for name in names)
        has_others = len(names) == 2 or len(names) - names.count("") > 1
        is_header = named and has_others and max(map(len, names)) < LONG_FIELD
        return Header(delimiter, names) if is_header or _cell_columns(names) else None

    @staticmethod
    def of_index(line: str, following: str) -> "Header | None":
        """The header that lines lack which count up in a first field and have one for each cell."""
        delimiter = max(",\t; ", key=line.count)
        first, second = (each.strip().split(delimiter) for each in (line, following))
        if len(first) not in (82, 163) or [first[0], second[0]] not in (["0", "1"], ["1", "2"]):
            return None
        names = (f"{kind}{at}" for kind in ("cell", "sol") for at in range(81))
        return Header(delimiter, ["index", *islice(names, len(first) - 1)])

    @staticmethod
    def of_record(delimiter: str, names: list[str], texts: list[str], context: Context) -> "Header":
        """Where no name is a puzzle's, the first field of a record that holds one settles it."""
        header = Header(delimiter, names)
        if header.puzzle_columns:
            return header
        for at, text in enumerate(texts):
            with suppress(SudokuError):
                entry = read_field(text, "", context)
                if entry and not all(entry.puzzle.givens):
                    return Header(delimiter, names, at)
        raise InputError(f"no puzzle in the columns {', '.join(names[:12])}")

    @property
    def puzzle_columns(self) -> list[int]:
        return self._spread[0] if self._spread else self._puzzles[:1]

    def without(self, hidden_at: int) -> "Header":
        """With no meaning in the name of this column."""
        names = ["" if at == hidden_at else name for at, name in enumerate(self.names)]
        header = Header(self.delimiter, names, self._puzzle_at)
        if header.puzzle_columns in ([], [hidden_at]):
            raise InputError(f"the column {self.names[hidden_at]!r} holds the puzzles themselves")
        return header

    def may_follow(self, entry: Entry) -> bool:
        """Whether records like this entry's can be taken without a look at their other fields."""
        return self._is_plain and (bool(entry.stored_solution) or not self._solutions)

    def read(self, texts: list[str], source: str, context: Context) -> tuple[Entry, list[int]]:
        """The record's entry, and the columns that its puzzle was in."""
        if self._spread:
            return self._read_spread(texts, source, context), self._spread[0]
        texts = [text.strip() for text in texts] + [""] * (len(self.names) - len(texts))
        puzzle_at, entry = self._find_puzzle(texts, source, context)
        texts[puzzle_at] = ""
        others = {name.lower() or str(at): texts[at] for at, name in enumerate(self.names)}
        for name, text in list(others.items()):
            cells = solution_cells(text) if len(text) >= len(entry.puzzle.givens) else ""
            if name in _RULE_TEXT and text:
                notes = replace(entry.puzzle.notes, text=text.strip('"'))
                notes = replace(notes, author=others.get("author", notes.author))
                entry = replace(entry, puzzle=replace(entry.puzzle, notes=notes))
            elif len(cells) == len(entry.puzzle.givens):
                if is_region_map(cells):
                    entry, others[name] = with_regions(entry, cells), ""
                elif all((stored := with_solution(entry, cells)).stored_solution or ()):
                    entry = entry if self._solutions else stored
        refuse_rules(others, context.options)
        stated = (clean_cell(others[self.names[at].lower()]) for at in self._solutions)
        # A column "solved" may also say whether the puzzle was.
        text = next((it for it in stated if it.lower() not in ("", "true", "false")), "")
        return with_solution(entry, solution_cells(text)) if text else entry, [puzzle_at]

    def _find_puzzle(self, texts: list[str], source: str, context: Context) -> tuple[int, Entry]:
        """Names only settle the choice among fields that hold grids, since they may lie."""
        unnamed = (at for at in range(len(texts)) if at not in self._puzzles + self._solutions)
        for columns in self._puzzles, [at for at in unnamed if len(texts[at]) >= LONG_FIELD]:
            full = []
            for at in columns:
                if entry := read_field(texts[at], source, context):
                    if not all(entry.puzzle.givens):
                        return at, entry
                    full.append((at, entry))
            if full and columns is self._puzzles:
                return full[0]
        text = texts[self._puzzles[0]]
        what = f"holds {text[:30]!r}, which is not a puzzle" if text else "is empty"
        raise InputError(f"the column {self.names[self._puzzles[0]]!r} {what}")

    def _read_spread(self, texts: list[str], source: str, context: Context) -> Entry:
        if len(texts) < len(self.names) or any(texts[len(self.names) :]):
            raise InputError(f"found {len(texts)} fields, but the header has {len(self.names)}")
        puzzle, *others = ([clean_cell(texts[at]) for at in ats] for ats in self._spread)
        entry = read_fields(source, [puzzle], context.options)
        return with_solution(entry, others[0]) if others and any(others[0]) else entry


def split_fields(line: str, delimiters: str) -> tuple[str, list[str]]:
    """The line's commonest delimiter, and its fields."""
    delimiter = max(delimiters, key=line.count)
    with suppress(csv.Error):
        if line.count('"') % 2 == 0:
            [texts] = csv.reader([line.rstrip("\n")], delimiter=delimiter, skipinitialspace=True)
            if len(texts) > 1:
                return delimiter, texts
    return delimiter, line.split(delimiter)


def _cell_columns(names: list[str]) -> list[list[int]]:
    """Where each cell has a numbered column: the puzzle's columns, then the solution's."""
    if len(set(names)) <= LONG_FIELD + 2:
        return []
    families = defaultdict(list)
    for at, name in enumerate(names):
        if (family := re.sub(r"\d+", "#", name)) != name:
            families[family].append(at)
    boards = [ats for ats in families.values() if len(ats) > LONG_FIELD and side_for(len(ats))]
    return sorted(boards, key=lambda ats: role(names[ats[0]]) == "solution")
