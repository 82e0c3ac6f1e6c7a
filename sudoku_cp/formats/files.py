"""Write a file so that it is either whole or untouched."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO

STANDARD_STREAMS = {
    "/dev/stdout": 1,
    "/dev/stderr": 2,
    **{f"{folder}/fd/{number}": number for folder in ("/dev", "/proc/self") for number in (1, 2)},
}


class PendingFile:
    """A file that takes the place of `path` only on `commit`.

    Devices and pipes cannot be replaced, so they are written directly.
    """

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = os.fspath(path)
        self.replaces = False
        """Whether a commit would put an old file's content out of reach."""
        self._target: str | None = None
        with named_errors(self.path):
            self.file: BinaryIO = self._open()

    def _open(self) -> BinaryIO:
        from tempfile import TemporaryFile

        path = self.path
        if descriptor := STANDARD_STREAMS.get(os.path.abspath(path)):
            return open(descriptor, "wb", closefd=False)
        if os.path.isfile(path):
            # A rename would ignore write protection.
            os.close(os.open(path, os.O_WRONLY))
            self.replaces = os.path.getsize(path) > 0
        elif os.path.exists(path) or not os.path.basename(path):
            return open(os.open(path, os.O_WRONLY), "wb")
        else:
            # A name that is too long, or a loop of links, should fail before the work.
            with suppress(FileNotFoundError):
                os.stat(path)
        self._target = os.path.realpath(path)
        # It has no name, so even a run that is killed leaves nothing behind.
        return TemporaryFile(dir=os.path.dirname(self._target))

    def commit(self, path: str | None = None) -> None:
        """Put the file in place, or at another `path` on the same disk."""
        with named_errors(self.path), self.file:
            if self._target:
                self._copy_into_place(self._target, path or self._target)

    def discard(self) -> None:
        """Drop whatever was not committed."""
        with suppress(OSError):
            self.file.close()

    def _copy_into_place(self, old: str, path: str) -> None:
        from shutil import copyfileobj
        from tempfile import TemporaryDirectory

        self.file.seek(0)
        # In a private folder, the copy can have ordinary permissions from the start.
        with TemporaryDirectory(prefix=".sudoku-cp-", dir=os.path.dirname(old)) as folder:
            with open(os.path.join(folder, "whole"), "wb") as copy:
                copyfileobj(self.file, copy)
                copy.flush()
                if self.replaces:
                    os.fsync(copy.fileno())
            _copy_access(old, copy.name)
            os.replace(copy.name, path)


def _copy_access(old: str, new: str) -> None:
    """Give `new` the permissions and the owner of `old`, as far as that exists and we may."""
    with suppress(OSError):
        status = os.stat(old)
        os.chmod(new, stat.S_IMODE(status.st_mode))
        os.chown(new, status.st_uid, status.st_gid)


@contextmanager
def atomic_write(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A binary file that appears at `path` only if the block ends without an exception."""
    pending = PendingFile(path)
    try:
        yield pending.file
        pending.commit()
    except OSError as error:
        error.filename = error.filename or pending.path
        raise
    finally:
        pending.discard()


@contextmanager
def named_errors(name: str) -> Iterator[None]:
    """Make an OSError name the file as the user knows it."""
    try:
        yield
    except OSError as error:
        error.filename = name
        raise
