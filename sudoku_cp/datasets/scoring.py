"""Judge predicted grids."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

from ..checker import violation
from ..core.board import Digits
from ..core.deadline import OUT_OF_TIME
from ..core.errors import LimitError
from ..core.results import DoubtError, Result, Status
from ..formats.entry import Block, Entry, spelled
from ..formats.values import to_puzzle
from ..kernel import classic
from ..puzzle import Puzzle, Solution, digits_of
from ..solving import solve
from ..solving.stream import BlockResults, Job, except_for

_MISSING = "the prediction is missing"
_CELL = re.compile(r"[^\W_]+(?:\.0+\b)?|[._*?]")
_STRAYS_AS_BLANKS = bytes(byte if 48 <= byte <= 57 else 46 for byte in range(256))


@dataclass(frozen=True)
class Score(Result):
    puzzle: Puzzle
    correct: bool
    blanks_right: float
    """From 0 to 1: the share of the blanks that the prediction fills as a solution does."""
    violation: str | None
    """The first rule that the prediction breaks, or why it is no grid."""


@dataclass(frozen=True)
class RecordScore(Score):
    level: str | None
    """The record's own, where it has one."""


def score(puzzle: Any, prediction: Any, *, timeout: float | None = None) -> Score:
    """Judge a grid, given as text, digits, rows or a Solution. Any solution is correct.

    Raises LimitError if the solution that a wrong grid is compared with is not found in time.
    """
    return _score(to_puzzle(puzzle), prediction, None, timeout)


def score_job(column: str, timeout: float | None) -> Job[RecordScore]:
    return Job(partial(_score_entry, column, timeout), partial(_score_block, column))


def _score_entry(column: str, timeout: float | None, entry: Entry) -> RecordScore:
    fields = entry.fields
    scored = _score(entry.puzzle, _field(fields, column), entry.stored_solution, timeout)
    return RecordScore(**vars(scored), level=_level_text(_levels(fields)))


def _score(puzzle: Puzzle, prediction: Any, stored: Digits | None, timeout: float | None) -> Score:
    digits = _digits(prediction, puzzle)
    if isinstance(digits, str):
        return Score(puzzle, False, 0.0, digits)
    if not (fault := _fault(puzzle, digits, timeout)):
        return Score(puzzle, True, 1.0, None)
    if not stored or _fault(puzzle, stored, timeout):
        stored = _a_solution(puzzle, timeout) or ()
    right = sum(not given and a == b for given, a, b in zip(puzzle.givens, digits, stored))
    return Score(puzzle, False, _share(right, puzzle.givens.count(0)), fault)


def _fault(puzzle: Puzzle, digits: Digits, timeout: float | None) -> str | None:
    if not (puzzle.board.layers or puzzle.notes.doubtful):
        return violation(puzzle, digits)
    # Layers are not predicted, and a setter's rules may be in doubt: both take a search.
    if fault := violation(Puzzle(replace(puzzle.board, layers=()), puzzle.givens), digits):
        return fault
    if _a_solution(puzzle.with_givens(digits), timeout):
        return None
    return "no filling of the layers suits it" if puzzle.board.layers else violation(puzzle, digits)


def _a_solution(puzzle: Puzzle, timeout: float | None) -> Digits | None:
    solved = solve(puzzle, first=True, timeout=timeout)
    if solved.status is Status.UNKNOWN:
        raise (
            DoubtError(solved.doubt)
            if solved.doubt
            else LimitError(solved.stats.reason or OUT_OF_TIME)
        )
    return solved.solution.digits if solved.solution else None


def _share(right: int, blanks: int) -> float:
    return round(right / blanks, 4) if blanks else 0.0


def _digits(prediction: Any, puzzle: Puzzle) -> Digits | str:
    """With 0 where a cell holds no digit. In place of a grid, what is wrong with it."""
    if isinstance(prediction, Solution | Puzzle):
        return digits_of(prediction)
    if hasattr(prediction, "tolist"):
        prediction = prediction.tolist()
    if isinstance(prediction, bytes):
        prediction = prediction.decode(errors="replace")
    if isinstance(prediction, list | tuple):
        prediction = json.dumps(prediction, default=str)
    text = "" if prediction is None else str(prediction)
    if text.strip().lower() in ("", "nan", "null", "none"):
        return _MISSING
    board, cells = puzzle.board, _cells(text, puzzle.board.cell_count)
    if len(cells) != board.cell_count:
        height, width = board.extent
        if len(with_gaps := _cells(text, height * width)) != height * width:
            return f"the prediction has {len(cells)} cells, not {board.cell_count}"
        cells = [with_gaps[(row - 1) * width + column - 1] for row, column in board.cells]
    names = [str(value) for value in board.values]
    if board.size > 9 and all(len(cell) == 1 for cell in cells) and any(map(str.isalpha, cells)):
        names = list(puzzle.symbols.upper() or "123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"[: board.size])
    elif puzzle.symbols and not text.isdigit() and set(text) & set(puzzle.symbols) - set(names):
        names = list(puzzle.symbols.upper())
    digit_of = {name: digit for digit, name in enumerate(names, 1)}
    return tuple(digit_of.get(cell.upper(), 0) for cell in cells)


def _cells(text: str, count: int) -> Sequence[str]:
    """However they are parted or framed."""
    if len(text) == count:
        return text
    tokens = [token.partition(".")[0] or "." for token in _CELL.findall(text)]
    return tokens if len(tokens) == count else re.sub(r"[^\w.*?]", "", text)


def _field(fields: Mapping[str, Any], name: str) -> Any:
    return fields.get(spelled(name, fields) or name)


def _levels(fields: Mapping[str, Any]) -> Any:
    return _field(fields, "level" if spelled("level", fields) else "difficulty")


def _level_text(level: Any) -> str | None:
    return None if level is None else str(level).strip() or None


class ScoredBlock(BlockResults[RecordScore]):
    """A puzzle's kind is 1 if its prediction is correct."""

    def __init__(self, block: Block, shares: list[float], violations: list[str | None]) -> None:
        super().__init__(block, bytes([not fault for fault in violations]))
        self.shares, self.violations = shares, violations

    @cached_property
    def levels(self) -> Sequence[str | None]:
        if (levels := _levels(self.block.fields)) is None:
            return [None] * len(self.block)
        with suppress(TypeError):
            return list(map({each: _level_text(each) for each in set(levels)}.get, levels))
        return list(map(_level_text, levels))

    def result(self, index: int) -> RecordScore:
        fault = self.violations[index]
        puzzle = self.block.entry(index).puzzle
        return RecordScore(puzzle, not fault, self.shares[index], fault, self.levels[index])

    def values(self) -> dict[str, Sequence[Any]]:
        return {"blanks_right": self.shares, "violation": self.violations, "level": self.levels}


def _score_block(column: str, block: Block) -> Iterator[BlockResults[RecordScore] | Entry]:
    predictions = _field(block.fields, column) or [None] * len(block)
    grids, garbled = _packed(predictions)
    solutions, unsettled = block.stored_solutions, []
    if not solutions or any(classic.judge(block.cells, solutions, solutions)[0]):
        solved = classic.solve_block(block.cells, 1)
        solutions, unsettled = _sound(block, solved.packed()), solved.unsettled()
    faults, tallies = classic.judge(block.cells, grids, solutions)
    violations = _in_words(faults, block.cells, grids)
    share_of = {tally: _share(tally % 100, tally // 100) for tally in set(tallies)}
    shares = [share_of[tally] if fault else 1.0 for fault, tally in zip(faults, tallies)]
    for index, why in garbled.items():
        violations[index] = why
    return except_for(
        unsettled, block, lambda span: ScoredBlock(block.part(span), shares[span], violations[span])
    )


def _sound(block: Block, found: bytes) -> bytes:
    """Each stored solution that is one, and otherwise the one that was found."""
    if not (stored := block.stored_solutions):
        return found
    faults, _ = classic.judge(block.cells, stored, stored)
    pairs = zip(faults, classic.each_of(found), classic.each_of(stored))
    return b"".join(ours if fault else theirs for fault, ours, theirs in pairs)


def _packed(predictions: Sequence[Any]) -> tuple[bytes, dict[int, str]]:
    """The grids, and by index what is wrong with those that are none."""
    texts, garbled = list(predictions), {}
    are_lines = set(map(type, texts)) == {str} and set(map(len, texts)) == {81}
    for index, each in () if are_lines else enumerate(predictions):
        if type(each) is not str or len(each) != 81:
            digits = _digits(each, _BLANK)
            if isinstance(digits, str):
                garbled[index], digits = digits, _BLANK.givens
            texts[index] = classic.text_of(digits).decode()
    return "".join(texts).encode("ascii", "replace").translate(_STRAYS_AS_BLANKS), garbled


_BLANK = Puzzle.empty()
_WORDS: dict[int, str | None] = {0: None}
"""The checker's words for each of the kernel's few thousand faults, as far as they were met."""


def _in_words(faults: list[int], puzzles: bytes, grids: bytes) -> list[str | None]:
    for fault in set(faults) - _WORDS.keys():
        start = 81 * faults.index(fault)
        givens, digits = (classic.digits_of(each[start : start + 81]) for each in (puzzles, grids))
        _WORDS[fault] = violation(_BLANK.with_givens(givens), digits)
    return list(map(_WORDS.__getitem__, faults))
