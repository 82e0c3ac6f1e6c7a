"""Records as Parquet. Grids are text, and each column has one type from the first row on."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from io import BytesIO
from typing import Any

from .pyarrow_import import arrow
from .spool import Spool
from .tables import Record, RecordWriter, Rows, TableSpec, as_json

_MOST_LOOSE, _GROUP_BYTES = 1024, 8 << 20
_TYPES = {
    "bool": "passed minimal estimated complete solved stalled agree correct",
    "double": "rating pearl diamond blanks_right",
    "int64": "count depth bxb",
}
"""For our own fields, so that files of one command agree even where a column is empty."""


class ParquetWriter(RecordWriter):
    """Nothing is written before the end, when the type of every column is known."""

    def __init__(self, spec: TableSpec) -> None:
        super().__init__(spec)
        self._pa, self._pq = arrow()
        self._loose: list[Record] = []
        self._batches: Spool[Any] = Spool()
        self._types: dict[str, set[Any]] = {
            name: {self._pa.type_for_alias(alias)}
            for alias, names in _TYPES.items()
            for name in names.split()
            if name in spec.columns
        }

    def _row(self, record: Record) -> bytes:
        self._loose.append(record)
        if len(self._loose) == _MOST_LOOSE:
            self._store_loose()
        return b""

    def rows(self, rows: Rows) -> bytes:
        if len(rows.kinds) < 32:
            return b"".join(map(self._row, rows.records()))
        self._store_loose()
        self._store({name: self._array(rows.column(name)) for name in self.columns})
        return b""

    def end(self) -> Iterator[bytes]:
        self._store_loose()
        pa, sink = self._pa, BytesIO()
        schema = pa.schema([(name, self._common_type(name)) for name in self.columns])
        # Grids do not repeat, and nobody asks for their least and greatest.
        others = [name for name in self.columns if name not in ("puzzle", "solution", "source")]
        with self._pq.ParquetWriter(
            sink, schema, use_dictionary=others, write_statistics=others
        ) as writer:
            for group in self._groups(schema):
                writer.write_table(pa.Table.from_batches(group))
                yield sink.getvalue()
                sink.seek(0)
                sink.truncate()
        yield sink.getvalue()

    def _store_loose(self) -> None:
        if records := self._loose:
            self._loose = []
            self._store({n: self._array([each.get(n) for each in records]) for n in self.columns})

    def _store(self, arrays: Mapping[str, Any]) -> None:
        for name, array in arrays.items():
            self._types.setdefault(name, set()).add(array.type)
        self._batches.add(self._pa.record_batch(arrays))

    def _array(self, values: Sequence[Any]) -> Any:
        pa = self._pa
        with suppress(pa.ArrowException, OverflowError, TypeError, UnicodeError):
            array = pa.array(values)
            # Parquet has no form for an object without keys.
            if "struct<>" not in str(array.type):
                return array
        return self._texts(values)

    def _texts(self, values: Sequence[Any]) -> Any:
        texts = (each if isinstance(each, str | None) else as_json(each) for each in values)
        encoded = [text and text.encode(errors="replace") for text in texts]
        return self._pa.array(encoded, self._pa.string())

    def _common_type(self, name: str) -> Any:
        """Text, where the values have nothing else in common."""
        pa = self._pa
        schemas = [pa.schema([(name, each)]) for each in self._types.get(name, ())]
        with suppress(pa.ArrowException):
            [common] = pa.unify_schemas(schemas, promote_options="permissive").types
            if common != pa.null():
                return common
        return pa.string()

    def _groups(self, schema: Any) -> Iterator[list[Any]]:
        group, size = [], 0
        for batch in self._batches:
            arrays = [self._fitted(batch, field.name, field.type) for field in schema]
            group.append(self._pa.record_batch(arrays, schema=schema))
            if (size := size + batch.nbytes) >= _GROUP_BYTES:
                yield group
                group, size = [], 0
        if group:
            yield group

    def _fitted(self, batch: Any, name: str, wanted: Any) -> Any:
        pa = self._pa
        if name not in batch.schema.names or batch[name].type == pa.null():
            return pa.nulls(len(batch), wanted)
        if batch[name].type == wanted:
            return batch[name]
        values = batch[name].to_pylist()
        return self._texts(values) if wanted == pa.string() else pa.array(values, wanted)
