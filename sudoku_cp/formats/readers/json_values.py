"""Find the puzzles in a JSON value: strings, flat lists, rows, and objects that hold them."""

import json
import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ...core.errors import InputError, SudokuError
from ...core.text import line_text
from ..alphabet import with_solution
from ..document import is_document, puzzle_fields, read_document
from ..document_board import read_digits
from ..entry import BadEntry, Entry, Item, Omission
from ..fpuzzles import is_fpuzzles, read_fpuzzles
from ..json_parts import TOO_DEEP, Object, plain_values
from ..limits import NESTING
from ..sudokupad import is_sudokupad, read_sudokupad
from . import Context, NoPuzzle
from .blocks import LONG_FIELD
from .fields import read_fields, solution_cells
from .json_blocks import ClassicRun
from .json_grids import fields_of, is_collection
from .json_syntax import parse_json
from .names import BOARD_KEYS, DOCUMENT_KEYS, key_role, refuse_rules
from .text import only_entry, read_field


def recognises(text: str) -> bool:
    """As a notation: an object on a line of text, or in a field."""
    return text.startswith(('{"', '"{""'))


def read(text: str, source: str, context: Context) -> Entry:
    if quoted := re.match(r'"((?:[^"]|"")*+)"', text):
        # A CSV of one column, or with no header, is read as lines.
        text = quoted[1].replace('""', '"')
    return only_entry(read_value(source, parse_json(text), context))


def read_value(source: str, value: Any, context: Context) -> Sequence[Item]:
    """At least one item, for a value that stands where a puzzle or several should be."""
    search = _Search(source, context)
    try:
        value = plain_values(value)
        is_theirs = isinstance(value, dict) and is_fpuzzles(value)
        if context.options.format == "fpuzzles" and not is_theirs:
            return [BadEntry(source, "this is not in the fpuzzles format")]
        return search.find(value, "", 0) or [NoPuzzle(source, _not_a_puzzle(value))]
    except RecursionError:
        return [BadEntry(source, TOO_DEEP)]
    except InputError as error:
        return [BadEntry.of(source, error)]


class _Search:
    def __init__(self, source: str, context: Context) -> None:
        self._source, self._context, self._options = source, context, context.options

    def find(self, value: Any, path: str, depth: int) -> Sequence[Item]:
        """Whatever is meant as a puzzle, even if it is a malformed one."""
        if depth > NESTING:
            raise RecursionError
        if isinstance(value, dict) and self._options.wants_fields:
            return self._in_record(value, path, depth)
        return self._in_value(value, path, depth)

    def _in_value(self, value: Any, path: str, depth: int) -> Sequence[Item]:
        try:
            if isinstance(value, dict):
                return self._in_object(value, path, depth)
            if is_collection(value):
                return self._in_list(value, path, depth)
            return [entry] if (entry := self._single(value)) else []
        except SudokuError as error:
            return [replace(self._bad(path, str(error)), error=error)]

    def _in_record(self, obj: Object, path: str, depth: int) -> Sequence[Item]:
        """With the keys that are no part of the puzzle as its fields."""
        hidden = self._options.prediction_among(obj)
        shown = {key: value for key, value in obj.items() if key != hidden}
        match items := self._in_value(shown, path, depth):
            case [Entry() | BadEntry() as item] if not item.fields:
                own = self._own_keys(shown, item)
                return [replace(item, fields={key: obj[key] for key in obj if key not in own})]
        return items

    def _own_keys(self, obj: Object, item: Entry | BadEntry) -> Collection[str]:
        if is_fpuzzles(obj) or is_sudokupad(obj):
            return obj
        named = sorted((key for key in obj if key_role(key) == "puzzle"), key="puzzle".__ne__)
        if isinstance(item, BadEntry):
            return named[:1]
        own = set(puzzle_fields(item.puzzle)) - {"puzzle", "title", "author"}
        if isinstance(obj.get("version"), int) or isinstance(obj.get("rules"), list):
            return {"puzzle", "version", "size", "rules", *own}
        for key in [*named, *obj]:
            with suppress(SudokuError):
                entry = self._single(obj[key]) if _is_single(obj[key]) else None
                if entry and entry.puzzle.givens == item.puzzle.givens:
                    return {key, *own}
        return {*named, *own}

    def _bad(self, path: str, cause: str) -> BadEntry:
        return BadEntry(self._source, f"{path.lstrip('.')[:80]}: {cause}" if path else cause)

    def _single(self, value: Any) -> Entry | None:
        if isinstance(value, str):
            return read_field(value, self._source, self._context)
        if isinstance(value, list):
            return read_fields(self._source, fields_of(value), self._options)
        if isinstance(value, int | float) and value >= 10**LONG_FIELD:
            raise InputError("the puzzle is written as a number, which loses digits; quote it")
        return None

    def _in_list(self, values: list[Any], path: str, depth: int) -> list[Item]:
        """If any element holds a puzzle, each must."""
        name, _, line = self._source.rpartition(":")
        run, holds_any = ClassicRun(name, self._options), False
        items: list[Item] = []
        for at, value in enumerate(values):
            if not run.add(int(line), value):
                items += run.flush()
                found = run.follow(value, self.find(value, f"{path}[{at}]", depth + 1))
                items += found or [self._bad(f"{path}[{at}]", _not_a_puzzle(value))]
                holds_any |= bool(found)
            elif run.is_full:
                items += run.flush()
        return items + run.flush() if holds_any else []

    def _in_object(self, obj: Object, path: str, depth: int) -> Sequence[Item]:
        if entry := self._known_object(obj):
            return [entry]
        # Our own key decides, then keys that name one puzzle, and then all the others.
        named = [key for key in obj if key_role(key) == "puzzle" and not any(map(str.isdigit, key))]
        for key in sorted(named, key=lambda key: key != "puzzle"):
            if _is_single(obj[key]) and (entry := self._single(obj[key])):
                return [self._with_keys(entry, obj, key)]
            if key == "puzzle" and not isinstance(obj[key], int | list | dict):
                raise InputError(_not_a_puzzle(obj[key]))
        keys = [
            key for key in obj if key_role(key) in (None, "puzzle") and key not in DOCUMENT_KEYS
        ]
        found = {
            key: items for key in keys if (items := self.find(obj[key], f"{path}.{key}", depth + 1))
        }
        # An address that gave no puzzle, beside a key that did, is a credit.
        found = {key: it for key, it in found.items() if not _is_dead_link(obj[key], it)} or found
        # An id may be made from the puzzle, or from the start of its link.
        found = {key: it for key, it in found.items() if key.lower() != "id"} or found
        match list(found.items()):
            case [(key, [Entry() as entry])] if _is_single(obj[key]):
                return [self._with_keys(entry, obj, key)]
            case []:
                is_ours = is_document(obj) and (not depth or "version" in obj)
                return [self._document(obj)] if is_ours else []
        refuse_rules({key: it for key, it in obj.items() if key not in found}, self._options)
        return [item for items in found.values() for item in items]

    def _known_object(self, obj: Object) -> Entry | None:
        """The forms that need no inference. Our own files and records may have any board."""
        if is_fpuzzles(obj):
            return read_fpuzzles(obj, self._source)
        if is_sudokupad(obj):
            return read_sudokupad(obj, self._source)
        cells = obj.get("puzzle")
        if obj.get("status") == "error" and not cells:
            raise InputError(f"an earlier step failed on {obj.get('source')}: {obj.get('error')}")
        if not _is_single(cells) or (self._options.symbols and "version" not in obj):
            return None
        is_versioned = str(obj.get("version")).removesuffix(".0").isdigit()
        is_record = {"source", "status"} <= obj.keys() and not any(map(str.isalpha, str(cells)))
        if is_versioned or is_record or not obj.keys().isdisjoint(BOARD_KEYS):
            return self._document(obj)
        return None

    def _document(self, obj: Object) -> Entry:
        return _with_solution(read_document(obj, self._source, self._options.board), obj)

    def _with_keys(self, entry: Entry, obj: Object, key: str) -> Entry:
        """Show the other keys to the document reader, lest a rule be missed."""
        puzzle, board = entry.puzzle, entry.puzzle.board
        if puzzle.rules or puzzle.notes.drawings or not (board.box and board.is_ordinary):
            if isinstance(obj.get("rules"), list) and obj["rules"]:
                entry = entry.with_warning(Omission("the key 'rules' was ignored"))
            return _with_solution(entry, obj)
        kept = (name for name in obj if key_role(name) not in ("solution", "progress"))
        rest = {name: obj[name] for name in kept if name not in (key, "version", "source")}
        refuse_rules({name: it for name, it in rest.items() if name != "regions"}, self._options)
        size = str(rest.get("size"))
        if len(size) != 3 or size[1] != "x" or size == str(board):
            rest.pop("size", None)
        if rest:
            rest["puzzle"] = line_text(puzzle.givens, puzzle.size)
            whole = read_document(rest, self._source, board)
            puzzle = replace(
                whole.puzzle,
                symbols=puzzle.symbols,
                candidates=whole.puzzle.candidates or puzzle.candidates,
                title=whole.puzzle.title or puzzle.title,
                notes=puzzle.notes if puzzle.notes.doubtful else whole.puzzle.notes,
            )
            warnings = whole.warnings if "size" in rest else entry.warnings + whole.warnings
            entry = Entry(
                entry.source, puzzle, entry.stored_solution or whole.stored_solution, warnings
            )
        return _with_solution(entry, obj)


def _with_solution(entry: Entry, obj: Object) -> Entry:
    """Under the plainest names even a non-answer is kept. Others must hold cells."""
    puzzle, board = entry.puzzle, entry.puzzle.board
    # What a record calls its solution was found by us, from the rules as they were read.
    is_ours = "status" in obj and puzzle.notes.doubtful
    if is_ours or entry.stored_solution or puzzle.notes.solution:
        return entry
    for key in sorted(obj, key="solution".__ne__):
        if key_role(key) != "solution" or (value := obj[key]) in (None, "", [], False, True):
            continue
        if not (puzzle.symbols and board.lowest):
            with suppress(InputError):
                digits = read_digits(value, board)
                if 0 < min(digits) <= max(digits) <= board.size:
                    return replace(entry, stored_solution=digits)
        cells = solution_cells(value if isinstance(value, str) else json.dumps(value))
        if key.lower() in ("solution", "answer") or 2 * len(cells) >= board.cell_count:
            return with_solution(entry, cells)
    return entry


def _not_a_puzzle(value: Any) -> str:
    if isinstance(value, dict):
        return f"no puzzle among the keys {', '.join(list(value)[:8])[:80] or '(none)'}"
    return f"expected a puzzle, not {json.dumps(value)[:40]}"


def _is_dead_link(value: Any, items: Sequence[Item]) -> bool:
    return isinstance(value, str) and value.startswith("http") and isinstance(items[0], BadEntry)


def _is_single(value: Any) -> bool:
    return isinstance(value, str | int | float | list) and not is_collection(value)
