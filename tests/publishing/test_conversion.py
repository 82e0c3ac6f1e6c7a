import pytest
from support import SEVENTEEN, invoke

import sudoku_cp as scp
from sudoku_cp.publishing.conversion import FORMATS


@pytest.mark.parametrize("format", ["parquet", "npy"])
def test_a_format_that_is_not_text_is_left_to_the_command(format):
    with pytest.raises(scp.UsageError, match="is not text"):
        scp.convert(SEVENTEEN, format)


@pytest.mark.parametrize("format", sorted(set(FORMATS) - {"parquet", "npy"}))
def test_the_function_has_every_text_format_of_the_command(format):
    written = invoke("convert", SEVENTEEN, "--format", format).stdout
    if format in ("csv", "json", "jsonl"):
        assert scp.parse(scp.convert(SEVENTEEN, format)) == scp.parse(written)
    else:
        assert scp.convert(SEVENTEEN, format) + "\n" == written


@pytest.mark.parametrize("format", ["png", None, ["line"]])
def test_another_format_is_refused(format):
    with pytest.raises(scp.UsageError, match="svg"):
        scp.convert(SEVENTEEN, format)


def test_csv_holds_the_stored_solution():
    solution = scp.solve("1..4;..1.;.1..;4..1;", first=True).solution
    text = scp.convert(solution.puzzle.with_stored_solution(solution), "csv")
    assert text.splitlines()[1].split(",")[1] == solution.to_line()
