"""What a new user reads first."""

import click
import pytest
from support import invoke

from sudoku_cp.backends import backend_class, built_in
from sudoku_cp.cli import COMMANDS, group


def test_the_commands_stand_under_their_jobs_and_are_not_cut_short():
    text = invoke("--help").stdout
    assert "Make puzzles:\n  generate " in text
    assert "..." not in text.partition("Options:")[2]
    assert [name for name in COMMANDS if f"\n  {name} " not in text] == []


@pytest.mark.parametrize("name", COMMANDS)
def test_each_flag_is_explained(name):
    text, command = invoke(name, "--help").stdout, group.get_command(None, name)
    options = [each for each in command.params if isinstance(each, click.Option)]
    assert [each.name for each in options if not each.help or each.opts[-1] not in text] == []
    assert ("[INPUT]" in text) == ("- for standard input):" in text)
    assert f"Example: sudoku-cp {name} " in text


def test_a_misspelt_command_gets_a_suggestion():
    with pytest.raises(click.UsageError, match="did you mean 'neighbours'"):
        invoke("neighbors")


def test_every_encoding_can_be_chosen():
    [option] = (each for each in group.get_command(None, "solve").params if each.name == "encoding")
    known = {encoding for name in built_in() for encoding in backend_class(name).encodings}
    assert set(option.type.choices) == known
