"""Results as the records of a table, with the input's own fields if they are kept."""

from collections.abc import Callable, Mapping, Sequence
from itertools import chain, count
from typing import Any, Generic, TypeVar

from ..formats.entry import BadEntry
from ..formats.tables import TABLES, Record, Rows, TableSpec
from ..solving.stream import BlockResults
from .view import View

R = TypeVar("R")
V = TypeVar("V")


class Records(Generic[R]):
    """Each public method gives the next piece of the file."""

    def __init__(self, format: str, view: View[R], keeps: bool) -> None:
        columns = list(dict.fromkeys((*view.columns, "source", "error", *view.last_columns)))
        self.table = TABLES[format](TableSpec(columns, view.array_field, is_open=keeps))
        self._view, self._keeps = view, keeps
        self._ours = {*columns, *view.json_only, *self.table.reserved}
        self._kept_as: dict[str, str] = {}
        self._outdated: set[str] = set()

    def row(self, record: Record, fields: Mapping[str, Any]) -> bytes:
        return self.table.row(record, self._kept(fields, lambda value: value))

    def bad_row(self, entry: BadEntry) -> bytes:
        record = {"status": "error", "error": entry.message, "source": entry.source}
        return self.row(record, entry.fields)

    def rows(self, results: BlockResults[R], examples: dict[int, R]) -> bytes:
        block, grids, records = results.block, results.grids(), {}
        for kind, example in examples.items():
            record = self._view.record(example)
            emptied = {name: record[name] and "" for name in grids}
            records[kind] = record | emptied | ({"source": f"{block.name}:"} if block.name else {})
        lines = {"source": [b"%d" % line for line in block.line_numbers]} if block.name else {}
        values = results.values() | self._kept(block.fields, _first_filled)
        return self.table.rows(Rows(records, results.kinds, grids | lines, values))

    def _kept(self, fields: Mapping[str, V], sample: Callable[[V], Any]) -> dict[str, V]:
        if not self._keeps:
            return {}
        view = self._view
        self._outdated.update(name for name in fields if view.outdates(sample(fields[name])))
        wanted = [name for name in fields if not (view.supersedes(name) or name in self._outdated)]
        # Our own tables all have this column, and each command in a chain would add another.
        if "error" in wanted and sample(fields["error"]) in (None, ""):
            wanted.remove("error")
        for name in wanted:
            if name not in self._kept_as:
                self._kept_as[name] = self._free_name(name, fields)
                self.table.columns.append(self._kept_as[name])
        return {self._kept_as[name]: fields[name] for name in wanted}

    def _free_name(self, name: str, fields: Mapping[str, object]) -> str:
        """Our fields keep their names, since programs rely on them; the input's step aside."""
        taken = {*self._ours, *self._kept_as.values(), *(fields.keys() - {name})}
        numbered = (f"input_{name}_{number}" for number in count(2))
        return next(each for each in chain([name, f"input_{name}"], numbered) if each not in taken)


def _first_filled(column: Sequence[Any]) -> Any:
    return next((value for value in column if value not in (None, "")), None)
