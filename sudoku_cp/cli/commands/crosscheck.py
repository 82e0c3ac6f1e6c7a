from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import asdict
from functools import partial
from itertools import islice
from typing import Any

import click

from ...backends import Trait, command_in, having
from ...core.results import Status
from ...formats.document import puzzle_fields, solution_fields
from ...formats.entry import ReadOptions
from ...parallel.workers import Workers
from ...solving import SolveResult
from ...solving.agreement import BACK_ENDS, BATCH, BESIDE_PEERS, CrossChecker, CrosscheckResult
from ...solving.peers import PeerResult
from ...solving.stream import EntryResult, Outcome, on_puzzle
from .. import options
from ..destination import Destination
from ..exits import Exit
from ..help import with_example
from ..inputs import Inputs
from ..output import Output
from ..runner import run
from ..solvers import BACKENDS_HELP, peer_option
from ..terminal import aligned, printable
from ..view import View

_SETTLED = (Status.UNIQUE, Status.MULTIPLE, Status.NONE)

Outcomes = Iterator[Outcome[CrosscheckResult]]


class CrosscheckView(View[CrosscheckResult]):
    columns = ("puzzle", "status", "agree", "results")

    def __init__(self) -> None:
        self._outcomes: Counter[str] = Counter()
        self._statuses: dict[str, Counter[Status]] = defaultdict(Counter)
        self._total: dict[str, float] = defaultdict(float)
        self._worst: dict[str, float] = defaultdict(float)
        self._peers: dict[str, Counter[str]] = defaultdict(Counter)
        self._shrunk: list[str] = []

    def observe(self, result: CrosscheckResult, times: int) -> None:
        self._outcomes[_outcome(result)] += times
        for name, each in result.results.items():
            self._statuses[name][each.status] += times
            self._total[name] += times * each.stats.seconds
            self._worst[name] = max(self._worst[name], each.stats.seconds)
        for name, peer in result.peers.items():
            is_open = peer.status is Status.UNKNOWN or result.status not in _SETTLED
            self._peers[name][peer.fault or ("unchecked" if is_open else "right")] += times
        for simpler in result.shrunk.values():
            self._shrunk += _complaints(simpler)

    def record(self, result: CrosscheckResult) -> dict[str, Any]:
        answers = {name: _backend_fields(each) for name, each in result.results.items()}
        answers |= {name: _peer_fields(each) for name, each in result.peers.items()}
        for name, simpler in result.shrunk.items():
            for each in result.results if name == BACK_ENDS else [name]:
                answers[each]["shrunk"] = simpler.puzzle.to_line()
        return {
            **puzzle_fields(result.puzzle),
            "status": result.status,
            "agree": result.agree,
            "results": answers,
        }

    def line(self, result: CrosscheckResult) -> str:
        answers = {name: str(each.status) for name, each in result.results.items()}
        for name, peer in result.peers.items():
            answers[name] = (peer.fault or peer.status).replace(" ", "-")
        return f"{_outcome(result)}\t" + " ".join(map("=".join, answers.items()))

    def pretty(self, result: CrosscheckResult) -> str:
        return "\n".join(self.warnings(result))

    def exit_code(self, result: CrosscheckResult) -> Exit:
        failed = (name for name, each in result.results.items() if each.status is Status.ERROR)
        if any(command_in(name) is None for name in failed):
            return Exit.FAULT
        if result.disagree:
            return Exit.NEGATIVE
        return Exit.DONE if result.agree else Exit.LIMIT

    def warnings(self, result: CrosscheckResult) -> Iterator[str]:
        return _complaints(result)

    def summary(self) -> str | None:
        if not self._outcomes:
            return None
        shown = [*_SETTLED, Status.UNKNOWN, Status.ERROR]
        rows = [["back end", *shown, "mean ms", "worst ms"]]
        for name, statuses in self._statuses.items():
            times = self._total[name] / statuses.total(), self._worst[name]
            counts = (str(statuses[status]) for status in shown)
            rows.append([name, *counts, *(f"{1000 * seconds:.2f}" for seconds in times)])
        lines, outcomes = [aligned(rows)], self._outcomes
        for name, tally in self._peers.items():
            tally["not asked after a timeout"] = outcomes.total() - tally.total()
            parts = (f"{count} {label}" for label, count in (+tally).most_common())
            lines.append(f"{name}: {', '.join(parts)}")
        lines.append(
            f"{outcomes['agree']} of {outcomes.total()} agree; {outcomes['disagree']} disagree; "
            f"{outcomes['unknown']} left open by a limit"
        )
        if self._shrunk:
            lines += ["", "shrunk to the simplest puzzle for each fault:", *self._shrunk]
        return "\n".join(lines)


def _outcome(result: CrosscheckResult) -> str:
    return "agree" if result.agree else "disagree" if result.disagree else "unknown"


def _complaints(result: CrosscheckResult) -> Iterator[str]:
    puzzle = result.puzzle.to_line()
    if result.status is Status.ERROR:
        yield f"the back ends disagree on {puzzle}"
        yield from (printable(f"  {name:<8} {_answer(r)}") for name, r in result.results.items())
    elif late := [name for name in result.unfinished if name in result.results]:
        yield f"{', '.join(late)} hit a limit on {puzzle}"
    for name, peer in result.peers.items():
        if peer.reason:
            yield printable(f"{name}: {peer.fault or peer.status} on {puzzle}: {peer.reason}")


def _answer(result: SolveResult) -> str:
    grids = [grid.to_line() for grid in (result.solution, result.second_solution) if grid]
    return " ".join(filter(None, [result.status, *grids, result.stats.reason]))


def _backend_fields(result: SolveResult) -> dict[str, Any]:
    return {
        "status": result.status,
        "seconds": round(result.stats.seconds, 6),
        **solution_fields("solution", result.solution),
        **result.stats.effort,
        **({"reason": result.stats.reason} if result.stats.reason else {}),
    }


def _peer_fields(result: PeerResult) -> dict[str, Any]:
    return {
        "status": result.status,
        "seconds": round(result.seconds, 6),
        **solution_fields("solution", result.solution),
        "count": result.count,
        "fault": result.fault,
        "reason": result.reason,
    }


def _completed(crosschecker: CrossChecker, outcomes: Outcomes) -> Outcomes:
    """Peers run here and never on a worker, each on a batch of puzzles at a time."""
    while batch := list(islice(outcomes, BATCH if crosschecker.peers else 1)):
        results = crosschecker.completed([o.result for o in batch if isinstance(o, EntryResult)])
        for outcome in batch:
            if isinstance(outcome, EntryResult):
                outcome.result = next(results)
            yield outcome


def _fuzz(cases: int, inputs: Inputs, destination: Destination, **settings: Any) -> Exit:
    from ...benchmark.fuzzing import fuzz

    board = inputs.options.board
    if inputs.sources or inputs.options != ReadOptions(
        board=board, box_stated=inputs.options.box_stated
    ):
        raise click.UsageError("--fuzz makes its own plain puzzles, so it takes no INPUT or rules")
    results = fuzz(cases, size=board or 9, **settings)
    with Output(destination, CrosscheckView(), total=cases) as output:
        output.shows_sources = True
        for number, result in enumerate(results, 1):
            output.add(result, f"case {number} ({result.case})")
    return output.exit_code


@with_example("crosscheck --backends sat,cpsat,mrv examples/puzzles.txt")
@click.option(
    "--backends",
    metavar="A,B,...",
    help=f"{BACKENDS_HELP} "
    f"The default is {','.join(having(Trait.QUICK_ON_CLASSICS))}; "
    f"for a variant or a large board, {','.join(having(Trait.LEARNS))}; "
    f"with --peer, {','.join(BESIDE_PEERS)}.",
)
@peer_option
@click.option(
    "--fuzz",
    "cases",
    type=click.IntRange(1),
    is_flag=False,
    flag_value=100,
    metavar="[N]",
    help="In place of INPUT, make N puzzles (default: 100) of the kinds that expose bugs. "
    "Implies --shrink.",
)
@click.option("--seed", type=int, metavar="N", help="For --fuzz (default: 0).")
@click.option("--shrink", is_flag=True, help="Find a simple puzzle that shows each fault.")
@options.timeout_for("each solver on each puzzle")
@options.inputs
@options.destination
@options.workers
def command(
    cases: int | None,
    seed: int | None,
    shrink: bool,
    inputs: Inputs,
    destination: Destination,
    workers: Workers,
    **settings: Any,
) -> Exit:
    """Compare the answers of several solvers, yours included.

    A peer's line may hold a grid, a verdict (unique, multiple, none) and a count (3, or 2+).
    """
    if cases:
        return _fuzz(cases, inputs, destination, seed=seed or 0, **asdict(workers), **settings)
    if seed is not None:
        raise click.UsageError("--seed applies to --fuzz")
    crosschecker = CrossChecker(shrink=shrink, **settings)
    job = on_puzzle(crosschecker.backends.run)
    return run(
        job, CrosscheckView(), inputs, destination, workers, partial(_completed, crosschecker)
    )
