"""What programs may rely on. A line may be added to the sample, but never changed or removed."""

import dataclasses
import inspect

from support import ROOT

import sudoku_cp as scp
from sudoku_cp.cli import COMMANDS, group
from sudoku_cp.cli.exits import Exit
from sudoku_cp.generator.order import place_order

PINNED = ROOT / "tests/samples/surface.txt"


def parameters(name, function):
    for position, each in enumerate(inspect.signature(function).parameters.values()):
        if each.kind is each.VAR_KEYWORD:
            passed_to = scp.rules.Table if name.startswith("rules.") else place_order
            yield from (line for line in parameters(name, passed_to) if "(keyword" in line)
            continue
        place = "keyword" if each.kind is each.KEYWORD_ONLY else position
        default = "" if each.default is each.empty else f"={each.default!r}"
        yield f"{name}({place}: {each.name}{default})"


def python_surface():
    for name in scp.__all__:
        value = getattr(scp, name)
        yield name
        if inspect.isfunction(value):
            yield from parameters(name, value)
        elif dataclasses.is_dataclass(value) and name != "Position":
            yield from (f"{name}.{field.name}" for field in dataclasses.fields(value))
    for name in scp.rules.__all__:
        yield f"rules.{name}"
        yield from parameters(f"rules.{name}", getattr(scp.rules, name))


def command_surface():
    for name in COMMANDS:
        for parameter in group.get_command(None, name).params:
            yield from (f"sudoku-cp {name} {flag}" for flag in parameter.opts if flag[0] == "-")
            for choice in getattr(parameter.type, "choices", ()):
                if name == "solve" or parameter.name not in ("backend", "format", "input_format"):
                    yield f"sudoku-cp {name} {parameter.opts[-1]} {choice}"
    yield from (f"exit {code.value} {code.name}" for code in Exit)


def test_the_surface_is_the_pinned_one():
    assert sorted({*python_surface(), *command_surface()}) == PINNED.read_text().splitlines()


def test_every_command_has_a_function():
    assert set(COMMANDS) <= set(scp.__all__)


def test_no_module_hides_a_function():
    for name in scp.__all__:
        getattr(scp, name)
    assert [name for name in scp.__all__ if inspect.ismodule(getattr(scp, name))] == ["rules"]


def test_the_manual_names_all_of_it():
    api = (ROOT / "docs/api.md").read_text()
    assert [name for name in scp.__all__ if f"`{name}" not in api] == []
    commands = (ROOT / "docs/commands.md").read_text()
    flags = {line.split()[2] for line in command_surface() if line.startswith("sudoku-cp")}
    assert [flag for flag in sorted(flags) if flag not in commands] == []
