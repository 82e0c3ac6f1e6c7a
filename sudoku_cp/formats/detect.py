"""The input formats, and the choice among them. A new format is a module and one line here."""

from collections.abc import Iterator

from ..core.errors import InputError, UsageError
from .entry import Item, ReadOptions
from .readers import Context, Format
from .source import Source

TABLE = Format("table", ("csv", "tsv"))

FILES = (
    Format("workbook", ("xlsx",), magic="PK\x03\x04"),
    Format("parquet", ("parquet",), magic="PAR1\x15"),
    Format("npy", ("npy",), magic="\x93NUMPY"),
    Format("markup", ("xml", "opensudoku"), "<"),
    Format("json_file", ("json", "jsonl", "fpuzzles"), "{ ["),
    Format("iss_file", ("iss",), "."),
    Format("sdk", ("sdk",), "["),
    Format("simple_sudoku", ("ss",), "*-"),
    TABLE,
)
"""Kinds of file: `recognises(head)` or a magic, and `read(source, context)`, which yields items."""

MAGICS = tuple(file.magic for file in FILES if file.magic)

NOTATIONS = (
    Format("hodoku", ("hodoku",), ":"),
    Format("json_values", ("sudokupad",), '{"'),
    Format("sudokupad", ("sudokupad",), "ce:"),
    Format("iss", ("iss",)),
    Format("sudokuwiki", ("sudokuwiki", "link"), "bd= 9B"),
    Format("exchange", ("link",), "sudokuexchange"),
    Format("link", ("link", "sudokupad")),
    Format("solo", ("solo",), ": %3A"),
    Format("sumocue", ("killer",), ":k:"),
    Format("killer_arrows", ("killer",), "< ^"),
    Format("line", ("line", "sdm")),
    Format("semicolon", ("semicolon",)),
)
"""Ways to write one puzzle in a line, a field or a string: `recognises(text)`, and
`read(text, source, context)`, which returns an entry."""

LENIENT = Format("text", ("grid", "ss"))
"""Reads what no other kind of file claims: notations, and grids among text."""

INPUT_FORMATS = tuple(sorted({name for f in (*FILES, *NOTATIONS, LENIENT) for name in f.names}))


def read_source(source: Source, options: ReadOptions) -> Iterator[Item]:
    """A bad record is an item. InputError is raised only if the whole input is at fault."""
    from .readers.blocks import Blocks

    name = options.format
    if name not in (None, *INPUT_FORMATS):
        raise UsageError(f"no input format {name!r}; there are {', '.join(INPUT_FORMATS)}")
    named = tuple(notation for notation in NOTATIONS if name in notation.names)
    context = Context(options, named or NOTATIONS)
    if name in (None, "line", "sdm") and set(source.head) <= set(".0123456789\n"):
        # The commonest input of all is read without loading any format.
        yield from iter(Blocks(source, options).take, None)
    if source.number > 1:
        yield from LENIENT.load().read(source, context) if source.fill() else ()
        return
    head = source.head.lstrip()
    files = [file for file in FILES if name in (None, *file.names)]
    # A format that was asked for by name gets to say what is wrong with the input.
    last = LENIENT if named or name in (None, *LENIENT.names) else files[0]
    if name is None and options.wants_fields:
        # A table without a header is otherwise read as lines, whose other fields are passed over.
        last = TABLE
    chosen = next((file for file in files if file.recognises(head)), last)
    if chosen.magic and not chosen.recognises(head):
        raise InputError(f"this is no .{name} file")
    yield from chosen.load().read(source, context)
