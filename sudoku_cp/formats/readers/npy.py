"""NumPy's .npy files, some rows at a time. Nothing in them is ever unpickled."""

import os
from collections.abc import Iterator
from math import prod
from typing import IO, Any

from ...core.errors import InputError
from ..entry import BadEntry, Entry, Item
from ..source import Source
from . import Context
from .columns import MOST_ROWS
from .text import read_field


def read(source: Source, context: Context) -> Iterator[Item]:
    import numpy as np

    from ..arrays import as_several, items_in

    def read_text(text: str, place: str) -> Entry | BadEntry:
        entry = read_field(text, place, context)
        return entry or BadEntry(place, f"{text[:30]!r} is not a puzzle")

    with source.as_file() as file:
        layout = _layout(file)
        if not prod(layout["shape"]) * layout["dtype"].itemsize:
            return
        count = len(as_several(np.memmap(file, **layout)))
        for start in range(0, count, MOST_ROWS):
            # Mapped anew each time, or the pages that were read would stay in our memory.
            rows = as_several(np.memmap(file, **layout))[start : start + MOST_ROWS]
            source.fraction = (start + len(rows)) / count
            yield from items_in(rows, source.name, start + 1, context.options, read_text)


def _layout(file: IO[bytes]) -> dict[str, Any]:
    """The arguments by which `numpy.memmap` finds the array."""
    from numpy import broadcast_to
    from numpy.lib import format

    try:
        is_old = format.read_magic(file) == (1, 0)
        read_header = format.read_array_header_1_0 if is_old else format.read_array_header_2_0
        shape, is_fortran, dtype = read_header(file)
        # NumPy accepts a header whose shape no array can have.
        broadcast_to(0, shape)
    except Exception as error:
        # The header is a Python literal, and any kind of error may come out of its parser.
        raise InputError(f"the .npy file is damaged: {str(error)[:200] or 'its header'}") from None
    if dtype.hasobject:
        raise InputError("the array holds Python objects, which could run code; save plain numbers")
    offset, end = file.tell(), file.seek(0, os.SEEK_END)
    if offset + prod(shape) * dtype.itemsize > end:
        raise InputError("the .npy file is cut off")
    order = "F" if is_fortran else "C"
    return {"dtype": dtype, "mode": "r", "offset": offset, "shape": shape, "order": order}
