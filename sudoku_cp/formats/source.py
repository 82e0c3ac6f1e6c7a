"""The text of an input as it arrives, with its unread part open to view."""

import codecs
import os
import re
import stat
from collections.abc import Iterable, Iterator
from contextlib import suppress
from io import BufferedReader, IncrementalNewlineDecoder
from itertools import chain
from json import detect_encoding
from typing import IO, Any

from ..core.errors import InputError
from .limits import LINE_LENGTH, MIB, SKIPPED_LENGTH

HEAD_LENGTH = 4096
_PATIENCE_SECONDS = 0.02
_LINE_END = re.compile("\n")
_TOO_LONG = f"the line is longer than the limit of {LINE_LENGTH // MIB} MiB"


def _as_windows_text(error: Any) -> tuple[str, int]:
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("sudoku-cp-1252", _as_windows_text)


class GivingUpError(InputError):
    """A fault after which the rest of the input cannot be read."""


class Source:
    def __init__(self, name: str, file: Any) -> None:
        self.name = name
        self.head = ""
        """The start of the text, for detection."""
        self.buffer = ""
        self.at = 0
        """Where the unread text starts in the buffer."""
        self.number = 1
        """The number of the line that it starts in."""
        self.chunks: Iterator[bytes] = iter(())
        """The unread bytes, unzipped."""
        self.fraction: float | None = None
        """How much has been read, where the length is known."""
        self._file = file if hasattr(file, "peek") else BufferedReader(file)
        self._texts: Iterator[str] = iter(())
        self._size = 0
        self._is_live = self._is_idle = self._is_zipped = False
        with suppress(OSError):
            status = os.fstat(file.fileno())
            self._is_live = not stat.S_ISREG(status.st_mode)
            self._size = 0 if self._is_live else status.st_size

    def start(self, magics: Iterable[str] = ()) -> None:
        """Fill `head`. Raises InputError if this is neither text nor starts with a magic number."""
        chunks = self._unzipped()
        first = next(chunks, b"")
        self.chunks = chain([first], chunks)
        for magic in magics:
            if first.startswith(magic.encode("latin-1")):
                self.head, self._is_live = magic, False
                return
        self._texts = _decoded(self.chunks, detect_encoding(first))
        # Someone who types is answered after one line; a program gets time to send more.
        while len(self.buffer) < HEAD_LENGTH and self._grow():
            if "\n" in self.buffer.lstrip() and self._would_wait():
                break
        self.head = head = self.buffer[:HEAD_LENGTH]
        if first.startswith(b"\xd0\xcf\x11\xe0"):
            raise InputError("this is a binary Office file; save it as .xlsx or CSV")
        marks = "".join(head.split())
        controls = 0 if marks.isprintable() else sum(not mark.isprintable() for mark in marks)
        if controls > 2 + len(head) // 50 or head[:4] == "%PDF":
            raise InputError("this is a binary file, not puzzle text")

    def as_file(self) -> IO[bytes]:
        """For a binary format: all the bytes, in a real file. A pipe or gzip data is copied."""
        if self._size and not self._is_zipped:
            file: IO[bytes] = open(self._file.fileno(), "rb", closefd=False)  # noqa: SIM115
        else:
            from tempfile import TemporaryFile

            file = TemporaryFile()  # noqa: SIM115
            file.writelines(self.chunks)
        file.seek(0)
        return file

    def fill(self) -> bool:
        """Wait until a line, or more than a line may hold, is unread. False at the end."""
        while self.buffer.find("\n", self.at) < 0 and len(self.buffer) - self.at <= LINE_LENGTH:
            if not self._grow():
                if self.at == len(self.buffer):
                    return False
                self.buffer += "\n"
        return True

    def take(self, end: re.Pattern[str] = _LINE_END, most: int = 2 * LINE_LENGTH) -> str:
        """The buffered text up to and with the next `end`, or as much as there is."""
        found = end.search(self.buffer, self.at, self.at + most)
        text = self.buffer[self.at : found.end() if found else self.at + most]
        self.advance(len(text), text.count("\n"))
        return text

    def skip(self, pattern: re.Pattern[str]) -> bool:
        """Pass over the pattern, if the buffered text starts with it."""
        if found := pattern.match(self.buffer, self.at):
            self.advance(len(found[0]), found[0].count("\n"))
        return bool(found)

    def put_back(self, text: str) -> None:
        """Undo the last `take`, or the end of it."""
        self.advance(-len(text), -text.count("\n"))

    def advance(self, length: int, lines: int) -> None:
        self.at += length
        self.number += lines

    def line(self) -> str:
        """The next line, or nothing at the end. One past the limit is skipped with an error."""
        text = self.take() if self.fill() else ""
        length = len(text)
        if length <= LINE_LENGTH:
            return text
        while not text.endswith("\n") and self.fill():
            text = self.take()
            length += len(text)
            if length > SKIPPED_LENGTH:
                raise GivingUpError(f"{_TOO_LONG}; the rest of the file was not read")
        raise InputError(_TOO_LONG)

    def is_idle(self) -> bool:
        """Whether reading on would have to wait for a person or another program."""
        if self._is_live and not self._is_idle:
            unread = self.buffer[self.at : self.at + 200]
            is_used_up = len(unread) < 200 and "\n" not in unread.lstrip()
            self._is_idle = is_used_up and self._would_wait()
        return self._is_idle

    def _would_wait(self) -> bool:
        if not self._is_live:
            return False
        from select import select

        with suppress(OSError):
            return not select([self._file], [], [], _PATIENCE_SECONDS)[0]
        return False

    def _grow(self) -> bool:
        text = next(self._texts, "")
        self.buffer, self.at, self._is_idle = self.buffer[self.at :] + text, 0, False
        return bool(text)

    def _unzipped(self) -> Iterator[bytes]:
        read = self._file.read1 if self._is_live else self._file.read
        damage: tuple[type[Exception], ...] = ()
        if self._file.peek(2).startswith(b"\x1f\x8b"):
            import gzip
            import zlib

            self._is_zipped = True
            read, damage = gzip.GzipFile(fileobj=self._file).read, (gzip.BadGzipFile, zlib.error)
        # Short reads keep `fraction` meaningful for a small file of slow puzzles.
        most = min(MIB, HEAD_LENGTH + self._size // 128) if self._size else MIB // 4
        try:
            while chunk := read(most):
                self.fraction = min(1, self._file.tell() / self._size) if self._size else None
                yield chunk
        except EOFError:
            raise GivingUpError("the gzip data is cut off") from None
        except damage:
            raise GivingUpError("the gzip data is damaged") from None


def _decoded(chunks: Iterator[bytes], encoding: str) -> Iterator[str]:
    """As io.TextIOWrapper decodes, which itself cannot hand over just what has arrived."""
    newlines = IncrementalNewlineDecoder(None, translate=True)
    for text in codecs.iterdecode(chunks, encoding, "sudoku-cp-1252"):
        # Python's csv module on Windows is known for ending lines with "\r\r\n".
        if text := newlines.decode(text.replace("\r\r\n", "\n") if "\r" in text else text):
            yield text
