"""Lines that compare the digits along them."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations, pairwise
from operator import eq, le, lt, ne
from typing import ClassVar

from ..core.board import Board
from ..model import AllDifferent, Automaton
from .base import Caption, Parts, Rows, Rule, read_digits, repeated
from .constraints import related
from .fields import Cells, MaybePositive, Path

__all__ = [
    "BetweenLine",
    "EntropicLine",
    "LockoutLine",
    "ModularLine",
    "Nabner",
    "Palindrome",
    "ParityLine",
    "Renban",
    "SlowThermometer",
    "Thermometer",
    "Whisper",
]


@dataclass(frozen=True)
class Line(Rule):
    """Cells in the order in which they are drawn."""

    cells: Cells

    noun: ClassVar[str]
    shortest: ClassVar[int] = 2

    def __str__(self) -> str:
        return f"the {self.noun} from {self.cells[0]} to {self.cells[-1]}"

    def misfit(self, board: Board) -> str | None:
        return f"needs at least {self.shortest} cells" if len(self.cells) < self.shortest else None

    def violation(self, rows: Rows, board: Board) -> str | None:
        fault = self.fault(read_digits(rows, self.cells), board)
        return fault and f"{self} {fault}"

    def translate(self, board: Board) -> Parts:
        return self.constrain(board.indices(self.cells), board)

    @abstractmethod
    def fault(self, digits: list[int], board: Board) -> str | None:
        """What is wrong with the digits along the line, to follow the line's name."""

    @abstractmethod
    def constrain(self, cells: tuple[int, ...], board: Board) -> Parts:
        """The translation, given the indices of the line's cells."""


def _differ_by(a: int, b: int, gaps: range) -> bool:
    return abs(a - b) in gaps


class Thermometer(Line):
    """Digits rise from the bulb, which is the first cell."""

    words = Caption("Thermometers", "Digits rise from the bulb.")
    noun = "thermometer"

    def fault(self, digits: list[int], board: Board) -> str | None:
        return next((f"goes from {a} to {b}" for a, b in pairwise(digits) if a >= b), None)

    def constrain(self, cells: tuple[int, ...], board: Board) -> Parts:
        return related(pairwise(cells), board, lt)


class SlowThermometer(Line):
    """Digits rise or stay the same from the bulb, which is the first cell."""

    words = Caption("Slow thermometers", "Digits rise or stay the same from the hollow bulb.")
    noun = "slow thermometer"

    def fault(self, digits: list[int], board: Board) -> str | None:
        return next((f"falls from {a} to {b}" for a, b in pairwise(digits) if a > b), None)

    def constrain(self, cells: tuple[int, ...], board: Board) -> Parts:
        return related(pairwise(cells), board, le)


@dataclass(frozen=True)
class Palindrome(Line):
    """The line reads the same from both ends."""

    cells: Path

    noun = "palindrome"

    def caption(self, board: Board) -> Caption:
        if self.cells[0] == self.cells[-1]:
            return Caption("Closed palindromes", "The loop reads the same both ways from its disc.")
        return Caption("Palindromes", "The line reads the same from both ends.")

    def fault(self, digits: list[int], board: Board) -> str | None:
        return None if digits == digits[::-1] else "reads differently backwards"

    def constrain(self, cells: tuple[int, ...], board: Board) -> Parts:
        mirrored = zip(cells[: len(cells) // 2], reversed(cells))
        return related(mirrored, board, eq)


class Renban(Line):
    """The digits are a run of consecutive ones, in any order."""

    words = Caption("Renban lines", "The line holds a run of consecutive digits, in any order.")
    noun = "renban line"

    def fault(self, digits: list[int], board: Board) -> str | None:
        run = list(range(min(digits), min(digits) + len(digits)))
        return None if sorted(digits) == run else "is not a run of consecutive digits"

    def constrain(self, cells: tuple[int, ...], board: Board) -> Parts:
        yield AllDifferent(cells)
        if len(cells) < board.size:
            pairs = combinations(cells, 2)
            yield from related(pairs, board, _differ_by, range(1, len(cells)))


class Nabner(Line):
    """No two digits anywhere on the line are equal or consecutive."""

    words = Caption("Nabner lines", "No two digits on the line are equal or consecutive.")
    noun = "nabner line"

    def fault(self, digits: list[int], board: Board) -> str | None:
        close = ((a, b) for a, b in pairwise(sorted(digits)) if b - a < 2)
        return next((f"holds {a} and {b}" for a, b in close), None)

    def constrain(self, cells: tuple[int, ...], board: Board) -> Parts:
        yield AllDifferent(cells)
        if len(cells) <= board.size:
            yield from related(combinations(cells, 2), board, _differ_by, range(2, board.size))


@dataclass(frozen=True)
class Whisper(Line):
    """Neighbours on the line differ by at least `gap`: by default 5 on a 9x9, half the digits."""

    cells: Path
    gap: MaybePositive = None

    noun = "whisper line"

    def caption(self, board: Board) -> Caption:
        gap = self.gap or (board.size + 1) // 2
        return Caption("Whisper lines", f"Neighbours on the line differ by at least {gap}.")

    def fault(self, digits: list[int], board: Board) -> str | None:
        gap = self.gap or board.size / 2
        return next((f"has {a} next to {b}" for a, b in pairwise(digits) if abs(a - b) < gap), None)

    def constrain(self, cells: tuple[int, ...], board: Board) -> Parts:
        gap = self.gap or (board.size + 1) // 2
        return related(pairwise(cells), board, _differ_by, range(gap, board.size))


@dataclass(frozen=True)
class ParityLine(Line):
    """Odd and even digits take turns."""

    cells: Path

    words = Caption("Parity lines", "Odd and even digits take turns along the line.")
    noun = "parity line"

    def fault(self, digits: list[int], board: Board) -> str | None:
        return next((f"has {a} next to {b}" for a, b in pairwise(digits) if a % 2 == b % 2), None)

    def constrain(self, cells: tuple[int, ...], board: Board) -> Parts:
        return related(pairwise(cells), board, _differ_by, range(1, board.size, 2))


class BetweenLine(Line):
    """Each digit between the two ends is larger than one end and smaller than the other."""

    words = Caption("Between lines", "Digits on the line lie between those in its two circles.")
    noun = "between line"

    def fault(self, digits: list[int], board: Board) -> str | None:
        low, high = sorted((digits[0], digits[-1]))
        strays = (digit for digit in digits[1:-1] if not low < digit < high)
        return next((f"holds {digit}, not between {low} and {high}" for digit in strays), None)

    def constrain(self, cells: tuple[int, ...], board: Board) -> Parts:
        yield Automaton((cells[0], cells[-1], *cells[1:-1]), _Between())


@dataclass(frozen=True)
class _Between:
    """Reads both ends first. The state is the ends so far, in rising order."""

    start: tuple[int, ...] = ()

    def step(self, ends: tuple[int, ...], digit: int) -> tuple[int, ...] | None:
        if len(ends) < 2:
            return tuple(sorted((*ends, digit)))
        return ends if ends[0] < digit < ends[1] else None

    def accepts(self, ends: tuple[int, ...]) -> bool:
        return True


@dataclass(frozen=True)
class LockoutLine(Line):
    """The ends differ by at least `gap`, and no other digit equals either or lies between them.

    By default the gap is 4 on a 9x9: half the digits, rounded down.
    """

    gap: MaybePositive = None

    noun = "lockout line"

    def caption(self, board: Board) -> Caption:
        return Caption(
            "Lockout lines",
            f"The diamonds differ by at least {self.gap or board.size // 2}, and each digit on the "
            "line is larger than both or smaller than both.",
        )

    def fault(self, digits: list[int], board: Board) -> str | None:
        low, high = sorted((digits[0], digits[-1]))
        if high - low < (self.gap or board.size // 2):
            return f"has {low} and {high} at its ends"
        strays = (digit for digit in digits[1:-1] if low <= digit <= high)
        return next((f"holds {digit}, within {low} to {high}" for digit in strays), None)

    def constrain(self, cells: tuple[int, ...], board: Board) -> Parts:
        yield Automaton((cells[0], cells[-1], *cells[1:-1]), _Beyond(self.gap or board.size // 2))


@dataclass(frozen=True)
class _Beyond:
    """Reads both ends first. The state is the ends so far, in rising order."""

    gap: int
    start: tuple[int, ...] = ()

    def step(self, ends: tuple[int, ...], digit: int) -> tuple[int, ...] | None:
        if len(ends) == 2:
            return ends if digit < ends[0] or digit > ends[1] else None
        return None if ends and abs(digit - ends[0]) < self.gap else tuple(sorted((*ends, digit)))

    def accepts(self, ends: tuple[int, ...]) -> bool:
        return True


@dataclass(frozen=True)
class _ThreeKinds(Line):
    """Any three cells in a row hold one digit of each of three kinds."""

    cells: Path

    @abstractmethod
    def kind_of(self, value: int, board: Board) -> int: ...

    def fault(self, digits: list[int], board: Board) -> str | None:
        for at in range(len(digits)):
            three = digits[at : at + 3]
            if repeated([self.kind_of(digit, board) for digit in three]) is not None:
                return f"has two digits of one kind in {', '.join(map(str, three))}"
        return None

    def constrain(self, cells: tuple[int, ...], board: Board) -> Parts:
        kinds = tuple(self.kind_of(value, board) for value in range(board.values.stop))
        unlike = [*pairwise(cells), *zip(cells, cells[2:])]
        alike = [(a, b) for a, b in zip(cells, cells[3:]) if a != b]
        yield from related(unlike, board, _by_kind, ne, kinds)
        yield from related(alike, board, _by_kind, eq, kinds)


def _by_kind(a: int, b: int, holds: Callable[[int, int], bool], kinds: tuple[int, ...]) -> bool:
    return holds(kinds[a], kinds[b])


class EntropicLine(_ThreeKinds):
    """Any three cells in a row hold a low, a middle and a high digit: 1-3, 4-6 and 7-9 on a 9x9."""

    noun = "entropic line"

    def caption(self, board: Board) -> Caption:
        thirds = [[str(v) for v in board.values if self.kind_of(v, board) == k] for k in range(3)]
        spans = [" to ".join(dict.fromkeys(each[:1] + each[-1:])) or "none" for each in thirds]
        sentence = (
            "Any three successive cells hold a low ({}), a middle ({}) and a high digit ({})."
        )
        return Caption("Entropic lines", sentence.format(*spans))

    def kind_of(self, value: int, board: Board) -> int:
        outer, smaller = round(board.size / 3), value - board.lowest
        return (smaller >= outer) + (smaller >= board.size - outer)


class ModularLine(_ThreeKinds):
    """Any three cells in a row leave three different remainders when divided by 3."""

    words = Caption(
        "Modular lines", "Any three successive cells leave different remainders when divided by 3."
    )
    noun = "modular line"

    def kind_of(self, value: int, board: Board) -> int:
        return value % 3
