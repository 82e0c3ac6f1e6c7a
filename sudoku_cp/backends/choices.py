"""The solvers that `--backends` lists."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from ..core.errors import UsageError
from ..encode.cnf import ENCODINGS
from . import Trait, command_in, having


class Solver(NamedTuple):
    """A back end with its encoding."""

    backend: str
    encoding: str | None = None

    def __str__(self) -> str:
        return f"{self.backend}:{self.encoding}" if self.encoding else self.backend


def solvers_in(names: Iterable[str] | str) -> list[Solver]:
    """From names such as "mrv", "sat:minimal" and "ladder", in a list or with commas between."""
    if isinstance(names, str):
        # A comma within a command's quotes stays.
        names = re.findall(r"""(?:'[^']*'|"[^"]*"|[^,])+""", names)
    listed = names if isinstance(names, Iterable) else [names]
    return list(dict.fromkeys(solver for name in listed for solver in _named(name)))


def _named(name: object) -> list[Solver]:
    if not isinstance(name, str):
        raise UsageError(f"a back end is given by its name, not as {name!r}")
    name = name.strip()
    backend, _, encoding = name.rpartition(":")
    # A command may hold colons of its own.
    if not backend or (command_in(name) is not None and encoding not in ENCODINGS):
        backend, encoding = name, ""
    group = having(Trait.TEACHES) if backend == "ladder" else [backend]
    return [Solver(each, encoding or None) for each in group]
