"""Our own JSON form inside another program's file, for what that form cannot say.

It comes with a digest of the rest of the file. Once anyone edits that, our form is ignored, and
the file is read like any setter's.
"""

import json
from dataclasses import replace
from hashlib import sha256
from typing import Any

from ..core.errors import InputError
from ..puzzle import Puzzle
from .document import read_document, write_document
from .json_parts import Object, plain_values
from .lzstring import compress, decompress
from .metadata import EMBEDDED


def with_embedded(obj: Object, puzzle: Puzzle) -> Object:
    document = compress(json.dumps(write_document(puzzle), separators=(",", ":")))
    return obj | {"metadata": obj.get("metadata", {}) | {EMBEDDED: f"{_digest(obj)}:{document}"}}


def survives(puzzle: Puzzle, read_back: Puzzle) -> bool:
    """Whether a file that reads back like this is whole. Our own rule text may stay in it."""
    before, after = puzzle.notes, read_back.notes
    if not before.doubtful:
        return not after.doubtful
    said = (replace(each, solution=(), extras=()) for each in (before, after))
    return read_back == puzzle and len(set(said)) == 1


def embedded_puzzle(obj: Object) -> Puzzle | None:
    metadata = obj.get("metadata")
    if not isinstance(metadata, dict) or EMBEDDED not in metadata:
        return None
    digest, _, document = str(metadata[EMBEDDED]).partition(":")
    if digest != _digest(obj):
        return None
    try:
        fields = plain_values(json.loads(decompress(document)))
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict):
        raise InputError(f"metadata: {EMBEDDED} is damaged")
    return read_document(fields, "").puzzle


def _digest(obj: Object) -> str:
    return sha256(json.dumps(_essence(obj), sort_keys=True).encode()).hexdigest()[:16]


def _essence(value: Any) -> Any:
    """Without what changes when SudokuPad stores a puzzle: its id, empty values, quotes and #."""
    if isinstance(value, dict):
        parts = (
            (key, _essence(part)) for key, part in value.items() if key not in (EMBEDDED, "id")
        )
        return {key: part for key, part in parts if part}
    if isinstance(value, list):
        return list(map(_essence, value))
    return str(value).removesuffix(".0").removeprefix("#")
