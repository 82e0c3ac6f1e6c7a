"""The lenient reader: notations and grids among titles, comments and other text.

Whatever is mostly cells ends up in a puzzle or in an error. Only words are passed over, and with a
warning if they name a rule.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...core.board import MAX_SIZE
from ...core.errors import InputError, SudokuError
from ..alphabet import side_for, wrong_length
from ..entry import BadEntry, Block, Entry, Item, Omission
from ..source import GivingUpError, Source
from ..symbols import plain_text
from . import Context, NoPuzzle
from .blocks import SEPARATORS, Blocks
from .fields import fits_small_board, has_no_clash, is_region_map, read_fields, strays, with_regions
from .grids import Grids
from .names import rule_warning, without_needless_warnings
from .rows import Kind, Row, is_frame_line, split_row

BLANK_ROWS = re.compile(r"""[\s,;"']*\n""")
COMMENT = re.compile(
    r"(?![#%][\d.]{80}(?![\d.])|(?=(?:#*\d){17})[#\d]{81}$"  # but not a "#" among cells,
    r"|#(?:\d{1,7}|[A-Z/0]+[!?]?)[\s,;:]+[\d.]{50}"  # nor an id or a spreadsheet's "#NUM!",
    r"|#(?:N/A|[A-Z/0]+[!?])[,;\t])"  # nor that in place of one cell
    r"(?:#|//|%|```|sep=.$)"
)

_BLANK_LINES = re.compile(r"[ \n]*\n")
_QUOTING = re.compile(r"^(?:> )+|\[/?code\]", re.I)
_WORDS = re.compile(f"[^{re.escape(SEPARATORS)}]+")
_REMNANT = re.compile(r"\d\.+\d\.|\d\.\.+\d|\d{15}|[\d.]{9}[;/]")
_REMARK = re.compile(
    r"[^\W\d][\w /]*:(?:\s|$)|[\[=*-]|"
    r"\d+\. Round|\d+ puzzles? |There (?:is|are) |The solution |Puzzle (?:has|is) "
)
"""Labels, headings and QQWing's reports, which may stand anywhere."""
_AMONG_WORDS = Omission("took a short run of cells as a puzzle, and passed over the words")
_NO_ANSWER = ("error", "no solution", "unknown")
"""What our own line format writes in place of a grid."""
_GRIDS_ONLY = ("grid", "ss", "sdk")
_WITH_GRIDS = (None, "csv", "tsv", "xlsx", *_GRIDS_ONLY)


def read(source: Source, context: Context) -> Iterator[Item]:
    reader = TextReader(source.name, context, taken=source.number - 1)
    blocks = Blocks(source, context.options)
    takes_lines = context.options.format in (None, "line", "sdm", "csv", "tsv", "xlsx")
    while True:
        if source.is_idle():
            yield from reader.pause()
        number = source.number
        try:
            if not source.fill():
                break
            if takes_lines and not reader.doubts and (block := blocks.take()):
                reader.add_record(block)
            elif source.skip(BLANK_ROWS if reader.empty_rows > MAX_SIZE else _BLANK_LINES):
                reader.gap()
            elif entry := reader.feed(number, line := source.line()):
                blocks.follow(line, entry)
        except InputError as error:
            reader.add_record(BadEntry(f"{source.name}:{number}", str(error)))
            if isinstance(error, GivingUpError):
                break
        yield from reader.drain()
    yield from reader.finish()


def read_field(text: str, source: str, context: Context) -> Entry | None:
    """The puzzle in a text that its format has set apart, such as a CSV field or a JSON string."""
    if len(text) < 12:
        return None
    lines = text.strip().split("\n", 9 * MAX_SIZE)
    if entry := context.read_notation(_plain(text) if len(lines) == 1 else text, source):
        return entry
    # A date or a sentence has digits too, but is no broken puzzle.
    is_drawn = len(lines) > 3 and 2 * len(strays("".join(text.split()))) < len(text)
    is_meant = is_drawn or _REMNANT.search(text)
    reader = TextReader(source, context._replace(options=replace(context.options, format=None)))
    for number, line in enumerate(lines):
        reader.feed(number, line)
    found = reader.finish() if reader.close() else []
    if not found or (isinstance(found[0], BadEntry) and not is_meant):
        return None
    return replace(only_entry(found), source=source)


def only_entry(items: Sequence[Item]) -> Entry:
    match items:
        case [Entry() as entry]:
            return entry
        case [BadEntry() as bad, *_]:
            raise InputError(bad.message)
    raise InputError("expected one puzzle here, and nothing more")


def _plain(line: str) -> str:
    """In SudokuPad's compact text, curly quotes are a setter's words and plain ones are syntax."""
    return line if line.lstrip().startswith("{") and "ce:[" in line else plain_text(line)


class TextReader:
    """Takes lines in order. The last entry is held back, since what follows may bear on it."""

    def __init__(self, name: str, context: Context, taken: int = 0) -> None:
        """`taken` counts the classic puzzles that were read before the first line fed."""
        self.doubts: list[str] = []
        self.empty_rows = 0
        self._name, self._context, self._format = name, context, context.options.format
        self._grids = Grids(name, context.options, self._add_grid)
        self._found: list[Item] = []
        self._count, self._size, self._after_record = taken, 9 if taken else 0, bool(taken)
        self._has_titles = self._had_solution = False
        self._said: set[str] = set()
        self._first_words: tuple[int, str] | None = None
        self._opening_number: Row | None = None

    def feed(self, number: int, raw: str) -> Entry | None:
        """One line. Returns its puzzle if it holds a whole one."""
        line = _QUOTING.sub("", _plain(raw)).rstrip("\n")
        text, source = line.strip(), f"{self._name}:{number}"
        is_empty = not text.strip(" ,;\t\"'")
        self.empty_rows = self.empty_rows + 1 if is_empty else 0
        try:
            if is_empty and not 3 <= sum(map(line.count, ",;\t")) <= MAX_SIZE + 2:
                self.gap()
            elif COMMENT.match(text):
                self._pass_over(number, text)
            elif not is_frame_line(text) and (entry := self._content(number, source, line)):
                puzzle = entry.puzzle
                if puzzle.board.box and not puzzle.rules and not puzzle.notes.doubtful:
                    self._doubt(rule_warning(text, self._context.options))
                self.add_record(entry)
                return entry
        except SudokuError as error:
            self.add_record(BadEntry.of(source, error))
        return None

    def gap(self) -> None:
        self._after_record = False
        self._grids.gap()

    def close(self) -> int:
        """Something that no grid can span. Returns the number of records so far."""
        self._after_record = False
        self._grids.close()
        return self._count

    def add_record(self, item: Item) -> None:
        """A bare number above a one-line puzzle must be its index, or the count for the file."""
        if not self._size or self._after_record or self._opening_number:
            row = self._grids.take_number()
            if row and not self._count:
                self._opening_number = row
            elif row and not (self._opening_number and _value(row) - self._count in (0, 1)):
                cause = wrong_length(len(row.cells), self._context.options)
                self._add(BadEntry(f"{self._name}:{row.number}", cause))
        self.close()
        self._add(item)
        self._after_record = True

    def drain(self) -> list[Item]:
        keep = bool(self._found) and isinstance(self._found[-1], Entry)
        cut = len(self._found) - keep
        ready, self._found = self._found[:cut], self._found[cut:]
        return ready

    def pause(self) -> list[Item]:
        """All that is complete, for someone who is typing."""
        self._grids.pause()
        ready, self._found = self._found, []
        return ready

    def finish(self) -> list[Item]:
        self.close()
        if self._found and isinstance(last := self._found[-1], Entry):
            self._found[-1] = replace(last, warnings=(*last.warnings, *self.doubts))
        if (row := self._opening_number) and _value(row) not in (0, 1, self._count):
            cause = "is neither a puzzle nor the number of puzzles that follow"
            self._add(BadEntry(f"{self._name}:{row.number}", f"{row.text.strip()} {cause}"))
        if not self._count and self._first_words:
            number, words = self._first_words
            cause = f"no puzzle found, only text: {words[:40]!r}"
            self._add(NoPuzzle(f"{self._name}:{number}", cause))
        return self._found

    def _add(self, item: Item) -> None:
        self._count += len(item) if isinstance(item, Block) else 1
        if isinstance(item, Entry):
            # A 9x9 line that was cut to 16, 36 or 64 characters can pass for a small puzzle.
            if item.puzzle.size < self._size == 9 and not item.puzzle.rules:
                self.doubts.append(f"read as {item.puzzle.board}, though the one before it is 9x9")
            if self.doubts:
                item, self.doubts = replace(item, warnings=(*item.warnings, *self.doubts)), []
                item = without_needless_warnings(item)
            self._size, self._had_solution = item.puzzle.size, bool(item.stored_solution)
        elif isinstance(item, Block):
            self._size, self._had_solution = 9, bool(item.stored_solutions)
        self._found.append(item)

    def _add_grid(self, item: Entry | BadEntry) -> None:
        """A grid of labels below a puzzle is the map of its regions."""
        last = self._found[-1] if self._found else None
        if isinstance(item, Entry) and isinstance(last, Entry) and last.puzzle.board.box:
            labels = item.puzzle.givens
            if len(labels) == len(last.puzzle.givens) and is_region_map(labels):
                self._found[-1] = without_needless_warnings(with_regions(last, labels))
                return
        self._add(item)

    def _content(self, number: int, source: str, line: str) -> Entry | None:
        text = line.strip()
        row = split_row(number, line) if self._format in _WITH_GRIDS else None
        if self._format not in _GRIDS_ONLY and not (row and self._is_only_a_row(row, text)):
            if entry := self._context.read_notation(text, source):
                self._check_pair(entry, line)
                return entry
            if entry := self._small_puzzle(source, row.text if row else text, bool(row)):
                return entry
        if row and (len(row.cells) <= MAX_SIZE + 3 or not row.packed):
            self._add_row(row)
        else:
            self._check_title(text)
            self._pass_over(number, text)
            self.close()
        return None

    def _is_only_a_row(self, row: Row, text: str) -> bool:
        """Whether it is too short for any notation, or one more row of a board past the limit."""
        if len(cells := "".join(row.cells)) < 12:
            return len(text) < 50 and not strays(cells)
        return len(row.cells) > MAX_SIZE and not row.packed and self._grids.continues(row)

    def _check_pair(self, entry: Entry, line: str) -> None:
        """Among pairs, or after a spreadsheet's "#NUM!", a full grid has lost its puzzle."""
        is_pair = line.startswith("#") or (self._had_solution and set(line) & set(",;\t"))
        if is_pair and all(entry.puzzle.givens) and not entry.stored_solution:
            raise InputError("the line has a solution but no puzzle")

    def _small_puzzle(self, source: str, text: str, is_row: bool) -> Entry | None:
        """Sixteen or 36 cells among other fields, or what is left of a larger puzzle."""
        words = _WORDS.findall(text)
        runs = [word for word in words if len(word) >= 12 and word.strip("-_*")]
        if (is_row and len(words) < 2) or self._format not in (*_WITH_GRIDS, "line", "sdm"):
            return None
        small = list(filter(fits_small_board, runs))
        cut = [run for run in runs if len(strays(run)) <= len(run) / 15 and _REMNANT.search(run)]
        if not small and not cut:
            return None
        entry = read_fields(source, small or cut, self._context.options)
        if any(word.isalpha() for word in words if word not in runs):
            if all(entry.puzzle.givens) and not has_no_clash(entry):
                return None
            self._doubt(_AMONG_WORDS)
        return entry

    def _add_row(self, row: Row) -> None:
        text = row.text.strip()
        is_drawn = row.kind is Kind.CELLS and not row.is_number and not set(row.text) & set(",;\t")
        if is_drawn and self._format in ("csv", "tsv") and len(row.cells) not in (16, 36):
            raise InputError(f"{text[:40]!r} is not in the {self._format} format")
        if row.kind is Kind.LETTERS:
            if not self._count or text.replace(" ", "").isalpha():
                self._check_title(text)
            self._pass_over(row.number, text)
        self._after_record &= row.kind is Kind.EMPTY or row.is_number
        self._grids.add(row)

    def _check_title(self, text: str) -> None:
        """Words are a title, except where they take a puzzle's place in a run of lines."""
        if text in _NO_ANSWER:
            raise InputError(f"found {text!r} in place of a puzzle")
        cells = [mark for mark in text if mark in ".0123456789"]
        fewest = 4 if self._format in ("line", "sdm") else 8 if _REMNANT.search(text) else 20
        are_most = len(cells) > 0.8 * (len(cells) + sum(map(str.isalpha, text)))
        if len(cells) >= fewest and are_most and len(set(cells)) > 3:
            if self._format and side_for(len(cells)):
                raise InputError(f"this is not in the {self._format} format")
            cause = wrong_length(len(cells), self._context.options)
            raise InputError("the cells are grouped unevenly" if side_for(len(cells)) else cause)
        if self._format not in (*_WITH_GRIDS, "line", "sdm") and not text[0].isalpha():
            raise InputError(f"{text[:40]!r} is not in the {self._format} format")
        if self._after_record and not self._has_titles and not _REMARK.match(text):
            raise InputError(f"{text[:40]!r} is not a puzzle; a comment starts with '#'")
        self._has_titles |= not self._count

    def _pass_over(self, number: int, text: str) -> None:
        self._first_words = self._first_words or (number, text)
        self._doubt(rule_warning(text, self._context.options))

    def _doubt(self, warning: Omission | None) -> None:
        if warning and warning not in self._said:
            self._said.add(warning)
            self.doubts.append(warning)


def _value(row: Row) -> int:
    digits = row.text.strip(" \t,;.)")
    return int(digits) if digits.isdecimal() else -1
