"""A setter's tools: one for each class of rule, and a few for the rest of a puzzle."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Annotated

from ..core.errors import InputError
from ..core.notes import Notes
from ..formats import reread
from ..puzzle import Puzzle
from ..render.names import spoken
from ..rules import KINDS
from ..rules.fields import GridCells, at_least, one_of, read_cells
from ..rules.general import General
from .forms import describe
from .messages import Message


@dataclass(frozen=True)
class Change(ABC):
    """A tool that is no rule. Its docstring is what the page says of it."""

    @abstractmethod
    def made_to(self, puzzle: Puzzle) -> Puzzle: ...


@dataclass(frozen=True)
class NewBoard(Change):
    """An empty board. Its size is a side (9) or a box (2x3); digits read 0-8, and a shape 6x8."""

    size: str = "9"
    layout: Annotated[str, one_of("one-grid", "samurai", "no-boxes")] = "one-grid"
    digits: str = ""
    shape: str = ""

    def made_to(self, puzzle: Puzzle) -> Puzzle:
        blank = Puzzle.empty(
            self.size,
            shape=self.shape or None,
            digits=self.digits or None,
            grids="samurai" if self.layout == "samurai" else None,
            boxes=self.layout != "no-boxes",
        )
        return replace(blank, title=puzzle.title, notes=Notes(puzzle.notes.author))


@dataclass(frozen=True)
class Words(Change):
    """What players are told. The sentences for the rules that you draw are added to it."""

    title: str = ""
    author: str = ""
    rule_text: str = field(default="", metadata={"control": "prose"})

    def made_to(self, puzzle: Puzzle) -> Puzzle:
        notes = replace(puzzle.notes, author=self.author, text=self.rule_text)
        named = replace(puzzle, title=self.title, notes=notes)
        return named if notes.text == puzzle.notes.text else reread(named)


@dataclass(frozen=True)
class NewRegion(Change):
    """The cells become a region in place of those they lie in. The last one forms by itself."""

    cells: GridCells
    remove: bool = False

    def made_to(self, puzzle: Puzzle) -> Puzzle:
        board, everywhere = puzzle.board, range(puzzle.board.cell_count)
        chosen = set(board.indices(read_cells(self.cells))).intersection(everywhere)
        regions = [set(region) for region in board.regions if chosen.isdisjoint(region)]
        if not self.remove:
            rest = set(everywhere).difference(chosen, *regions)
            regions += [chosen, rest] if len(rest) == len(chosen) else [chosen]
        labels = {at: number for number, region in enumerate(regions) for at in region}
        return replace(puzzle, board=board.with_regions([labels.get(at) for at in everywhere]))


@dataclass(frozen=True)
class NewLayer(Change):
    """An unknown behind each cell, holding one of `size` digits. Rules name it as shade:r1c2."""

    name: str = "shade"
    size: int = 2
    look: Annotated[str, one_of("shading", "text", "none")] = "shading"
    sentence: str = ""
    remove: bool = False

    def made_to(self, puzzle: Puzzle) -> Puzzle:
        board, name = puzzle.board, self.name.lower()
        others = tuple(layer for layer in board.layers if layer.name != name)
        bare = replace(puzzle, board=replace(board, layers=others), rules=())
        if not self.remove:
            size = at_least(1)(self.size)
            bare = bare.with_layer(name, size, sentence=self.sentence, look=self.look)
        elif others == board.layers:
            raise InputError(f"the board has no layer {name!r}")
        return replace(bare, rules=puzzle.rules)


CHANGES: dict[str, tuple[str, type[Change]]] = {
    "board": ("Board", NewBoard),
    "words": ("Title, author and rule text", Words),
    "region": ("Region", NewRegion),
    "layer": ("Layer", NewLayer),
}
_GROUPS = {
    "sums": "Cages, arrows and sums",
    "dots": "Between cells",
    "marked": "Marked cells",
    "outside": "Outside clues",
    "groups": "Whole board and extra regions",
}
"""By the module of a rule's class, where its name does not say it."""


def tools() -> Iterator[Message]:
    for key, (name, change) in CHANGES.items():
        yield _tool(key, name, "Puzzle", change)
    for key, kind in sorted(KINDS.items(), key=lambda item: (_order(item[1]), item[0])):
        yield {**_tool(key, spoken(key), _order(kind)[1], kind), "isRule": True}


def _order(kind: type) -> tuple[bool, str]:
    module, is_general = kind.__module__.rpartition(".")[2], issubclass(kind, General)
    return is_general, "General rules" if is_general else _GROUPS.get(module, module.capitalize())


def _tool(key: str, name: str, group: str, kind: type) -> Message:
    summary = re.sub("`(.*?)`", r"“\1”", (kind.__doc__ or "").split("\n")[0])
    return {"key": key, "name": name, "group": group, "summary": summary, "fields": describe(kind)}
