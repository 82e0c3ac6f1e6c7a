"""From an INPUT to its items: open it, pick a reader, and apply the options to what comes out."""

import os
import re
import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from io import BytesIO

from ..core.board import Board
from ..core.errors import InputError, SudokuError
from .detect import MAGICS, NOTATIONS, read_source
from .entry import Assumption, BadEntry, Entry, Item, ReadOptions, Remark
from .source import Source

Watch = Callable[[Source], object] | None


def scan_argument(argument: str, options: ReadOptions, watch: Watch = None) -> Iterator[Item]:
    if argument == "-":
        return _scan(
            Source("<stdin>", sys.stdin.buffer if sys.stdin else BytesIO()), options, watch
        )
    if os.path.lexists(argument) or not _is_puzzle_text(argument):
        return scan_file(argument, options, watch)
    return scan_text("<argument>", argument, options)


def scan_text(name: str, text: str, options: ReadOptions) -> Iterator[Item]:
    return scan_bytes(name, text.encode(errors="replace"), options)


def scan_bytes(name: str, data: bytes, options: ReadOptions) -> Iterator[Item]:
    return _scan(Source(name, BytesIO(data)), options, None)


def scan_file(path: str, options: ReadOptions, watch: Watch = None) -> Iterator[Item]:
    try:
        with open(path, "rb") as file:
            yield from _scan(Source(path, file), options, watch)
    except OSError as error:
        yield BadEntry(path or "''", _why_unreadable(path, error))


def _scan(source: Source, options: ReadOptions, watch: Watch) -> Iterator[Item]:
    if watch:
        watch(source)
    said: set[str] = set()
    found = False
    try:
        source.start(MAGICS)
        for item in read_source(source, options):
            found = True
            yield _finished(item, options, said) if isinstance(item, Entry) else item
        if not found:
            raise InputError("no puzzle found" if source.head.strip() else "the input is empty")
    except InputError as error:
        yield BadEntry(source.name, str(error))


def _finished(entry: Entry, options: ReadOptions, said: set[str]) -> Entry | BadEntry:
    puzzle, board = entry.puzzle, options.board
    if not (board or options.rules or options.readings or entry.warnings or puzzle.notes.doubtful):
        return entry
    if board and puzzle.size != board.size:
        return BadEntry(
            entry.source, f"the puzzle is {puzzle.board}, but the size given is {board}"
        )
    try:
        if board and options.box_stated and puzzle.board != board:
            if not puzzle.board.box or puzzle.board != Board.of(puzzle.size):
                raise InputError("the puzzle states other boxes or regions than the size given")
            puzzle = replace(puzzle, board=board)
        if options.readings or puzzle.notes.doubtful:
            entry = _with_reading(replace(entry, puzzle=puzzle), options)
            puzzle = entry.puzzle
        if options.rules:
            puzzle = puzzle.with_rules(*options.rules)
    except SudokuError as error:
        return BadEntry.of(entry.source, error)
    warnings = tuple(warning for warning in entry.warnings if warning not in said)
    said.update(warning for warning in warnings if isinstance(warning, Assumption))
    return replace(entry, puzzle=puzzle, warnings=warnings)


def _with_reading(entry: Entry, options: ReadOptions) -> Entry:
    """Read the setter's text and drawings where the format did not, and say what came of it."""
    from . import reread

    puzzle = entry.puzzle
    if not puzzle.notes.solution and all(entry.stored_solution or [0]):
        puzzle = puzzle.with_stored_solution(entry.stored_solution or ())
    if options.readings or not (puzzle.notes.readings or puzzle.notes.not_enforced):
        puzzle = reread(puzzle, *options.readings)
    said = (Remark(each) if each.startswith("read") else each for each in puzzle.notes.summary())
    warnings = (*entry.warnings, *said)
    return replace(entry, puzzle=puzzle.as_read() if options.as_read else puzzle, warnings=warnings)


def _is_puzzle_text(argument: str) -> bool:
    """Tell a puzzle, even a malformed one, from the name of a file that is not there."""
    is_notation = any(notation.recognises(argument.strip()) for notation in NOTATIONS)
    if is_notation or re.search(r"\n|^\s*[\[{<]|://|[?&]\w+=|[\d.]{30}", argument):
        return True
    has_extension = argument.count(".") < 4 and re.search(r"\.[A-Za-z]\w{1,9}$", argument)
    if has_extension or re.search(r"[a-z]{3}.*[/\\]|[/\\].*[a-z]{3}", argument):
        return len(argument) > 255
    others = re.sub(r"[\d._*xX\s,;|-]", "", argument)
    if len(others) <= len(argument) / 5:
        return len(argument) > 10
    return len(argument) >= 64 or (len(argument) >= 16 and argument.count(".") > 3)


def _why_unreadable(path: str, error: OSError) -> str:
    if os.path.isdir(path):
        return "this is a folder; name the files in it"
    if not isinstance(error, FileNotFoundError):
        return f"cannot be read: {error.strerror or error}"
    from difflib import get_close_matches

    folder, name = os.path.split(path)
    try:
        [near] = get_close_matches(name, set(os.listdir(folder or ".")) - {name}, 1, cutoff=0.8)
    except (OSError, ValueError):
        return "no such file"
    return f"no such file; did you mean {os.path.join(folder, near)}?"
