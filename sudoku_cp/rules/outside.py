"""Clues written outside a row or column."""

from abc import abstractmethod
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from typing import Annotated, ClassVar

from ..core.board import Board, Cell
from ..model import Machine
from .base import Caption, Parts, Rows, Rule, stray_value, unless_one_grid
from .constraints import read_by
from .fields import Natural, Positive, one_of

__all__ = ["HiddenSkyscraper", "NumberedRoom", "Sandwich", "Skyscraper", "XSum"]


@lru_cache(maxsize=256)
def _line(side: str, line: int, length: int) -> tuple[Cell, ...]:
    depths = range(1, length + 1) if side in ("left", "top") else range(length, 0, -1)
    return tuple(Cell(line, at) if side in ("left", "right") else Cell(at, line) for at in depths)


@dataclass(frozen=True)
class OutsideClue(Rule):
    """A number at one `side` of row or column number `line`, which is read from that side."""

    side: Annotated[str, one_of("left", "right", "top", "bottom")]
    line: Positive
    value: Natural

    noun: ClassVar[str]

    def __str__(self) -> str:
        where = {"top": "above column", "bottom": "below column"}.get(self.side)
        return f"the {self.noun} {self.value} {where or f'{self.side} of row'} {self.line}"

    def clue_cell(self, board: Board) -> Cell:
        """Where the clue is written, just outside the board."""
        depth = self.length(board) + 1 if self.side in ("right", "bottom") else 0
        return Cell(self.line, depth) if self.side in ("left", "right") else Cell(depth, self.line)

    def length(self, board: Board) -> int:
        return board.width if self.side in ("left", "right") else board.height

    def misfit(self, board: Board) -> str | None:
        return unless_one_grid(board, with_lines=True)

    def cells_on(self, board: Board) -> tuple[Cell, ...]:
        return _line(self.side, self.line, self.length(board))

    def violation(self, rows: Rows, board: Board) -> str | None:
        at = self.line - 1
        digits = rows[at] if self.side in ("left", "right") else [row[at] for row in rows]
        found = self.measure(digits if self.side in ("left", "top") else digits[::-1], board)
        if found is None:
            return f"{self} has nothing to measure"
        return None if found == self.value else f"{self} comes to {found}"

    def translate(self, board: Board) -> Parts:
        yield read_by(self.machine(board), board.indices(self.cells_on(board)), board)

    @abstractmethod
    def measure(self, digits: list[int], board: Board) -> int | None:
        """For the check: the clue that these digits would have, if any."""

    @abstractmethod
    def machine(self, board: Board) -> Machine:
        """For the translation. It may take for granted that no digit repeats."""


class Sandwich(OutsideClue):
    """The digits between the lowest and the highest digit add up to `value`."""

    noun = "sandwich sum"

    def caption(self, board: Board) -> Caption:
        between = f"between the {board.lowest} and the {board.values[-1]} of its row or column"
        return Caption(
            "Sandwich sums", f"A plain number outside is the sum of the digits {between}."
        )

    def measure(self, digits: list[int], board: Board) -> int | None:
        crusts = [
            at for at, digit in enumerate(digits) if digit in (board.lowest, board.values[-1])
        ]
        return sum(digits[crusts[0] + 1 : crusts[1]]) if len(crusts) == 2 else None

    def machine(self, board: Board) -> Machine:
        return _Filling((board.lowest, board.values[-1]), (0, self.value))


@dataclass(frozen=True)
class _Filling:
    """The state is the number of crusts passed and the sum still to come."""

    crusts: tuple[int, int]
    start: tuple[int, int]

    def step(self, state: tuple[int, int], digit: int) -> tuple[int, int] | None:
        crusts, rest = state
        if digit in self.crusts:
            return (crusts + 1, rest) if crusts == 0 or state == (1, 0) else None
        if crusts != 1:
            return state
        return (1, rest - digit) if digit <= rest else None

    def accepts(self, state: tuple[int, int]) -> bool:
        return state == (2, 0)


class XSum(OutsideClue):
    """The first X digits add up to `value`, where X is the first digit."""

    words = Caption(
        "X-sums",
        "A circled number outside is the sum of the first X digits from that side, "
        "where X is the first.",
    )
    noun = "X-sum"

    def measure(self, digits: list[int], board: Board) -> int | None:
        return sum(digits[: digits[0]]) if digits[0] <= len(digits) else None

    def machine(self, board: Board) -> Machine:
        return _Prefix(board.lowest, board.values[-1], (None, self.value))


@dataclass(frozen=True)
class _Prefix:
    """The state is the number of digits still to add (None at first) and their sum."""

    lowest: int
    highest: int
    start: tuple[None, int]

    def step(self, state: tuple[int | None, int], digit: int) -> tuple[int, int] | None:
        count, rest = state
        if count == 0:
            return 0, 0
        count, rest = max(0, (count or digit) - 1), rest - digit
        spread = count * (count - 1) // 2
        is_in_reach = count * self.lowest + spread <= rest <= count * self.highest - spread
        return (count, rest) if is_in_reach else None

    def accepts(self, state: tuple[int | None, int]) -> bool:
        return state == (0, 0)


class Skyscraper(OutsideClue):
    """`value` digits are larger than all before them."""

    words = Caption(
        "Skyscrapers",
        "A boxed number outside counts the digits from that side "
        "that are larger than all before them.",
    )
    noun = "skyscraper clue"

    def measure(self, digits: list[int], board: Board) -> int | None:
        return len(set(accumulate(digits, max)))

    def machine(self, board: Board) -> Machine:
        return _Skyline(board.lowest, (0, -1, self.value))


@dataclass(frozen=True)
class _Skyline:
    """The state is the number of digits read, the highest, and how many are still to be seen."""

    lowest: int
    start: tuple[int, int, int]

    def step(self, state: tuple[int, int, int], digit: int) -> tuple[int, int, int] | None:
        read, highest, unseen = state
        if digit > highest:
            return (read + 1, digit, unseen - 1) if unseen else None
        # The highest digit has only so many smaller ones to hide.
        return (
            (read + 1, highest, unseen)
            if digit < highest and read <= highest - self.lowest
            else None
        )

    def accepts(self, state: tuple[int, int, int]) -> bool:
        return state[2] == 0


class HiddenSkyscraper(OutsideClue):
    """`value` is the first digit that is smaller than one before it."""

    words = Caption(
        "Hidden skyscrapers",
        "A number outside in a dashed box is the first digit from that side "
        "that is smaller than one before it.",
    )
    noun = "hidden skyscraper"

    def misfit(self, board: Board) -> str | None:
        return super().misfit(board) or stray_value([self.value], board)

    def measure(self, digits: list[int], board: Board) -> int | None:
        return next(
            (digit for digit, top in zip(digits, accumulate(digits, max)) if digit < top), None
        )

    def machine(self, board: Board) -> Machine:
        return _FirstDip(self.value)


@dataclass(frozen=True)
class _FirstDip:
    """The state is the latest digit while they rise, and whether one has dipped."""

    value: int
    start: tuple[int, bool] = (-1, False)

    def step(self, state: tuple[int, bool], digit: int) -> tuple[int, bool] | None:
        latest, has_dipped = state
        if has_dipped or digit == self.value:
            return (0, True) if has_dipped or digit < latest else None
        return (digit, False) if digit > latest else None

    def accepts(self, state: tuple[int, bool]) -> bool:
        return state[1]


class NumberedRoom(OutsideClue):
    """The X-th digit is `value`, where X is the first digit."""

    words = Caption(
        "Numbered rooms",
        "A number outside in a diamond is the X-th digit from that side, where X is the first.",
    )
    noun = "numbered room"

    def misfit(self, board: Board) -> str | None:
        return super().misfit(board) or stray_value([self.value], board)

    def measure(self, digits: list[int], board: Board) -> int | None:
        return digits[digits[0] - 1] if 1 <= digits[0] <= len(digits) else None

    def machine(self, board: Board) -> Machine:
        return _Countdown(self.value)


@dataclass(frozen=True)
class _Countdown:
    """The state is the number of digits up to the room: -1 before the first, 0 once it is past."""

    value: int
    start: int = -1

    def step(self, steps: int, digit: int) -> int | None:
        if steps == -1 and digit == 0:
            return None
        steps = digit if steps == -1 else steps
        return max(0, steps - 1) if (digit == self.value) == (steps == 1) else None

    def accepts(self, steps: int) -> bool:
        return steps == 0
