"""The command line: arguments and presentation only."""

import gc
import os
import sys
from contextlib import suppress
from importlib import import_module
from typing import NoReturn

import click

from ..core.errors import InternalError, LimitError, SudokuError, suggestion
from .exits import Exit

_BY_JOB = {
    "Solve and check": ("solve", "count", "check", "prove", "verify"),
    "Compare solvers": ("crosscheck", "bench", "export"),
    "Make puzzles": ("generate", "hunt", "minimize", "neighbours"),
    "Rate, explain and play": ("rate", "hint", "explain", "gui"),
    "Build data sets": ("dedupe", "scramble", "score"),
    "Convert and print": ("convert", "book"),
}
COMMANDS = tuple(name for names in _BY_JOB.values() for name in names)
"""Each is the `command` of the module of that name in `commands`, imported only when it runs."""


def _load(name: str) -> click.Command:
    command: click.Command = import_module(f".commands.{name}", __name__).command
    return command


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in COMMANDS:
            return _load(cmd_name)
        if not ctx.resilient_parsing and not cmd_name.startswith("-"):
            ctx.fail(f"No such command {cmd_name!r}{suggestion(cmd_name, list(COMMANDS))}")
        return None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, COMMANDS))
        for job, names in _BY_JOB.items():
            with formatter.section(job):
                formatter.write_dl(
                    [(n.ljust(width), _load(n).get_short_help_str(80)) for n in names]
                )

    def invoke(self, ctx: click.Context) -> object:
        # Caught here because click would turn these two into exit code 1.
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            return Exit.INTERRUPTED
        except BrokenPipeError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return Exit.DONE


def _show_version(ctx: click.Context, _: click.Parameter, wanted: bool) -> None:
    if wanted and not ctx.resilient_parsing:
        from .version import version_text

        click.echo(version_text())
        ctx.exit()


@click.group(
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="Example: sudoku-cp generate --difficulty hard | sudoku-cp solve\n\n"
    "`sudoku-cp COMMAND --help` lists a command's flags.",
)
@click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_show_version,
    help="Show the versions of the package, its kernel and its solvers.",
)
def group() -> None:
    """Solve, cross-check, generate and explain Sudoku."""


def main() -> NoReturn:
    # Modules and clauses are many small objects that live on, and not worth searching for cycles.
    gc.set_threshold(50_000)
    code = _run()
    if code == Exit.INTERRUPTED:
        # A normal exit would wait for threads that are still inside a solver.
        with suppress(OSError):
            sys.stdout.flush()
        os._exit(code)
    # Collecting every module's objects on the way out would add a tenth to a short run.
    gc.freeze()
    sys.exit(int(code))


def _run() -> int:
    try:
        return int(group.main(prog_name="sudoku-cp", standalone_mode=False) or 0)
    except click.ClickException as error:
        error.show()
        return Exit.BAD_INPUT
    except (KeyboardInterrupt, click.Abort):
        return Exit.INTERRUPTED
    except InternalError as error:
        return _fail(f"internal fault: {error}", Exit.FAULT)
    except LimitError as error:
        return _fail(str(error), Exit.LIMIT)
    except SudokuError as error:
        return _fail(str(error), Exit.BAD_INPUT)
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        return _fail(f"{place}{error.strerror or error}", Exit.BAD_INPUT)
    except Exception as error:
        if os.environ.get("SUDOKU_CP_DEBUG"):
            raise
        return _fail(f"internal fault: {error!r} (SUDOKU_CP_DEBUG=1 shows where)", Exit.FAULT)


def _fail(message: str, code: Exit) -> int:
    click.echo(f"error: {message}", err=True)
    return code
