"""The INPUT arguments of a command."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING

import click

from ..core.errors import UsageError
from ..formats import scan, unpacked
from ..formats.entry import BadEntry, Entry, Item, ReadOptions
from ..puzzle import Puzzle
from .overwrite import File
from .terminal import labelled, printable

if TYPE_CHECKING:
    from ..formats.source import Source


class Inputs:
    def __init__(self, sources: tuple[str, ...], options: ReadOptions) -> None:
        self.sources = sources
        self.options = options
        self._done = 0
        self._source: Source | None = None

    def __iter__(self) -> Iterator[Item]:
        if not self.sources and self.is_typed:
            click.echo("Paste or type puzzles; Ctrl-D ends the input.", err=True)
        for done, argument in enumerate(self.sources or ("-",)):
            self._done, self._source = done, None
            yield from scan(argument, self.options, self._watch)

    def entries(self) -> Iterator[Entry]:
        """For a command that needs all of its input: one bad record stops it."""
        for entry in unpacked(self):
            if isinstance(entry, BadEntry):
                raise entry.as_error()
            for warning in entry.warnings:
                click.echo(printable(labelled(warning, entry.source)), err=True)
            yield entry

    def only_puzzle(self) -> Puzzle:
        puzzles = [entry.puzzle for entry in islice(self.entries(), 2)]
        if len(puzzles) != 1:
            found = "several" if puzzles else "none"
            raise UsageError(f"this command takes one puzzle, but the input holds {found}")
        return puzzles[0]

    @property
    def is_typed(self) -> bool:
        """Whether a person is at the other end."""
        return "-" in (self.sources or ("-",)) and bool(sys.stdin) and sys.stdin.isatty()

    def is_idle(self) -> bool:
        """Whether the next puzzle has yet to be typed or sent."""
        return self._source is not None and self._source.is_idle()

    def fraction(self) -> float | None:
        """How much has been read, where that is known."""
        part = self._source.fraction if self._source else 0
        return None if part is None else (self._done + part) / max(1, len(self.sources))

    @property
    def files(self) -> list[File]:
        return [0 if source == "-" else source for source in self.sources or ("-",)]

    def _watch(self, source: Source) -> None:
        self._source = source
