"""CSV and its kin, with a header: a puzzle in one column, or a column for each cell."""

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from ...core.errors import InputError, SudokuError
from ..entry import BadEntry, Block, Item
from ..limits import allow_long_fields
from ..source import GivingUpError, Source
from . import Context, text
from .blocks import LONG_FIELD, Blocks
from .columns import FEWEST_ROWS, MOST_ROWS, RowReader
from .header import Header, split_fields
from .names import rule_warning
from .rows import Kind, split_row

_WHOLE_PUZZLE = re.compile(r'"\{|[\d.]{16}')
"""A document or a line of cells. A list in brackets beside it is no row of a grid."""


def recognises(head: str) -> bool:
    return not head.startswith("{") and _find_header(head) is not None


def read(source: Source, context: Context) -> Iterator[Item]:
    allow_long_fields()
    wants_fields = context.options.wants_fields
    found = _find_header(source.head) or (wants_fields and _no_header(source.head, context))
    if not found:
        yield from text.read(source, context)
        return
    count, header = found
    titles = [source.line() for _ in range(count)][:-1]
    warning = rule_warning("".join(titles), context.options)
    rows, blocks, most = RowReader(header, context), Blocks(source, context.options), FEWEST_ROWS
    while source.fill():
        place, line = f"{source.name}:{source.number}", ""
        if blocks.template and blocks.template.is_aligned and (block := blocks.take()):
            yield block
        elif block := _take_rows(source, rows, most):
            most = min(4 * len(block), MOST_ROWS)
            yield block
        elif not source.skip(text.BLANK_ROWS):
            texts: list[str] = []
            most = FEWEST_ROWS
            try:
                line, texts = _record(source, rows.header.delimiter)
                if _is_record(texts, place, context):
                    entry = rows.entry(texts, place, texts)
                    yield entry.with_warning(warning) if warning else entry
                    warning = None
                    if rows.header.may_follow(entry) and not wants_fields:
                        blocks.follow(line, entry)
            except GivingUpError:
                raise
            except SudokuError as error:
                if again := Header.of(line):
                    rows, blocks.template = RowReader(again, context), None
                else:
                    yield BadEntry.of(place, error, rows.fields(texts))


def _is_record(texts: list[str], place: str, context: Context) -> bool:
    """Not so a comment, a rule of dashes, or a footer of words in one field."""
    is_footer = len(texts) == 1 and not text.read_field(texts[0], place, context)
    return bool("".join(texts).strip(" -:")) and not (is_footer and texts[0].strip()[0].isalpha())


def _take_rows(source: Source, rows: RowReader, most: int) -> Block | None:
    """The run of classic puzzles that starts at the next line, with their other fields."""
    if not rows.columns:
        return None
    line_length = source.buffer.find("\n", source.at) + 1 - source.at
    end = source.buffer.rfind("\n", source.at, source.at + most * line_length) + 1
    ahead, shape = source.buffer[source.at : end], (rows.header.delimiter, len(rows.header.names))
    columns = (plain := _plain_columns(ahead, *shape)) or _columns(ahead, *shape)
    if block := rows.columns.block(source.name, source.number, columns) if columns else None:
        rest = "" if plain and len(block) == len(plain[0]) else ahead.split("\n", len(block))[-1]
        source.advance(len(ahead) - len(rest), len(block))
    return block


def _plain_columns(lines: str, delimiter: str, width: int) -> Sequence[Sequence[str]]:
    """None at all, unless each line is `width` fields with no quote, space or comment."""
    has_comment = any(mark in lines and f"\n{mark}" in f"\n{lines}" for mark in "#%/")
    if has_comment or '"' in lines or " " in lines:
        return ()
    # Each line end becomes a field of its own, which shows whether the lines are even.
    spread = lines.replace("\n", f"{delimiter}\n{delimiter}")
    fields, count = spread.split(delimiter)[:-1], (len(spread) - len(lines)) // 2
    *columns, ends = (fields[at :: width + 1] for at in range(width + 1))
    is_even = len(fields) == count * (width + 1) and ends == ["\n"] * count
    return columns if is_even and ends else ()


def _columns(lines: str, delimiter: str, width: int) -> Sequence[Sequence[str]]:
    """Of the lines before the first that is not a whole record of `width` fields."""
    each = lines.split("\n")[:-1]
    records = []
    with suppress(csv.Error):
        reader = csv.reader([*each, ""], delimiter=delimiter, skipinitialspace=True)
        for number, (line, record) in enumerate(zip(each, reader), 1):
            if (
                reader.line_num != number
                or len(record) != width
                or text.COMMENT.match(line.lstrip())
            ):
                break
            records.append(record)
    return list(zip(*records))


def _no_header(head: str, context: Context) -> tuple[int, Header] | None:
    """For lines of a puzzle and a few other fields, whose columns have no names."""
    delimiter, texts = split_fields(head.lstrip().partition("\n")[0], ",\t;")
    with suppress(InputError):
        if len(texts) > 1 and max(map(len, texts)) >= LONG_FIELD:
            return 0, Header.of_record(delimiter, [""] * len(texts), texts, context)
    return None


def _record(source: Source, delimiter: str) -> tuple[str, list[str]]:
    """The next record as it was written, and its fields: none for a comment."""
    lines = [source.line()]
    if text.COMMENT.match(lines[0].strip()):
        return lines[0], []

    def more() -> Iterator[str]:
        yield lines[0]
        while line := source.line():
            lines.append(line)
            yield line

    try:
        texts = next(csv.reader(more(), delimiter=delimiter, skipinitialspace=True))
    except csv.Error as error:
        raise InputError(f"malformed CSV: {error}; is a quote left open?") from None
    if len(lines) > 1 and "".join(lines).count('"') % 2:
        raise InputError(f"a quote is left open, and takes in {len(lines) - 1} more lines")
    return "".join(lines), texts


def _find_header(head: str) -> tuple[int, Header] | None:
    """The header, and the number of lines up to the first record."""
    lines = head.split("\n")[:40]
    content = [(at, line) for at, line in enumerate(lines) if line.strip(" ,;\t\"'")]
    for (at, line), (_, following) in zip(content, [*content[1:], (0, "")]):
        if header := not text.COMMENT.match(line) and Header.of(line):
            is_record = following.count('"') % 2 or _WHOLE_PUZZLE.search(following)
            row = None if is_record else split_row(0, following)
            cells = row.cells if row and row.kind is Kind.CELLS else ()
            is_title = 0 < len(cells) < 16 and max(map(len, cells)) < 16
            return None if is_title else (at + 1, header)
        if len(line) > LONG_FIELD and sum(map(line.count, ".0123456789")) > LONG_FIELD / 2:
            header = Header.of_index(line, following)
            return (at, header) if header else None
    return None
