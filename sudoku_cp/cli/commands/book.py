import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ...parallel.workers import Workers
from ...render.book.paper import ANSWERS_PER_PAGE, PAPERS, PER_PAGE, Paper
from .. import options
from ..destination import Destination
from ..exits import Exit
from ..extensions import is_known
from ..help import with_example
from ..inputs import Inputs
from ..overwrite import refuse_overwrite
from ..progress import ProgressBar

if TYPE_CHECKING:
    from ...render.book.design import Design

_FILE = click.Path(exists=True, dir_okay=False)
_OWN_FILES = ("copyright", "introduction", "font", "bold_font")


class _PaperName(click.Choice[str]):
    """Lists the names, for help and completion, and lets a size through too."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        return str(value)


def _by_name(text: str, flag: str, example: str) -> dict[str, str]:
    """From "a=1,b=2". Only a comma before another name parts them, so a value may hold one."""
    before, *parts = re.split(r"(?:^|[,;])\s*(\w+)\s*=", text)
    if before.strip():
        raise click.UsageError(f"{flag} takes pairs such as {example}, not {text!r}")
    return {name.lower(): value.strip(" ,;") for name, value in zip(parts[::2], parts[1::2])}


def _text_in(path: str | None) -> str:
    try:
        text = Path(path).read_text("utf-8-sig") if path else ""
    except UnicodeDecodeError:
        raise click.UsageError(f"{path}: not plain UTF-8 text; save it as that") from None
    if path and not text.strip():
        raise click.UsageError(f"{path}: the file is empty")
    return text


@with_example("book examples/puzzles.txt --title 'Sunday Sudoku' -o book.pdf")
@click.option("--title", default="Sudoku", metavar="TEXT", help="For the first page and each head.")
@click.option("--author", default="", metavar="TEXT", help="For the first page.")
@click.option("--copyright", type=_FILE, help="The text of a copyright page.")
@click.option("--introduction", type=_FILE, help="The text of an introduction.")
@click.option("--chapters", is_flag=True, help="Start one for each kind and level of puzzle.")
@click.option("--rising", is_flag=True, help="Order the puzzles from the easiest.")
@click.option(
    "--level-names", default="", metavar="PAIRS", help="Your own, as in easy=Gentle,hard=Tough."
)
@click.option(
    "--per-page",
    type=click.Choice(PER_PAGE),
    default=4,
    help="Puzzles on a page (default: 4); fewer if they would be too small.",
)
@click.option(
    "--answers-per-page",
    type=click.Choice(ANSWERS_PER_PAGE),
    help="Likewise for answers (default: 12, or 6 with variants).",
)
@click.option("--large-print", is_flag=True, help="At least 16 pt, and 12 pt for cage sums.")
@click.option(
    "--paper",
    type=_PaperName(list(PAPERS)),
    default="a4",
    metavar="SIZE",
    help="a4 (the default), a5, letter, legal, or a size such as 6x9in or 148x210mm.",
)
@click.option(
    "--margins",
    metavar="LENGTHS",
    help="One for all, or any of inner, outer, top and bottom, as in inner=20mm,top=0.5in.",
)
@click.option("--font", type=_FILE, help="A TrueType font for the text.")
@click.option("--bold-font", type=_FILE, help="Another for the headings.")
@options.timeout
@options.inputs
@options.output("The PDF to write.", required=True)
@options.workers
def command(
    inputs: Inputs, path: str, workers: Workers, timeout: float | None, **flags: Any
) -> Exit:
    """Print a PDF book with levels and an answer key."""
    from ...publishing.examining import NotPrintable
    from ...publishing.printing import write_book

    own_files = [flags[name] for name in _OWN_FILES if flags[name]]
    refuse_overwrite(Destination(path).file, [*inputs.files, *own_files])
    if is_known(extension := Path(path).suffix.lower()) and extension != ".pdf":
        raise click.UsageError(f"{path}: a book is a PDF, so its name cannot end in {extension}")
    design = _design(**flags)
    sourced = [(entry.source, entry.puzzle) for entry in inputs.entries()]
    progress = ProgressBar(len(sourced))

    def advance() -> None:
        progress.done += 1

    progress.start()
    try:
        target = "/dev/stdout" if path == "-" else path
        made = write_book(sourced, target, design, timeout, workers, advance)
    except NotPrintable as error:
        progress.stop()
        click.echo(f"error: {error}", err=True)
        return Exit.NEGATIVE
    finally:
        progress.stop()
    for warning in made.warnings:
        click.echo(f"warning: {warning}", err=True)
    count = f"{len(sourced):,} puzzle" + "s" * (len(sourced) > 1)
    click.echo(f"{path}: {count} on {made.pages} pages", err=True)
    return Exit.DONE


def _design(
    *,
    copyright: str | None,
    introduction: str | None,
    level_names: str,
    paper: str,
    margins: str | None,
    font: str | None,
    bold_font: str | None,
    **as_given: Any,
) -> "Design":
    from ...render.book.design import Design
    from ...render.book.typeface import Typeface

    is_named = margins is not None and "=" in margins
    lengths = _by_name(str(margins), "--margins", "inner=20mm") if is_named else margins
    return Design(
        copyright=_text_in(copyright),
        introduction=_text_in(introduction),
        level_names=_by_name(level_names, "--level-names", "easy=Gentle,hard=Tough"),
        paper=Paper.of(paper, lengths),
        typeface=Typeface.of(font, bold_font),
        **as_given,
    )
