"""The files of a certificate, and how they reach and leave the disk."""

import json
import os
from collections.abc import Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from ..core.board import Board, Digits
from ..core.errors import InputError, UsageError
from .formula import VERSIONS

MANIFEST = "certificate.json"
PUZZLE = "puzzle.json"
SOLUTION = "solution.txt"
CNF = "unique.cnf"
PROOF = "unique.drat"
WITNESSES = "minimal.txt"
"""For each given, its cell and a solution that appears when it is dropped."""

REQUIRED = (PUZZLE, SOLUTION, CNF, PROOF)
_FORMAT = "sudoku-cp certificate"
FILES = (*REQUIRED, WITNESSES, MANIFEST)


class Manifest(NamedTuple):
    version: int
    digests: dict[str, str]
    """Of each file that belongs to the certificate."""


def write_grid(digits: Digits, board: Board) -> str:
    """The values of the cells and then of any layers, spaced if some could have two figures."""
    return (" " if board.values[-1] > 9 else "").join(str(board.values[d - 1]) for d in digits)


def read_grid(line: str, board: Board) -> Digits:
    """Anything but a number reads as a blank, which the checker then names."""
    words = line.split() if board.values[-1] > 9 or " " in line.strip() else line.strip()
    return tuple(board.digit_of(int(w)) if w.isdecimal() and len(w) < 3 else 0 for w in words)


def digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()


def read_text(path: Path) -> str:
    return path.read_text("utf-8", errors="replace")


def read_manifest(folder: Path) -> Manifest:
    path = folder / MANIFEST
    if not folder.is_dir():
        raise InputError(f"{folder}: no such folder; give the one that `prove` wrote")
    if not path.is_file():
        raise InputError(f"{folder}: not a certificate, since it holds no {MANIFEST}")
    try:
        manifest = json.loads(read_text(path))
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: not valid JSON: {error}") from None
    if not isinstance(manifest, dict) or manifest.get("format") != _FORMAT:
        raise InputError(f"{path}: not a {_FORMAT}")
    if (version := manifest.get("version")) not in VERSIONS:
        raise InputError(
            f"{path}: version {version!r} is unknown; this release reads up to {VERSIONS[-1]}"
        )
    digests = manifest.get("sha256")
    if not isinstance(digests, dict) or set(digests) - {WITNESSES} != set(REQUIRED):
        raise InputError(f"{path}: sha256 must list {', '.join(REQUIRED)} and at most {WITNESSES}")
    return Manifest(int(version), digests)


def require_room(folder: Path) -> None:
    """Refuse a folder in which writing would replace anything but an earlier certificate."""
    if not _nearest_existing(folder).is_dir():
        raise UsageError(f"{_nearest_existing(folder)} is not a folder")
    ours: list[str] = []
    with suppress(InputError):
        ours = [*read_manifest(folder).digests, MANIFEST]
    for name in FILES:
        if (folder / name).is_dir() or (os.path.lexists(folder / name) and name not in ours):
            raise UsageError(f"{folder / name} exists and is no part of a certificate")


def write(folder: Path, version: int, texts: Mapping[str, str]) -> None:
    """Write everything aside first, so that a failure leaves the folder as it was."""
    require_room(folder)
    digests = {name: digest(text) for name, text in texts.items()}
    manifest = json.dumps({"format": _FORMAT, "version": version, "sha256": digests}, indent=2)
    with TemporaryDirectory(prefix=".proof-", dir=_nearest_existing(folder)) as scratch:
        staged = Path(scratch, "new")
        staged.mkdir()
        for name, text in {**texts, MANIFEST: manifest + "\n"}.items():
            (staged / name).write_bytes(text.encode())
        if not folder.exists():
            folder.parent.mkdir(parents=True, exist_ok=True)
            staged.rename(folder)
            return
        if WITNESSES not in texts:
            (folder / WITNESSES).unlink(missing_ok=True)
        try:
            _move_files(staged, folder)
        except KeyboardInterrupt:
            _move_files(staged, folder)
            raise


def _move_files(source: Path, target: Path) -> None:
    for path in list(source.iterdir()):
        path.replace(target / path.name)


def _nearest_existing(path: Path) -> Path:
    return next(each for each in (path, *path.absolute().parents) if os.path.lexists(each))
