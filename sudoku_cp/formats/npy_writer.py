"""One field of each record as a .npy file: a grid of digits, or a number."""

from collections.abc import Iterator
from io import BytesIO
from math import isqrt, nan
from struct import pack

from ..core.errors import UsageError
from ..kernel.classic import TO_DIGITS, digits_of
from ..puzzle import Puzzle
from .spool import Spool
from .tables import Record, RecordWriter, Rows, TableSpec
from .writers import refuse_extras


class NpyWriter(RecordWriter):
    """A record without the field keeps its place, as a grid of zeros or as NaN."""

    takes_any_field = True

    def __init__(self, spec: TableSpec) -> None:
        super().__init__(spec)
        if spec.is_open:
            raise UsageError("an array has no columns to keep; Parquet has")
        if not spec.array_field:
            raise UsageError("this command has no array to write as npy")
        self._field = spec.array_field
        self._has_grids = self._field in ("puzzle", "solution")
        self._count = self._cells = 0
        self._parts: Spool[bytes | None] = Spool()

    def check(self, puzzle: Puzzle) -> None:
        refuse_extras(puzzle, "npy")

    def _row(self, record: Record) -> bytes:
        value = None if record.get("status") == "unknown" else record.get(self._field)
        if not self._has_grids:
            self._parts.add(pack("<d", nan if value is None else value))
        elif value is None:
            self._parts.add(None)
        else:
            spaced = (0 if cell == "." else int(cell) for cell in value.split())
            digits = bytes(spaced if " " in value else digits_of(value.encode()))
            self._demand(len(digits))
            self._parts.add(digits)
        self._count += 1
        return b""

    def rows(self, rows: Rows) -> bytes:
        if not self._has_grids or self._cells not in (0, 81):
            return b"".join(map(self._row, rows.records()))
        self._cells = 81
        grids = [grid or bytes(81) for grid in rows.endings[self._field]]
        self._parts.add(b"".join(grids).translate(TO_DIGITS))
        self._count += len(grids)
        return b""

    def end(self) -> Iterator[bytes]:
        from numpy.lib.format import write_array_header_1_0

        cells, header = self._cells or 81, BytesIO()
        side = isqrt(cells)
        grid = (side, side) if side * side == cells else (cells,)
        kind, shape = ("|u1", grid) if self._has_grids else ("<f8", ())
        fields = {"descr": kind, "fortran_order": False, "shape": (self._count, *shape)}
        write_array_header_1_0(header, fields)
        yield header.getvalue()
        for part in self._parts:
            yield part or bytes(cells)

    def _demand(self, cells: int) -> None:
        if self._cells not in (0, cells):
            raise UsageError(f"the array holds grids of {self._cells} cells; this one has {cells}")
        self._cells = cells
