"""One module for each format, and the parts that they share. `detect` lists the formats."""

from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

from ..entry import BadEntry, Entry, ReadOptions

_load = cache(import_module)


class NoPuzzle(BadEntry):
    """A text or a value with nothing in it that is meant as a puzzle."""


class Format(NamedTuple):
    module: str
    names: tuple[str, ...] = ()
    """What `--input-format` calls it."""
    hints: str = ""
    """Words, one of which stands in any text of this format. Only then is the module loaded."""
    magic: str = ""
    """What a file starts with, if the format is binary."""

    def load(self) -> Any:
        return _load(f".{self.module}", __name__)

    def recognises(self, text: str) -> bool:
        if self.magic:
            return text == self.magic
        is_possible = not self.hints or any(map(text.__contains__, self.hints.split()))
        return is_possible and bool(self.load().recognises(text))


class Context(NamedTuple):
    """What a reader needs beside its text."""

    options: ReadOptions
    notations: tuple[Format, ...]

    def read_notation(self, text: str, source: str) -> Entry | None:
        """The puzzle, if the text is in one of the notations. A bad one raises InputError."""
        text = text.strip()
        known = (notation for notation in self.notations if notation.recognises(text))
        return next((notation.load().read(text, source, self) for notation in known), None)
