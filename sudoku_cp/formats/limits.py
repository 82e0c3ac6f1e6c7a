"""How much the readers accept. Each limit is far above real use, and bounds memory."""

MIB = 1 << 20

LINE_LENGTH = MIB
RECORD_BYTES = 8 * MIB
"""One JSON value, XML element or Parquet field, after decompression."""
SKIPPED_LENGTH = 64 * MIB
"""How far to look for the end of an overlong line before giving up on the file."""
NESTING = 32
WORKBOOK_BYTES = 64 * MIB
"""All parts of a spreadsheet, after decompression."""


def allow_long_fields() -> None:
    """A CSV field may hold a whole document. `csv` has one limit per process, so it only rises."""
    import csv

    csv.field_size_limit(max(csv.field_size_limit(), LINE_LENGTH))
