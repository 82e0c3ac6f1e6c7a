"""A hunt's state as a versioned JSON file."""

import json
import re
from math import isfinite
from pathlib import Path
from typing import Any

from ...core.errors import InputError, UsageError
from ...formats.files import atomic_write
from ...kernel import classic
from .breeding import FrameBreeder
from .population import Member, Population
from .ranking import Rated, depth_of
from .state import FEWEST_JOBS, FIRST_JOBS, MOST_JOBS, HuntState

FORMAT = "sudoku-cp hunt"
VERSION = 2


def save(state: HuntState, path: Path) -> None:
    document = {
        "format": FORMAT,
        "version": VERSION,
        "seed": state.seed,
        "demands": state.demands,
        "rounds": state.rounds,
        "jobs": state.jobs,
        "origins": state.origins,
        "members": {
            kind: [[puzzle.decode(), *rest] for puzzle, *rest in population.members.values()]
            for kind, population in state.populations.items()
        },
        "rated": [[puzzle.decode(), *rated] for puzzle, rated in state.ratings.items()],
    }
    with atomic_write(str(path)) as file:
        file.write(json.dumps(document).encode() + b"\n")


def resume(path: Path, seed: int | None, demands: str) -> HuntState | None:
    """None if there is nothing to resume. Raises UsageError if the file holds another hunt."""
    if not (path.exists() and path.stat().st_size):
        return None
    state = _load(path)
    if seed not in (None, state.seed):
        raise UsageError(f"{path} holds a hunt with seed {state.seed}, not {seed}")
    if demands != state.demands:
        stored = state.demands or "no --clues, --symmetry or --pattern"
        raise UsageError(f"{path} holds a hunt with {stored}; resume it with the same")
    return state


def _load(path: Path) -> HuntState:
    try:
        document = json.loads(path.read_bytes())
    except (ValueError, RecursionError):
        document = None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise InputError(f"{path}: not a hunt checkpoint, or cut short; it was left as it is")
    if document.get("version") not in (1, VERSION):
        raise InputError(
            f"{path}: checkpoint version {document.get('version')!r} needs a newer sudoku-cp"
        )
    try:
        return _state(document)
    except (AttributeError, KeyError, TypeError, ValueError, OverflowError) as error:
        raise InputError(f"{path}: the checkpoint is damaged ({error})") from None


def _state(document: dict[str, Any]) -> HuntState:
    if document["version"] == 1:
        members = {"rating": document["members"]}
        document = {**document, "demands": "", "jobs": FIRST_JOBS, "members": members}
    if not FEWEST_JOBS <= (jobs := int(document["jobs"])) <= MOST_JOBS:
        raise ValueError("the number of jobs is out of range")
    populations = {kind: _population(kind, each) for kind, each in document["members"].items()}
    _check_unique(b"".join(_packed(puzzle) for puzzle, *_ in document["rated"]))
    ratings = {
        _packed(puzzle): _rated(_packed(puzzle), *rest) for puzzle, *rest in document["rated"]
    }
    seed, demands, rounds = int(document["seed"]), str(document["demands"]), int(document["rounds"])
    origins = tuple(map(str, document["origins"]))
    return HuntState(seed, demands, rounds, populations, ratings, origins, jobs)


def _population(kind: str, stored: list[Any]) -> Population:
    members = [Member(_packed(puzzle), float(score), int(turns)) for puzzle, score, turns in stored]
    if not all(isfinite(member.score) and 0 <= member.turns < 10**9 for member in members):
        raise ValueError("a score is out of range")
    puzzles = b"".join(member.puzzle for member in members)
    if kind != FrameBreeder.kind:
        _check_unique(puzzles)
    return Population(dict(zip(classic.each_of(classic.canonical(puzzles)), members)))


def _rated(puzzle: bytes, rating: Any, technique: Any, estimated: Any, depth: Any = None) -> Rated:
    depth = depth_of(puzzle) if depth is None else int(depth)
    return Rated(float(rating), str(technique), bool(estimated), depth)


def _check_unique(puzzles: bytes) -> None:
    if set(classic.solve_block(puzzles, 2).counts) - {1}:
        raise ValueError("a puzzle in it is not unique")


def _packed(text: str) -> bytes:
    if not re.fullmatch("[.1-9]{81}", text):
        raise ValueError(f"{text[:90]!r} is not a puzzle")
    return text.encode()
