"""Formats that hold records of named fields: JSON Lines, JSON, CSV, Parquet and .npy."""

import os
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from io import StringIO
from itertools import chain
from typing import TYPE_CHECKING, Any, NamedTuple

from ..puzzle import Puzzle
from .document import NOTE_KEYS, NOTE_KEYS_SINCE_2
from .document_board import SHAPING_KEYS
from .limits import allow_long_fields
from .writers import imported_on_use

if TYPE_CHECKING:
    from .spool import Spool

Record = dict[str, Any]

_DOCUMENT_KEYS = ("size", "regions", "layers", "pencil_marks", "rules", *SHAPING_KEYS)
_NOTE_KEYS = (*NOTE_KEYS, *NOTE_KEYS_SINCE_2)
_NUMBER = r"[+-][\d.,]+(?:[eE][+-]?\d+)?"
_LAYER_KEYS = ("solution_layers", "second_solution_layers", "candidates_layers")


class TableSpec(NamedTuple):
    columns: Sequence[str]
    array_field: str | None = None
    """The field that a format with room for only one holds."""
    is_open: bool = False
    """Whether columns may yet be added."""


class Rows(NamedTuple):
    """Many records at once. Each is the example of its kind, but for some fields."""

    examples: Mapping[int, Record]
    kinds: bytes
    endings: Mapping[str, Sequence[bytes]]
    """Text to append to a field. It needs no escaping, and is empty where the example has None."""
    values: Mapping[str, Sequence[Any]]
    """What takes a field's place."""

    def column(self, name: str) -> Sequence[Any]:
        if name in self.values:
            return self.values[name]
        by_kind = {kind: record.get(name) for kind, record in self.examples.items()}
        starts = list(map(by_kind.__getitem__, self.kinds))
        if name not in self.endings:
            return starts
        ends = b"\n".join(self.endings[name]).decode().split("\n")
        return [None if start is None else start + end for start, end in zip(starts, ends)]

    def records(self) -> Iterator[Record]:
        columns = {name: self.column(name) for name in (*self.endings, *self.values)}
        for at, kind in enumerate(self.kinds):
            yield self.examples[kind] | {name: column[at] for name, column in columns.items()}


class RecordWriter(ABC):
    """`row`, `rows` and `end` give the next pieces of the file."""

    reserved: tuple[str, ...] = ()
    """Names beside the columns that mean something in this format's records."""
    takes_any_field = False
    """Whether a record may have more fields than the columns, such as a variant's rules."""

    def __init__(self, spec: TableSpec) -> None:
        self.columns = list(spec.columns)

    def check(self, puzzle: Puzzle) -> None:  # noqa: B027
        """Raise UsageError if the puzzle cannot be stored in this format."""

    def row(self, record: Record, kept: Record | None = None) -> bytes:
        """`kept` are the input's other fields, whose names mean nothing to us."""
        return self._row(
            (record if self.takes_any_field else _with_document(record)) | (kept or {})
        )

    @abstractmethod
    def _row(self, record: Record) -> bytes: ...

    @abstractmethod
    def rows(self, rows: Rows) -> bytes: ...

    def end(self) -> Iterable[bytes]:
        return ()


class _TextWriter(RecordWriter):
    _started = False

    def _row(self, record: Record) -> bytes:
        return self._next(_encoded(self._text(record)))

    def rows(self, rows: Rows) -> bytes:
        texts = {**rows.endings, **{name: self._cells(each) for name, each in rows.values.items()}}
        records = {k: each | dict.fromkeys(rows.values) for k, each in rows.examples.items()}
        names = [name for name in self._order(records[rows.kinds[0]]) if name in texts]
        pieces = {kind: self._pieces(each, names, rows.values) for kind, each in records.items()}
        if len(pieces) == 1:
            parts = pieces[rows.kinds[0]] * len(rows.kinds)
        else:
            parts = list(chain.from_iterable(map(pieces.__getitem__, rows.kinds)))
        for number, name in enumerate(names):
            parts[2 * number + 1 :: 2 * len(names) + 1] = texts[name]
        return self._next(b"".join(parts))

    def _pieces(self, record: Record, names: Sequence[str], whole: Iterable[str]) -> list[bytes]:
        """The row, with an empty piece at the end of each named field, or for all of a `whole`."""
        mark, whole_mark = os.urandom(8).hex(), os.urandom(8).hex()
        marked = {name: record[name] + mark for name in names if record[name] is not None}
        marked |= dict.fromkeys(whole, whole_mark)
        text = _encoded(self._text(record | marked))
        [whole_cell] = self._cells([whole_mark])
        texts = iter(text.replace(whole_cell, mark.encode()).split(mark.encode()))
        pieces = [(next(texts) if name in marked else b"", b"") for name in names]
        return [*chain.from_iterable(pieces), *texts]

    def _next(self, rows: bytes) -> bytes:
        started, self._started = self._started, True
        return rows if started else self._opened(rows)

    def _opened(self, rows: bytes) -> bytes:
        """The first rows, with whatever opens the file."""
        return rows

    @abstractmethod
    def _text(self, record: Record) -> str: ...

    @abstractmethod
    def _order(self, record: Record) -> Iterable[str]:
        """The fields, as `_text` writes them."""

    @abstractmethod
    def _cells(self, values: Sequence[Any]) -> Sequence[bytes]:
        """Each value as `_text` writes it."""


class JsonLinesWriter(_TextWriter):
    takes_any_field = True
    reserved = (
        *("version", *_DOCUMENT_KEYS, *(key for key in _NOTE_KEYS if key != "author")),
        *(*_LAYER_KEYS, "reason", "status_as_read"),
    )

    def _text(self, record: Record) -> str:
        return as_json(record) + "\n"

    def _order(self, record: Record) -> Iterable[str]:
        return record

    def _cells(self, values: Sequence[Any]) -> Sequence[bytes]:
        cells = as_json(values, separators=("\n", ": ")).encode()[1:-1].split(b"\n")
        return cells if len(cells) == len(values) else [as_json(each).encode() for each in values]


class JsonWriter(JsonLinesWriter):
    """One array, with a record on each line."""

    def end(self) -> Iterable[bytes]:
        return [b"\n]\n" if self._started else b"[]\n"]

    def _opened(self, rows: bytes) -> bytes:
        return b"[" + rows.removeprefix(b",")

    def _text(self, record: Record) -> str:
        return f",\n  {as_json(record)}"


class CsvWriter(_TextWriter):
    """While columns may be added, the rows wait on disk for their header."""

    def __init__(self, spec: TableSpec) -> None:
        super().__init__(spec)
        self._waiting: Spool[tuple[int, bytes]] | None = None
        if spec.is_open:
            from . import spool

            self._waiting = spool.Spool()

    def end(self) -> Iterator[bytes]:
        import csv

        allow_long_fields()
        yield super()._next(b"")
        for width, rows in self._waiting or ():
            if missing := [""] * (len(self.columns) - width):
                read = csv.reader(StringIO(rows.decode(), newline=""))
                rows = _encoded("".join(_csv_row(row + missing) for row in read))
            yield rows

    def _next(self, rows: bytes) -> bytes:
        if self._waiting is None:
            return super()._next(rows)
        self._waiting.add((len(self.columns), rows))
        return b""

    def _opened(self, rows: bytes) -> bytes:
        return _encoded(_csv_row(list(map(_csv_field, self.columns)))) + rows

    def _text(self, record: Record) -> str:
        return _csv_row([_csv_field(record.get(name)) for name in self.columns])

    def _order(self, record: Record) -> Iterable[str]:
        return self.columns

    def _cells(self, values: Sequence[Any]) -> Sequence[bytes]:
        types = set(map(type, values))
        if types <= {str}:
            text = _encoded("\n".join(values))
            is_plain = len(text.translate(None, b',;"\t\r\n=+-@')) == len(text) - len(values) + 1
            if is_plain:
                return text.split(b"\n")
        if len(types - {type(None)}) > 1 or not types <= {str, int, float, bool, type(None)}:
            return list(map(_csv_cell, values))
        cells = {value: _csv_cell(value) for value in set(values)}
        return list(map(cells.__getitem__, values))


BINARY_TABLES = {
    "parquet": imported_on_use(".parquet_writer", "ParquetWriter"),
    "npy": imported_on_use(".npy_writer", "NpyWriter"),
}
TABLES: dict[str, Callable[[TableSpec], RecordWriter]] = {
    "csv": CsvWriter,
    "json": JsonWriter,
    "jsonl": JsonLinesWriter,
    **BINARY_TABLES,
}
TABLE_EXTENSIONS = {**{f".{name}": name for name in TABLES}, ".ndjson": "jsonl", ".pq": "parquet"}


def _with_document(record: Record) -> Record:
    """For formats with fixed columns: all that a variant adds goes into its `puzzle` field."""
    extras = {key: record[key] for key in _DOCUMENT_KEYS if key in record}
    if "not_enforced" in record:
        extras |= {key: record[key] for key in _NOTE_KEYS if key in record}
    if not extras or "version" not in record:
        return record
    extras |= {key: record[key] for key in ("title", *_LAYER_KEYS) if key in record}
    document = {"version": record["version"], "puzzle": record["puzzle"], **extras}
    return {**record, "puzzle": as_json(document)}


def _encoded(text: str) -> bytes:
    return text.encode(errors="replace")


def as_json(value: Any, separators: tuple[str, str] | None = None) -> str:
    """A kept value that JSON has no form for, such as a date, becomes text."""
    import json

    return json.dumps(value, separators=separators, default=str)


def _csv_row(texts: Sequence[str]) -> str:
    import csv

    # A field is quoted if it holds a character of the line end. Spreadsheets may split at these.
    row, end = StringIO(), ";\t\r\n"
    csv.writer(row, lineterminator=end).writerow(texts)
    return row.getvalue().removesuffix(end) + "\n"


def _csv_cell(value: Any) -> bytes:
    text = _csv_field(value)
    return _encoded(_csv_row([text])[:-1] if re.search('[,;"\t\r\n]', text) else text)


def _csv_field(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, list | tuple) and all(isinstance(part, str) for part in value):
        value = ("; " if any(" " in part for part in value) else " ").join(value)
    if not isinstance(value, str):
        is_json = isinstance(value, int | float | list | tuple | dict)
        return as_json(value) if is_json else _csv_field(str(value))
    # A spreadsheet runs text that starts like a formula, unless an apostrophe comes first.
    is_formula = value.lstrip()[:1] in ("=", "+", "-", "@") and not re.fullmatch(_NUMBER, value)
    return f"'{value}" if is_formula else value
