"""Rules made of other rules: any of, all of, and not."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Any

from .. import model
from ..core.board import Board, Cell
from ..core.errors import InputError
from ..core.text import listed
from ..model.negation import negated
from .base import Parts, Rows, Rule
from .fields import items_of
from .general import General

__all__ = ["AllOf", "AnyOf", "Not"]

DEEPEST = 12


def _rule(value: Any) -> Rule:
    if not isinstance(value, Rule):
        raise InputError(f"expected a rule, not {value!r}")
    if _depth(value) >= DEEPEST:
        raise InputError(f"rules nest at most {DEEPEST} deep")
    return value


def _rules(values: Any) -> tuple[Rule, ...]:
    return tuple(map(_rule, items_of(values, "rules")))


def _depth(rule: Rule) -> int:
    return 1 + max(map(_depth, rule.inner), default=0) if isinstance(rule, Combined) else 0


def with_inner(rule: Rule) -> Iterator[Rule]:
    """The rule, and every rule that is nested in it."""
    yield rule
    for each in rule.inner if isinstance(rule, Combined) else ():
        yield from with_inner(each)


class Combined(General):
    @property
    @abstractmethod
    def inner(self) -> tuple[Rule, ...]:
        """The rules that it is made of."""

    def place(self) -> Cell | None:
        rules = (rule for rule in with_inner(self) if not isinstance(rule, Combined))
        return next((cell for rule in rules for cell in getattr(rule, "cells", ())), None)

    def cells_on(self, board: Board) -> tuple[Cell, ...]:
        return tuple(dict.fromkeys(cell for rule in self.inner for cell in rule.cells_on(board)))

    def validate(self, board: Board) -> None:
        for rule in self.inner:
            rule.validate(board)

    def _listed(self, last: str, board: Board) -> str:
        return listed([_in_words(rule, board) for rule in self.inner] or ["no rule"], last)


def _in_words(rule: Rule, board: Board) -> str:
    """An inner rule is not drawn, so the words must say where it lies."""
    sentence, cells = rule.caption(board).sentence.rstrip("."), rule.cells_on(board)
    where = f" on {listed(cells)}" if cells else ""
    if not isinstance(rule, General):
        return f"{rule}{where} ({sentence})"
    is_placed = all(str(cell) in sentence for cell in cells)
    return f"({sentence})" + where * (not is_placed)


@dataclass(frozen=True)
class _Several(Combined):
    rules: Annotated[tuple[Rule, ...], _rules]

    @property
    def inner(self) -> tuple[Rule, ...]:
        return self.rules


class AnyOf(_Several):
    """At least one of the rules holds."""

    noun = "choice of rules"

    def meaning(self, board: Board) -> str:
        return f"At least one holds: {self._listed('or', board)}."

    def violation(self, rows: Rows, board: Board) -> str | None:
        is_broken = all(rule.violation(rows, board) for rule in self.rules)
        return f"nothing holds in {self}" if is_broken else None

    def translate(self, board: Board) -> Parts:
        return iter(model.AnyOf.of(rule.translate(board) for rule in self.rules))


class AllOf(_Several):
    """Every one of the rules holds."""

    noun = "set of rules"

    def meaning(self, board: Board) -> str:
        return f"All hold: {self._listed('and', board)}."

    def violation(self, rows: Rows, board: Board) -> str | None:
        reason = next(filter(None, (rule.violation(rows, board) for rule in self.rules)), None)
        return f"in {self}, {reason}" if reason and self.name else reason

    def translate(self, board: Board) -> Parts:
        return (part for rule in self.rules for part in rule.translate(board))


@dataclass(frozen=True)
class Not(Combined):
    """The rule is broken."""

    rule: Annotated[Rule, _rule]

    noun = "negated rule"

    @property
    def inner(self) -> tuple[Rule, ...]:
        return (self.rule,)

    def meaning(self, board: Board) -> str:
        return f"This is false: {_in_words(self.rule, board)}."

    def violation(self, rows: Rows, board: Board) -> str | None:
        return None if self.rule.violation(rows, board) else f"{self.rule} holds, but must not"

    def translate(self, board: Board) -> Parts:
        return iter(negated(self.rule.translate(board), board.size))
