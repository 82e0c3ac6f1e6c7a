"""From clauses to a puzzle: groups, givens, and the choice of a lowering for all the rest."""

from collections.abc import Callable, Iterable, Iterator, Sized
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from ... import rules
from ...core.board import Cell, Layer, shared
from ...core.errors import InputError
from ...puzzle import Puzzle
from ...rules import Rule, regex
from ...rules.constraints import mask_for
from . import cages, chaos, custom, encodings, lines, outside, ranks, sets, whole_grid
from .building import Rules, described, holding, never
from .layout import REGION_LAYER, Layout
from .notation import FROM_EITHER_END, GROUPS, Arguments, Clause, in_force, parse, whole_number

MOST_PARTS = 500_000
"""Bounds the time to read. A clause or rule counts as 10 parts; a cell as 1, an arc as a half."""

_ANYWHERE = {
    **lines.LOWERINGS,
    **cages.LOWERINGS,
    **sets.LOWERINGS,
    **outside.LOWERINGS,
    **ranks.LOWERINGS,
    **custom.LOWERINGS,
}
_OUTERMOST = {**whole_grid.OUTERMOST, **sets.OUTERMOST, **ranks.OUTERMOST, **chaos.OUTERMOST}
NAMES = frozenset((*_ANYWHERE, *_OUTERMOST, *GROUPS, "Given", "End"))
_SPELLINGS = {name.lower(): name for name in NAMES}

_AT_THE_EDGE = (*FROM_EITHER_END, "Sandwich", "LittleKiller")
_NOT_WHEN_RAW = (
    *_AT_THE_EDGE,
    *("Jigsaw", "NoBoxes", "RegionSize", "RegionSameValues", "ChaosConstruction", "Doppelganger"),
    *("Diagonal", "Windoku", "DisjointSets", "AntiKnight", "AntiKing", "Indexing", "FullRankTies"),
)
_STRICT = {"WhiteDot": "StrictKropki", "BlackDot": "StrictKropki", "X": "StrictXV", "V": "StrictXV"}
_BLIND_TO_NUMBERING = (
    *("AllDifferent", "SameValues", "CountDistinct", "Palindrome", "ChaosArrow", "ChaosCount"),
    *("Pair", "PairX", "Binary", "BinaryX", "NFA", "SearchPriority"),
)
"""What setters use to say that cells share a region, or do not."""


class _Within(NamedTuple):
    """What the groups around a clause mean for it."""

    cell_named: Callable[[str], Cell]
    groups: tuple[str, ...] = ()


def read_puzzle(text: str) -> tuple[Puzzle, tuple[str, ...]]:
    """The puzzle, and warnings."""
    reader = _Reader(parse(text, _SPELLINGS))
    return reader.puzzle(), tuple(reader.warnings)


class _Reader:
    def __init__(self, clauses: list[Clause]) -> None:
        self.warnings: dict[str, None] = {}
        self._clauses = list(self._outermost(clauses))
        self._layout = Layout(self._clauses)
        self._candidates = dict.fromkeys(self._layout.padding, frozenset(self._layout.values[:1]))
        self._parts = 0
        self._automata: dict[int, object] = {}
        """Lists of arcs by their identity. Each costs once, however many rules share it."""

    def _outermost(self, clauses: list[Clause]) -> Iterator[Clause]:
        for clause in in_force(clauses, self.warnings.setdefault):
            if clause.name == "Container":
                yield from self._outermost(clause.children)
            else:
                yield clause

    def puzzle(self) -> Puzzle:
        layout = self._layout
        found = list(self._all(self._clauses, _Within(layout.cell)))
        layers = [self._narrowed(layer) for layer in layout.board.layers]
        for layer in layers:
            found += self._layer_givens(layer)
        for name, workings in layout.workings.items():
            layers.append(Layer(name, workings.size, (1, len(workings.cells)), look="none"))
            found += described(workings.rules, f"layer {name}", workings.sentence, "none")
        board = shared(replace(layout.board, layers=tuple(layers))) if layers else layout.board
        anything = (1 << board.size) - 1
        masks = [anything] * board.cell_count
        givens = [int(anything == 1)] * board.cell_count
        for at, values in zip(layout.board.indices(self._candidates), self._candidates.values()):
            if at < len(givens) and len(values) == 1:
                givens[at] = board.digit_of(min(values))
            elif at < len(givens):
                masks[at] = mask_for(values, board)
        marks = None if masks.count(anything) == len(masks) else tuple(masks)
        return Puzzle(board, tuple(givens), tuple(found), marks)

    def _narrowed(self, layer: Layer) -> Layer:
        """Without the highest digits if no cell may hold them, as when it only has two shades."""
        values, cells = self._layout.values, self._layout.board.cells_of(layer)
        if layer.name == REGION_LAYER:
            return layer
        highest = max(max(self._candidates.get(cell, values), default=values[0]) for cell in cells)
        return replace(layer, size=min(layer.size, values.index(highest) + 1))

    def _layer_givens(self, layer: Layer) -> Rules:
        anything = set(self._layout.values[: layer.size])
        for cell in self._layout.board.cells_of(layer):
            if not anything <= self._candidates.get(cell, anything):
                yield holding(cell, self._candidates[cell])

    def _all(self, clauses: Iterable[Clause], within: _Within) -> Rules:
        for clause in clauses:
            try:
                self._admit(clause, within.groups)
                given = Arguments(clause.arguments, within.cell_named)
                yield from self._lowered(clause, given, within)
                if stray := next(filter(None, given.left), None):
                    raise InputError(f"did not expect {stray[:20]!r}")
            except InputError as error:
                raise clause.error(error) from None

    def _admit(self, clause: Clause, groups: tuple[str, ...]) -> None:
        name, layout = clause.name, self._layout
        self._spend(10 + len(clause.text) // 5)
        if name not in NAMES:
            raise InputError(_unknown(name))
        if groups and (name in _OUTERMOST or name == "Container"):
            raise InputError(f"{name} cannot stand in {groups[-1]}")
        if "Replicate" in groups and name in _AT_THE_EDGE:
            raise InputError(f"{name} cannot stand in Replicate")
        if not layout.board.lines and name in _NOT_WHEN_RAW:
            raise InputError(f"{name} needs a Sudoku grid, not a raw one")
        if "Or" in groups and name in _STRICT and layout.clauses[_STRICT[name]]:
            raise InputError(f"a mark that may not hold has no meaning under {_STRICT[name]}")
        if name in ("Sandwich", "Lunchbox") and 0 in layout.values:
            self.warnings.setdefault(
                "ISS misses some fillings of a sandwich from 0, so it may find fewer solutions"
            )
        if "CC" in layout.groups and name not in _BLIND_TO_NUMBERING and "~CC" in clause.text:
            self.warnings.setdefault(
                f"{clause} reads the regions' numbers, which follow their first cells here "
                "and the search in ISS"
            )

    def _spend(self, parts: int) -> None:
        self._parts += parts
        if self._parts > MOST_PARTS:
            raise InputError(f"written out, the puzzle passes the limit of {MOST_PARTS:,} parts")

    def _counted(self, rule: Rule) -> Rule:
        self._spend(10 + len(getattr(rule, "cells", ())))
        if type(rule) is rules.AllOf:
            for inner in rule.rules:
                self._counted(inner)
        elif type(rule) is rules.Automaton:
            self._count_arcs(rule.arcs)
        elif type(rule) is rules.Pattern:
            self._count_arcs(regex.arcs_of(regex.parse(rule.regex))[0])
        return rule

    def _count_arcs(self, arcs: Sized) -> None:
        if id(arcs) not in self._automata:
            self._automata[id(arcs)] = arcs
            self._spend(len(arcs) // 2)

    def _lowered(self, clause: Clause, given: Arguments, within: _Within) -> Iterable[Rule]:
        if clause.name == "Given":
            return self._givens(given, "Or" in within.groups)
        if clause.name not in GROUPS:
            lowering = _ANYWHERE.get(clause.name) or _OUTERMOST[clause.name]
            return map(self._counted, lowering(given, self._layout))
        within = within._replace(groups=(*within.groups, clause.name))
        if clause.name == "Or":
            return self._any(clause.children, within)
        children = in_force(clause.children, self.warnings.setdefault)
        if clause.name == "And":
            return self._all(children, within)
        return self._copies(children, given, within)

    def _givens(self, given: Arguments, is_optional: bool) -> Rules:
        values, candidates = self._layout.values, self._candidates
        for word in filter(None, given.rest()):
            name, allowed = _given(word, values)
            cell = given.cell_named(name)
            if is_optional:
                yield holding(cell, allowed)
            else:
                candidates[cell] = candidates[cell] & allowed if cell in candidates else allowed

    def _any(self, clauses: list[Clause], within: _Within) -> Rules:
        branches = (in_force([clause], self.warnings.setdefault) for clause in clauses)
        options: list[Rule] = []
        is_met = False
        for branch in branches:
            match tuple(self._all(branch, within)):
                case ():
                    is_met = True
                case (rules.AnyOf(name="") as inner,):
                    options += inner.rules
                case (rule,):
                    options.append(rule)
                case several:
                    options.append(rules.AllOf(several))
        if not is_met:
            yield rules.AnyOf(tuple(options)) if options else never(self._layout)

    def _copies(self, clauses: list[Clause], given: Arguments, within: _Within) -> Rules:
        """The clauses once for each target, moved so that the origin lies on it."""
        layout = self._layout
        targets = encodings.members(given.optional())
        origin = layout.cell(given.optional() or "R1C1")
        group, top, left = layout.place(origin)
        cells = layout.groups[group][layout.groups[group].index(origin) :]
        for target in targets:
            self._spend(10)
            if target >= len(cells):
                raise InputError(f"a target lies past the last cell, {cells[-1]}")
            _, row, column = layout.place(cells[target])

            def moved(name: str, down: int = row - top, right: int = column - left) -> Cell:
                cell = within.cell_named(name)
                if layout.place(cell).group != group:
                    raise InputError(f"{name} is not in the same group of cells as {origin}")
                if not (copy := layout.beside(cell, down, right)):
                    raise InputError(f"a copy of {name} falls off the edge")
                return copy

            yield from self._all(clauses, within._replace(cell_named=moved))


@lru_cache(maxsize=2048)
def _given(word: str, values: range) -> tuple[str, frozenset[int]]:
    """A cell's name and its values, from a word such as "R1C2_3_4"."""
    name, *written = word.split("_")
    allowed = frozenset(map(whole_number, written))
    if strays := allowed.difference(values):
        raise InputError(f"{min(strays)} at {name} is not a digit from {values[0]} to {values[-1]}")
    return name, allowed


def _unknown(name: str) -> str:
    from difflib import get_close_matches

    close = get_close_matches(name[:40].lower(), _SPELLINGS, 1, 0.75)
    hint = f"; did you mean {_SPELLINGS[close[0]]}?" if close else ""
    return f"we know no constraint {name[:40]!r}{hint}"
