"""The options that say where a new puzzle's givens stand."""

import os
from collections.abc import Callable
from json import detect_encoding
from typing import Any, TypeVar

import click

from ..core.errors import InputError
from ..generator.patterns import as_pattern
from ..generator.symmetry import SYMMETRIES
from ..puzzle import Puzzle
from .destination import Destination
from .overwrite import refuse_overwrite

Command = TypeVar("Command", bound=Callable[..., Any])

_MOST_KIB = 256


def givens_options(command: Command) -> Command:
    symmetry = click.option(
        "--symmetry",
        type=click.Choice(list(SYMMETRIES)),
        default="none",
        metavar="NAME",
        help=f"Of the givens: {', '.join(SYMMETRIES)}.",
    )
    clues = click.option("--clues", metavar="N|A-B", help="The number of givens.")
    pattern = click.option(
        "--pattern", metavar="FILE", help="Where the givens stand: a grid of x and ., or a puzzle."
    )
    return symmetry(clues(pattern(command)))


def read_pattern(argument: str | None, destination: Destination) -> Puzzle | None:
    """From a file, standard input or the argument itself."""
    if argument is None:
        return None
    is_file = argument == "-" or os.path.exists(argument)
    if is_file:
        refuse_overwrite(destination.file, [0 if argument == "-" else argument], "the pattern")
    try:
        return as_pattern(_text_of(argument) if is_file else argument)
    except InputError as error:
        cause = error if is_file else f"no such file, and as a pattern: {error}"
        raise InputError(f"--pattern {argument[:90]}: {cause}") from None


def _text_of(path: str) -> str:
    with click.open_file(path, "rb") as file:
        data: bytes = file.read(1024 * _MOST_KIB + 1)
    if len(data) > 1024 * _MOST_KIB:
        raise InputError(f"over {_MOST_KIB} KiB is too long for one pattern")
    return data.decode(detect_encoding(data), "replace")
