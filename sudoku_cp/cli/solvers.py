"""The flags that name the solvers to compare."""

from collections.abc import Sequence

import click

BACKENDS_HELP = (
    "The solvers. sat:minimal picks an encoding, dimacs:COMMAND is any SAT solver, "
    "and ladder stands for all the teaching solvers."
)


def _read(_: click.Context, __: click.Parameter, values: Sequence[str]) -> dict[str, str]:
    peers = {}
    for value in values:
        name, _equals, command = value.partition("=")
        if len(name.split()) != 1 or not command.strip():
            raise click.BadParameter(f"{value!r} is not NAME=COMMAND")
        if (name := name.strip()) in peers:
            raise click.BadParameter(f"two peers are named {name}")
        peers[name] = command
    return peers


peer_option = click.option(
    "--peer",
    "peers",
    metavar="NAME=COMMAND",
    multiple=True,
    callback=_read,
    help="An outside solver; repeatable. It reads a puzzle per line from standard input or "
    "{input}, and writes an answer per line to standard output or {output}.",
)
