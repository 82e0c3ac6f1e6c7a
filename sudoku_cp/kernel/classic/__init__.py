"""The kernel for classic 9x9, behind typed wrappers.

Puzzles travel packed: 81 bytes each and nothing between. Going in, a cell is a character ("." or
"0" for a blank) or the digit's own value; coming out, it is a character. Every call is short and
releases the GIL, so Python keeps the clock and hears Ctrl-C.
"""

import os
from collections.abc import Iterator, Sequence
from struct import Struct, iter_unpack, pack
from typing import NamedTuple

from ...core.errors import UsageError
from .. import _classic

ENGINES = tuple(_classic.engines().split())
"""The instruction sets that this processor can run, fastest first. All give the same answers."""

ENGINE = os.environ.get("SUDOKU_CP_KERNEL") or ENGINES[0]
if ENGINE not in ENGINES:
    raise UsageError(f"SUDOKU_CP_KERNEL is {ENGINE!r}; this processor runs {', '.join(ENGINES)}")

GAVE_UP = 3
"""In place of a count: the puzzle needs a longer search than `solve_block` allows."""
FAILED_CHECK = 4
"""In place of a count: the kernel's own checker rejected the answer."""

EACH_CELL = bytes(range(81))
"""The orbits of a puzzle without symmetry."""
NO_ORBIT = 255
"""In a table of orbits: a cell that never takes a clue."""

TO_DIGITS = bytes.maketrans(b".0123456789", bytes([0, *range(10)]))
_TO_TEXT = bytes.maketrans(bytes(range(10)) + b"0", b".123456789.")


class Solved(NamedTuple):
    counts: bytes
    """For each puzzle 0, 1 or 2 solutions, GAVE_UP or FAILED_CHECK."""
    lines: bytes
    """For each puzzle its first solution (dots if there is none) and a newline: 82 bytes."""
    second_solutions: bytes
    """Packed, for the puzzles whose count is 2."""
    guess_counts: bytes
    """Two bytes for each puzzle, the low one first."""

    def unsettled(self) -> list[int]:
        """The indices of the puzzles that have no count."""
        if GAVE_UP not in self.counts and FAILED_CHECK not in self.counts:
            return []
        return [index for index, count in enumerate(self.counts) if count >= GAVE_UP]

    def other_than(self, expected: bytes | None) -> list[int]:
        """The indices of the puzzles that are not unique, or whose solution is not `expected`."""
        indices: set[int] = set()
        if self.counts.count(1) < len(self.counts):
            indices.update(index for index, count in enumerate(self.counts) if count != 1)
        if expected and expected != self.packed():
            pairs = enumerate(zip(each_of(expected), self.each_solution()))
            indices.update(index for index, (claimed, found) in pairs if claimed != found)
        return sorted(indices)

    def part(self, span: slice) -> "Solved":
        before, within = self.counts.count(2, 0, span.start), self.counts[span].count(2)
        return Solved(
            self.counts[span],
            self.lines[82 * span.start : 82 * span.stop],
            self.second_solutions[81 * before : 81 * (before + within)],
            self.guess_counts[2 * span.start : 2 * span.stop],
        )

    def solution(self, index: int) -> bytes:
        return self.lines[82 * index : 82 * index + 81]

    def guesses(self, index: int) -> int:
        return int.from_bytes(self.guess_counts[2 * index : 2 * index + 2], "little")

    def second_solution(self, index: int) -> bytes:
        if self.counts[index] != 2:
            return b""
        before = self.counts.count(2, 0, index)
        return self.second_solutions[81 * before : 81 * (before + 1)]

    def packed(self) -> bytes:
        """The first solutions, with a blank grid for a puzzle that has none."""
        return self.lines.replace(b"\n", b"")

    def each_solution(self) -> Sequence[bytes]:
        """Empty for a puzzle that has none."""
        if 0 in self.counts:
            return self.lines_with(b"").split(b"\n")[:-1]
        return Struct("81sx" * len(self.counts)).unpack(self.lines)

    def each_second_solution(self) -> Sequence[bytes]:
        """Empty for a puzzle that has none."""
        found = iter(each_of(self.second_solutions))
        return [next(found) if count == 2 else b"" for count in self.counts]

    def lines_with(self, no_solution: bytes) -> bytes:
        """The `lines`, with these words for each puzzle that has no solution."""
        return self.lines.replace(b"." * 81, no_solution) if 0 in self.counts else self.lines


def digits_of(packed: bytes) -> tuple[int, ...]:
    return tuple(packed.translate(TO_DIGITS))


def text_of(digits: Sequence[int]) -> bytes:
    return bytes(digits).translate(_TO_TEXT)


def clue_count(puzzle: bytes) -> int:
    return 81 - puzzle.translate(TO_DIGITS).count(0)


def each_of(packed: bytes) -> list[bytes]:
    return [packed[start : start + 81] for start in range(0, len(packed), 81)]


def solve_block(puzzles: bytes, limit: int) -> Solved:
    """Look for up to `limit` (1 or 2) solutions of each puzzle, and check those found."""
    return Solved(*_classic.solve(ENGINE, puzzles, limit > 1))


def explore(
    masks: Sequence[int], limit: int | None, listing: bool
) -> Iterator[tuple[int, bytes, int]]:
    """Search one puzzle in short slices, up to `limit` solutions or until none is left.

    Yields each slice's count, its solutions if `listing`, and its guesses.
    """
    branches, left = _classic.branch(pack("81H", *masks)), min(limit or 2**63, 2**63)
    while branches and left:
        count, found, guesses, branches = _classic.explore(ENGINE, branches, left, listing)
        left -= count
        yield count, found, guesses


def fill(count: int, seed: int) -> bytes:
    """Random full grids."""
    return _classic.fill(ENGINE, count, seed)


def dig(puzzles: bytes, orbits: bytes, fewest: bytes, seed: int) -> bytes:
    """Remove clues from unique puzzles while they stay unique and keep `fewest[index]` clues.

    `orbits` has a byte per cell; cells with the same byte go together.
    """
    return _classic.dig(ENGINE, puzzles, orbits, fewest, seed)


def vary(parent: bytes, orbits: bytes, drop: int, add: int, tries: int, seed: int) -> bytes:
    """Up to `tries` random ways to drop `drop` orbits of clues and add `add` others."""
    return _classic.vary(parent, orbits, drop, add, tries, seed)


def complete(puzzles: bytes, exhaustive: bool = False) -> bytes:
    """The unique puzzles that are one of these and one more clue.

    Unless `exhaustive`, it skips the rare ones that need a long search.
    """
    return _classic.complete(ENGINE, puzzles, exhaustive)


def crowd(puzzles: bytes, added: int) -> bytes:
    """Unique puzzles that are one of these and `added` more clues, or one more than that.

    No new clue alone makes an old one needless. Puzzles with many solutions are passed over.
    """
    return _classic.crowd(ENGINE, puzzles, added)


def refill_frame(frame: bytes, drop: int, seed: int) -> bytes:
    """Drop clues of a frame, or of a blank grid, and add random ones while it stays a frame.

    A frame is a set of clues around a tridagon on which trials two deep stall; see tridagon.cpp.
    """
    return _classic.refill_frame(ENGINE, frame, drop, seed)


def dig_frame(frame: bytes, tries: int, seed: int) -> bytes:
    """Up to `tries` unique puzzles that are part of a frame, and so have depth 3."""
    return _classic.dig_frame(ENGINE, frame, tries, seed)


def after_trials(puzzles: bytes) -> bytes:
    """Each puzzle with every digit that trials one deep can place."""
    return _classic.after_trials(ENGINE, puzzles)


def resistance(puzzles: bytes, nested: bool = False) -> list[float]:
    """How well each puzzle resists trial and error; 0 if singles and locked candidates solve it.

    `nested` trials take hundreds of times as long, and tell the very hardest puzzles apart.
    """
    return [score for (score,) in iter_unpack("f", _classic.resistance(ENGINE, puzzles, nested))]


def depth(puzzles: bytes, most: int = 2) -> bytes:
    """For each unique puzzle, how deep trials with singles must nest to finish it.

    One that needs more than `most` (at most 3) gets `most + 1`.
    """
    return _classic.depth(ENGINE, puzzles, most)


def canonical(puzzles: bytes) -> bytes:
    """Each puzzle's smallest equivalent in reading order, with blanks first."""
    return _classic.canonical(puzzles)


def grid_forms(grids: bytes) -> bytes:
    """For each full grid, one equivalent that its whole class shares."""
    return _classic.grid_forms(grids)


def shuffle(grids: bytes, seed: int, first: int) -> bytes:
    """A random equivalent of each grid, chosen by `seed` and its place, counted from `first`."""
    return _classic.shuffle(grids, seed, first)


def judge(puzzles: bytes, grids: bytes, solutions: bytes) -> tuple[list[int], list[int]]:
    """Two numbers for each grid: its first fault, and 100 * blanks + those that match the solution.

    A fault is 0 for any solution of the puzzle. Equal numbers stand for the same fault.
    """
    marks = memoryview(_classic.judge(puzzles, grids, solutions)).cast("H")
    return marks[::2].tolist(), marks[1::2].tolist()


def gather(text: bytes, start: int, most: int, column: int) -> tuple[bytes, int]:
    """Pack up to `most` whole lines, as long as the one at `start`, with a puzzle at `column`.

    Returns their cells and the offset reached. The rest of each line is not looked at.
    """
    return _classic.gather(text, start, most, column)
