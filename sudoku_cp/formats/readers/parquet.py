"""Parquet, a batch of rows at a time. Its columns mean what they would in a CSV file."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from operator import sub
from os import SEEK_END
from typing import IO, Any

from ...core.errors import InputError, SudokuError
from ...kernel.classic import text_of
from ..entry import CLASSIC_CELLS, BadEntry, Block, Item
from ..limits import MIB, RECORD_BYTES
from ..pyarrow_import import arrow
from ..source import Source
from . import Context
from .blocks import are_puzzles
from .columns import FEWEST_ROWS, MOST_ROWS, Columns, RowReader
from .header import Header

_BATCH_BYTES = 32 * MIB
_MOST_GROWTH = 1000
_TOO_PACKED = f"some rows unpack past the limit of {_MOST_GROWTH:,} times the Parquet file's size"
_TEXTS, _BYTES = ("string", "large_string"), ("binary", "large_binary")


def read(source: Source, context: Context) -> Iterator[Item]:
    pa, _ = arrow()
    reader = _Reader(source.name, context)
    with source.as_file() as file:
        try:
            table, most = _open(file), max(RECORD_BYTES, _MOST_GROWTH * file.seek(0, SEEK_END))
            for group in range(table.num_row_groups):
                rows = _rows_at_a_time(file, table.metadata, group)
                for batch in table.iter_batches(rows, [group]):
                    if batch.nbytes > most:
                        raise InputError(_TOO_PACKED)
                    yield from reader.items(batch)
                    source.fraction = (reader.number - 1) / table.metadata.num_rows
        except MemoryError:
            raise InputError("the rows of the Parquet file do not fit in memory") from None
        except (pa.ArrowException, OSError, UnicodeError, OverflowError) as error:
            raise InputError(f"the Parquet file is damaged: {str(error).strip()}") from None


def _open(file: IO[bytes], **options: Any) -> Any:
    # Without these options, a whole row group would be held in memory.
    return arrow()[1].ParquetFile(file, buffer_size=MIB, pre_buffer=False, **options)


def _rows_at_a_time(file: IO[bytes], metadata: Any, group: int) -> int:
    """Parquet stores a repeated value once, so a few bytes can unpack to gigabytes."""
    stored, reader = metadata.row_group(group), _open(file, metadata=metadata).reader
    rows, size = max(stored.num_rows, 1), 1
    for at in range(stored.num_columns):
        # Reading no rows raises for a damaged column, where `stored.column` aborts the process.
        next(reader.iter_batches(0, [group], [at]), None)
        chunk, column = stored.column(at), metadata.schema.column(at)
        longest, length, values = column.length, chunk.total_uncompressed_size, chunk.num_values
        if chunk.physical_type == "BYTE_ARRAY" and chunk.has_dictionary_page and values:
            table = _open(file, metadata=metadata, read_dictionary=[column.path])
            first = next(table.reader.iter_batches(FEWEST_ROWS, [group], [at]), None)
            longest = _longest_in_dictionary(first[0]) if first else 0
            longest = longest or min(length, RECORD_BYTES)
        if max(longest, length / rows, values / rows) > RECORD_BYTES:
            raise InputError(
                f"the Parquet column {column.path[:40]!r} has a field larger than the "
                f"limit of {RECORD_BYTES // MIB} MiB"
            )
        size += max(length, values * max(longest, 8))
    return max(1, min(MOST_ROWS, _BATCH_BYTES * rows // size))


def _longest_in_dictionary(column: Any) -> int:
    """Arrow shows all of it once it has read one value. It may lie inside lists and structs."""
    while not hasattr(column, "dictionary"):
        if column.type.num_fields == 0:
            return 0
        column = column.values if hasattr(column, "values") else column.field(0)
    starts = _starts(column.dictionary, _TEXTS + _BYTES)
    return max(map(sub, starts[1:], starts), default=0)


class _Reader:
    def __init__(self, name: str, context: Context) -> None:
        self.number = 1
        """Of the next row."""
        self._name, self._context = name, context
        self._rows: RowReader | None = None

    @property
    def _columns(self) -> Columns | None:
        return self._rows.columns if self._rows else None

    def items(self, batch: Any) -> Iterator[Item]:
        if not self._columns:
            yield from self._by_value(batch[:1])
            batch = batch[1:]
        if self._columns and (block := self._whole(batch, self._columns)):
            self.number += len(block)
            yield block
        else:
            yield from self._by_value(batch)

    def _whole(self, batch: Any, columns: Columns) -> Block | None:
        """Straight from Arrow's memory, if every row is a plain classic puzzle."""
        cells, solutions = _packed(batch[columns.puzzle_at]), None
        if columns.solution_at is not None:
            solutions = _packed(batch[columns.solution_at])
            if not solutions.isdigit() or b"0" in solutions:
                return None
        long = (batch[at].to_pylist() for at in columns.watched if _may_be_long(batch[at]))
        is_classic = are_puzzles(cells) and not cells.translate(None, CLASSIC_CELLS)
        if not is_classic or any(columns.harmless(each) < len(batch) for each in long):
            return None
        fields = {name: batch[at].to_pylist() for name, at in columns.kept.items()}
        return Block(self._name, self.number, cells, solutions, fields=fields)

    def _by_value(self, batch: Any) -> Iterator[Item]:
        values, first = [column.to_pylist() for column in batch.columns], self.number
        while (at := self.number - first) < len(batch):
            window = [column[at : at + FEWEST_ROWS] for column in values]
            block = self._columns and self._columns.block(self._name, self.number, window)
            yield block or self._row(batch.schema.names, [column[0] for column in window])
            self.number += len(block) if block else 1

    def _row(self, names: list[str], values: Sequence[Any]) -> Item:
        place, texts = f"{self._name}:{self.number}", list(map(_text, values))
        if not self._rows:
            header = Header.of_record("", names, texts, self._context)
            self._rows = RowReader(header, self._context)
        try:
            return self._rows.entry(texts, place, values)
        except SudokuError as error:
            return BadEntry.of(place, error, self._rows.fields(values))


def _text(value: Any) -> str:
    """As a CSV file would hold the value. A list of 81 digits becomes a line."""
    if isinstance(value, list | dict):
        with suppress(TypeError, ValueError):
            is_rows = len(value) == 9 and set(map(len, value)) == {9}
            cells = bytes([cell for row in value for cell in row] if is_rows else value)
            if len(cells) == 81 and max(cells) <= 9:
                return text_of(cells).decode()
        return json.dumps(value, default=str)
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    return "" if value is None else str(value)


def _starts(column: Any, types: tuple[str, ...] = _TEXTS) -> list[int]:
    """Where each text of a column starts, and the last one ends. Empty if it is not of texts."""
    if str(column.type) not in types:
        return []
    offsets = memoryview(column.buffers()[1])
    starts = offsets.cast("q") if str(column.type).startswith("large") else offsets.cast("i")
    return starts[column.offset :][: len(column) + 1].tolist()


def _may_be_long(column: Any) -> bool:
    pa, _ = arrow()
    if pa.types.is_primitive(column.type) or column.null_count == len(column):
        return False
    starts = _starts(column)
    return not starts or max(map(sub, starts[1:], starts)) >= 81


def _packed(column: Any) -> bytes:
    """The characters of a column of 81-character texts or 81-digit lists; otherwise none."""
    if column.null_count or not len(column):
        return b""
    if not (starts := _starts(column)):
        return _from_lists(column)
    is_even = starts == list(range(starts[0], starts[0] + 81 * len(starts), 81))
    return bytes(column.buffers()[2][starts[0] : starts[-1]]) if is_even else b""


def _from_lists(column: Any) -> bytes:
    pa, _ = arrow()
    lengths = []
    while hasattr(column, "value_lengths") and not column.null_count:
        lengths.append(column.value_lengths().unique().to_pylist())
        column = column.flatten()
    if lengths not in ([[81]], [[9], [9]]) or column.null_count:
        return b""
    with suppress(pa.ArrowException):
        column = column.cast(pa.uint8())
        digits = bytes(column.buffers()[1][column.offset :][: len(column)])
        if not digits.translate(None, bytes(range(10))):
            return text_of(digits)
    return b""
