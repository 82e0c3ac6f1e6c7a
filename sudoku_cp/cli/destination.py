"""Where results go, and in which format."""

import os
import sys
from contextlib import suppress
from itertools import count
from typing import BinaryIO, NamedTuple, cast

from ..core.errors import UsageError
from ..formats.files import STANDARD_STREAMS, PendingFile
from ..formats.tables import TABLES
from .extensions import RESULT_EXTENSIONS, format_for
from .overwrite import File


class Destination(NamedTuple):
    path: str | None = None
    format: str | None = None

    @staticmethod
    def of(path: str | None, format: str | None) -> "Destination":
        """From the flags. The format stays None unless they, or the extension, name one."""
        return Destination(path, format_for(path, RESULT_EXTENSIONS, format))

    @property
    def is_file(self) -> bool:
        return self.path not in (None, "-")

    @property
    def is_terminal(self) -> bool:
        return not self.is_file and bool(sys.stdout) and sys.stdout.isatty()

    @property
    def file(self) -> File:
        if self.path is None or not self.is_file:
            return 1
        return STANDARD_STREAMS.get(os.path.abspath(self.path), self.path)

    def for_records(self, flag: str) -> "Destination":
        """For a flag that only records can honour. They are JSON Lines unless the user chose."""
        if self.format not in (None, *TABLES):
            formats = "csv, json, jsonl or parquet"
            raise UsageError(f"{flag} needs records, which {self.format} has not; use {formats}")
        return Destination(self.path, self.format or "jsonl")

    def chosen_format(self) -> str:
        return self.format or ("pretty" if self.is_terminal else "line")


class OpenDestination:
    """Standard output, flushed at every write, or a file that appears only on `commit`."""

    def __init__(self, destination: Destination) -> None:
        path = destination.path if destination.is_file else None
        self._pending = None if path is None else PendingFile(path)
        if not self._pending and not sys.stdout:
            raise UsageError("standard output is closed")
        self._file = self._pending.file if self._pending else sys.stdout.buffer
        self.name = path or "standard output"
        self.replaces = bool(self._pending and self._pending.replaces)
        """Whether a commit would put an old file's content out of reach."""
        self._is_compressed = self.name.lower().endswith(".gz")
        if self._is_compressed:
            from gzip import GzipFile

            self._file = cast(BinaryIO, GzipFile("", "wb", 6, self._file, mtime=0))

    def write(self, data: bytes) -> None:
        try:
            # An unbuffered standard output may take only a part.
            while (written := self._file.write(data)) < len(data):
                data = data[written:]
            if not self._pending:
                self._file.flush()
        except OSError as error:
            error.filename = self.name
            if not self._pending:
                # Or Python would fail on the same bytes again as it exits.
                os.dup2(os.open(os.devnull, os.O_WRONLY), self._file.fileno())
            raise

    def commit(self, path: str | None = None) -> None:
        if self._is_compressed:
            self._file.close()
        if self._pending:
            self._pending.commit(path)

    def commit_beside(self) -> str:
        """Leave the old file, and return the name of the new one."""
        old = os.path.realpath(self.name) if os.path.islink(self.name) else self.name
        names = (f"{old}.partial{number if number > 1 else ''}" for number in count(1))
        spare = next(name for name in names if not os.path.lexists(name))
        self.commit(spare)
        return spare

    def close(self) -> None:
        """Drop whatever was not committed."""
        if self._is_compressed:
            with suppress(OSError):
                self._file.close()
        if self._pending:
            self._pending.discard()
