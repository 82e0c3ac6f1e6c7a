from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any
from unicodedata import normalize

import click

from ...core.errors import UsageError
from ...datasets.scoring import RecordScore, ScoredBlock, score_job
from ...formats.document import puzzle_fields
from ...formats.entry import BadEntry, Item, spelled
from ...parallel.workers import Workers
from ...solving.stream import BlockResults
from .. import options
from ..destination import Destination
from ..exits import Exit
from ..help import with_example
from ..inputs import Inputs
from ..runner import run
from ..terminal import aligned, printable
from ..view import View

_MOST_LEVELS = 100
_LEVEL_ORDER = ("easy", "medium", "hard", "diabolical", "extreme")


class ScoreView(View[RecordScore]):
    columns = ("puzzle", "correct", "blanks_right", "violation", "level")
    array_field = "correct"

    def __init__(self) -> None:
        self._tally: Counter[tuple[str | None, bool, float]] = Counter()
        self._levels: set[str | None] = set()

    def supersedes(self, name: str) -> bool:
        return name == "level"

    def record(self, result: RecordScore) -> dict[str, Any]:
        fields = {name: getattr(result, name) for name in self.columns[1:]}
        return {**puzzle_fields(result.puzzle), **fields}

    def line(self, result: RecordScore) -> str:
        return _line(result.blanks_right, result.violation)

    def block_lines(self, results: BlockResults[RecordScore]) -> bytes:
        assert isinstance(results, ScoredBlock)
        starts = {share: _line(share, " ")[:-1] for share in set(results.shares)}
        pairs = zip(results.shares, results.violations)
        return "".join([f"{starts[s]}{why}\n" if why else "correct\n" for s, why in pairs]).encode()

    def pretty(self, result: RecordScore) -> str:
        if result.correct:
            return click.style("correct", fg="green")
        share = f"{result.blanks_right:.1%} of the blanks are right"
        return f"{click.style('wrong', fg='red')}: {result.violation}; {share}"

    def observe(self, result: RecordScore, times: int) -> None:
        self._add(Counter({(result.level, result.correct, result.blanks_right): times}))

    def observe_block(
        self, results: BlockResults[RecordScore], examples: dict[int, RecordScore]
    ) -> None:
        assert isinstance(results, ScoredBlock)
        self._add(Counter(zip(results.levels, results.kinds, results.shares)))

    def summary(self) -> str | None:
        if not self._tally:
            return None
        rows = [["level", "puzzles", "correct", "", "blanks right"]]
        if self._levels != {None} and len(self._levels) <= _MOST_LEVELS:
            for level in sorted(self._levels, key=_rank):
                rows.append([printable(level or "(none)"), *self._figures({level})])
        return aligned([*rows, ["all", *self._figures(None)]], "right")

    def _add(self, tally: Counter[Any]) -> None:
        for (level, correct, share), times in tally.items():
            level = level and normalize("NFKC", level).lower()
            # So many levels are measurements, which would fill the screen and then the memory.
            if len(self._levels) > _MOST_LEVELS:
                level = None
            self._levels.add(level)
            self._tally[level, bool(correct), share] += times

    def _figures(self, levels: set[str | None] | None) -> list[str]:
        parts = [(key, n) for key, n in self._tally.items() if not levels or key[0] in levels]
        total = sum(n for _, n in parts)
        correct = sum(n * is_correct for (_, is_correct, _), n in parts)
        shares = sum(n * share for (_, _, share), n in parts)
        return [f"{total:,}", f"{correct:,}", f"{correct / total:.2%}", f"{shares / total:.2%}"]


def _line(share: float, violation: str | None) -> str:
    return f"wrong\t{share:.4f}\t{violation}" if violation else "correct"


def _rank(level: str | None) -> tuple[int, int, str]:
    """Our own levels by difficulty, then numbers by size, then other names."""
    name = level or ""
    if name in _LEVEL_ORDER:
        return 0, _LEVEL_ORDER.index(name), name
    return (1, len(name.partition(".")[0]), name) if name[:1].isdigit() else (2, not name, name)


class _Predictions(Inputs):
    def __iter__(self) -> Iterator[Item]:
        """One record may lack the column, but if all do then its name is wrong."""
        column, is_found, has_puzzles = str(self.options.prediction), False, False
        for item in super().__iter__():
            is_found = is_found or bool(spelled(column, item.fields))
            has_puzzles |= not isinstance(item, BadEntry)
            yield item
        if has_puzzles and not is_found:
            raise UsageError(f"no record has a column {column!r}")


@with_example("score results.csv --column prediction")
@click.option("--column", metavar="NAME", required=True, help="The column of predicted grids.")
@options.timeout
@options.inputs
@options.destination
@options.keep
@options.workers
def command(
    column: str, timeout: float | None, inputs: Inputs, destination: Destination, workers: Workers
) -> Exit:
    """Judge predicted solutions, and sum up how many are right."""
    inputs = _Predictions(inputs.sources, replace(inputs.options, prediction=column))
    return run(score_job(column, timeout), ScoreView(), inputs, destination, workers)
