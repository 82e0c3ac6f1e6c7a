"""The solvers, by name. Each is imported only when it is chosen."""

from __future__ import annotations

from enum import Flag, auto
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from ..core.errors import UsageError
from .base import Backend

if TYPE_CHECKING:
    from ..model import Model


class Trait(Flag):
    """What a back end is good for. Code picks back ends by these, never by name."""

    QUICK_ON_CLASSICS = auto()
    """It takes part in the usual cross-check of plain boards up to 9x9."""
    LEARNS = auto()
    """It learns from dead ends, and takes part in the usual cross-check of everything else."""
    REMEMBERS = auto()
    """What it learns serves later questions about the same model."""
    CLASSIC_KERNEL = auto()
    """For classic 9x9 it is the SIMD kernel, which also solves and digs in bulk."""
    TEACHES = auto()
    RUNS_A_COMMAND = auto()
    """Its name is followed by a colon and a command, so only the user may choose it."""


class Listing(NamedTuple):
    path: str
    traits: Trait = Trait(0)


BACKENDS = {
    "sat": Listing(".sat:Sat", Trait.QUICK_ON_CLASSICS | Trait.LEARNS),
    "cadical": Listing(".cadical:Cadical", Trait.LEARNS | Trait.REMEMBERS),
    "cpsat": Listing(".cpsat:CpSat", Trait.QUICK_ON_CLASSICS | Trait.LEARNS),
    "csp": Listing(".csp:Csp", Trait.QUICK_ON_CLASSICS),
    "mrv": Listing(".mrv:Mrv", Trait.QUICK_ON_CLASSICS),
    "native": Listing(
        ".native:Native", Trait.QUICK_ON_CLASSICS | Trait.LEARNS | Trait.CLASSIC_KERNEL
    ),
    "dimacs": Listing(".dimacs:Dimacs", Trait.RUNS_A_COMMAND),
    "enumerate": Listing(".teaching.enumerate:Enumerate", Trait.TEACHES),
    "prune": Listing(".teaching.prune:Prune", Trait.TEACHES),
    "prune-enumerate": Listing(".teaching.prune_enumerate:PruneEnumerate", Trait.TEACHES),
    "naive": Listing(".teaching.naive:Naive", Trait.TEACHES),
    "forward": Listing(".teaching.forward:Forward", Trait.TEACHES),
    "propagate": Listing(".teaching.propagate:Propagate", Trait.TEACHES),
    "propagate-sorted": Listing(".teaching.propagate_sorted:PropagateSorted", Trait.TEACHES),
    "textbook": Listing(".teaching.textbook_rung:Textbook", Trait.TEACHES),
}

FASTEST = "native"
"""What `auto` stands for."""


def having(trait: Trait) -> tuple[str, ...]:
    return tuple(name for name, listing in BACKENDS.items() if trait in listing.traits)


def built_in() -> tuple[str, ...]:
    """The back ends that a name alone chooses."""
    return tuple(name for name in BACKENDS if not _runs_a_command(name))


def command_in(name: str) -> str | None:
    """The command in a name such as "dimacs:cadical -q"."""
    listed, _, command = name.partition(":")
    return command if _runs_a_command(listed) else None


def _runs_a_command(name: str) -> bool:
    return name in BACKENDS and Trait.RUNS_A_COMMAND in BACKENDS[name].traits


def backend_class(name: str) -> type[Backend]:
    if isinstance(name, str) and (command := command_in(name)) is not None:
        from ..parallel.program import Program

        name = name.partition(":")[0]
        Program.of(command, f"{name}:COMMAND")
    elif not isinstance(name, str) or name not in BACKENDS:
        choices = ", ".join([*built_in(), *map("{}:COMMAND".format, having(Trait.RUNS_A_COMMAND))])
        raise UsageError(f"unknown back end {name!r}; choose from auto, {choices}")
    return _loaded(BACKENDS[name].path)


@cache
def _loaded(path: str) -> type[Backend]:
    module, _, attribute = path.partition(":")
    found: type[Backend] = getattr(import_module(module, __name__), attribute)
    return found


def open_backend(name: str, model: Model, encoding: str | None = None) -> Backend:
    """Open a model on a back end, or refuse before any search starts."""
    if name == "auto":
        name = _first_to_take(encoding) if encoding else FASTEST
    chosen = backend_class(name)
    if reason := chosen.refusal(model):
        raise UsageError(f"the {name} back end {reason}")
    if encoding:
        require_encoding(name, encoding)
    backend = chosen(model)
    backend.name, backend.encoding = name, encoding or backend.encoding
    return backend


def require_encoding(name: str, encoding: str | None) -> None:
    """Raise UsageError unless there is such a back end, and it takes the encoding, if any."""
    if encoding not in (None, *backend_class(name).encodings):
        other = _first_to_take(str(encoding))
        raise UsageError(f"the {name} back end takes no encoding {encoding!r}; {other} does")


def _first_to_take(encoding: str) -> str:
    known: dict[str, None] = {}
    for name in built_in():
        known |= dict.fromkeys(backend_class(name).encodings)
        if str(encoding) in known:
            return name
    raise UsageError(f"unknown encoding {encoding!r}; choose from {', '.join(known)}")
