"""Excel workbooks. Each sheet is read as the tab-separated text that it would be saved as."""

import warnings
from collections.abc import Iterator
from io import BytesIO
from itertools import islice
from typing import Any
from zipfile import ZipFile

from ...core.board import MAX_SIZE
from ...core.errors import InputError
from ..entry import Item
from ..limits import MIB, WORKBOOK_BYTES
from ..source import Source
from . import Context, NoPuzzle, table
from .names import rule_warning

_TOO_LARGE = f"the workbook is larger than the limit of {WORKBOOK_BYTES // MIB} MiB; save it as CSV"
_SHEET_ROWS = 1 << 20


def read(source: Source, context: Context) -> Iterator[Item]:
    try:
        with warnings.catch_warnings(action="ignore"):
            texts = _sheet_texts(source)
    except InputError:
        raise
    except Exception as error:
        # openpyxl has no exception of its own for a damaged file: any kind may come out.
        raise InputError(f"the workbook is damaged ({type(error).__name__})") from None
    for title, text in texts.items():
        sheet = Source(f"{source.name}[{title}]" if len(texts) > 1 else source.name, BytesIO(text))
        sheet.start()
        for item in table.read(sheet, context):
            if not isinstance(item, NoPuzzle) or rule_warning(title + sheet.head, context.options):
                yield item


def _sheet_texts(source: Source) -> dict[str, bytes]:
    from openpyxl import load_workbook

    file = BytesIO()
    for chunk in source.chunks:
        if file.write(chunk) and file.tell() > WORKBOOK_BYTES:
            raise InputError(_TOO_LARGE)
    with ZipFile(file) as archive:
        if not any(name.startswith("xl/") for name in archive.namelist()):
            raise InputError("this zip archive is not an .xlsx workbook; unpack it, or save as CSV")
        if sum(part.file_size for part in archive.infolist()) > WORKBOOK_BYTES:
            raise InputError(_TOO_LARGE)
    texts, room = {}, WORKBOOK_BYTES
    for sheet in load_workbook(file, read_only=True, data_only=True).worksheets:
        texts[sheet.title] = _text(sheet, room)
        room -= len(texts[sheet.title])
    return texts


def _text(sheet: Any, room: int) -> bytes:
    # The stated size keeps a grid's empty last column, but some programs state nonsense.
    stated, height = sheet.max_column or 0, sheet.max_row or 0
    sheet.reset_dimensions()
    lines = []
    for row in islice(sheet.iter_rows(values_only=True), _SHEET_ROWS):
        lines.append("\t".join(["" if it is None else _cell(it) for it in row]) if row else "")
        room -= len(lines[-1])
        if room < 0:
            raise InputError(_TOO_LARGE)
    lines += [""] * min(height - len(lines), MAX_SIZE)
    filled = [line for line in lines if line.strip("\t")]
    width = max((line.rstrip("\t").count("\t") + 1 for line in filled), default=0)
    width = max(width, stated if stated <= MAX_SIZE + 3 else 0)
    # A sheet does not store the empty last column of a 9x9 grid.
    tabs = 8 if width in (7, 8) and len(filled) == 9 else width - 1
    if tabs * len(filled) > room:
        raise InputError(_TOO_LARGE)
    blank = "\t" * tabs if width <= MAX_SIZE + 3 else ""
    trimmed = (line.rstrip("\t") for line in lines)
    padded = (line + "\t" * (tabs - line.count("\t")) if line else blank for line in trimmed)
    return "\n".join([*padded, ""]).encode(errors="replace")


def _cell(value: Any) -> str:
    if isinstance(value, int | float) and abs(value) >= 1e15:
        return f"{value:.5E}"
    text = " ".join(str(value).split())
    return '"' + text.replace('"', '""') + '"' if text.startswith('"') else text
