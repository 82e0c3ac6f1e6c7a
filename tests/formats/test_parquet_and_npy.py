import gzip
import os
import subprocess
import sys
from importlib.metadata import distributions

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from support import ROOT, cli_process, digit_array, invoke, records, solved_lines

import sudoku_cp as scp

PUZZLES, SOLUTIONS = map(list, zip(*solved_lines(70)))
DIGITS, SOLVED = digit_array(PUZZLES), digit_array(SOLUTIONS)
LINES = "\n".join(PUZZLES)
CLASH = "11" + "." * 79


def is_installed(name):
    # Not by import, which a folder of the same name would satisfy.
    return any(distributions(name=name))


def read_lines(path):
    return [puzzle.to_line() for puzzle in scp.read(path)]


def test_pandas_reads_our_parquet_with_grids_as_text(tmp_path):
    path = tmp_path / "out.parquet"
    invoke("solve", "-o", str(path), stdin=f"{LINES}\n{CLASH}\n{'12' * 30}\n")
    frame = pd.read_parquet(path)
    assert frame["solution"].tolist()[:70] == SOLUTIONS
    assert frame["status"].tolist()[69:] == ["unique", "none", "error"]
    assert frame["solution"][70:].isna().all()


@pytest.mark.skipif(not is_installed("datasets"), reason="needs the ci extra")
def test_hugging_face_loads_our_parquet(tmp_path):
    invoke("solve", "-o", str(tmp_path / "train.parquet"), stdin=LINES)
    invoke("solve", "-o", str(tmp_path / "test.parquet"), stdin=f"{CLASH}\n{'.' * 81}")
    code = """
from datasets import load_dataset
splits = load_dataset("parquet", data_files={"train": "train.parquet", "test": "test.parquet"})
print(splits["train"][69]["solution"], splits["test"][0]["solution"])
"""
    env = os.environ | {"HF_HUB_OFFLINE": "1", "HF_HOME": str(tmp_path / "cache")}
    done = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, env=env, capture_output=True)
    assert done.stdout.decode().split() == [SOLUTIONS[69], "None"], done.stderr


@pytest.mark.parametrize(
    "column",
    [
        pa.array(PUZZLES),
        pa.array([line.replace(".", "0") for line in PUZZLES], pa.large_string()),
        pa.array(PUZZLES).dictionary_encode(),
        pa.array([line.encode() for line in PUZZLES]),
        pa.array([" ".join(line) for line in PUZZLES]),
        pa.array(DIGITS.tolist()),
        pa.array(DIGITS.astype(float).tolist()),
        pa.array(DIGITS.tolist(), pa.list_(pa.int8(), 81)),
        pa.array(DIGITS.reshape(-1, 9, 9).tolist()),
    ],
    ids=lambda column: str(column.type),
)
@pytest.mark.parametrize("name", ["question", "x"])
def test_parquet_columns_of_every_kind(column, name, tmp_path):
    pq.write_table(pa.table({"id": range(70), name: column}), tmp_path / "p", row_group_size=32)
    assert read_lines(tmp_path / "p") == PUZZLES


def test_parquet_from_pandas_is_audited_row_by_row(tmp_path):
    frame = pd.DataFrame({"puzzle": PUZZLES, "solution": SOLUTIONS})
    frame.loc[40, "solution"], frame.loc[50, "puzzle"] = SOLUTIONS[0], None
    frame.to_parquet(tmp_path / "p.parquet")
    done = invoke("check", str(tmp_path / "p.parquet"))
    assert [at for at, line in enumerate(done.stdout.splitlines()) if line != "unique"] == [40, 50]
    assert "p.parquet:51: the column 'puzzle' is empty" in done.stderr


@pytest.mark.parametrize("command", ["check", "rate", "count", "explain", "hint"])
def test_parquet_holds_what_json_does(command, tmp_path):
    lines, path = f"{PUZZLES[0]}\n{CLASH}\n", tmp_path / "out.parquet"
    invoke(command, "-o", str(path), stdin=lines)
    expected = records(invoke(command, "--format", "jsonl", stdin=lines))
    for row, record in zip(pq.read_table(path).to_pylist(), expected, strict=True):
        assert row == {name: record.get(name) for name in row}


def test_a_variant_survives_parquet(tmp_path):
    killer = ROOT / "examples/killer.json"
    invoke("convert", str(killer), PUZZLES[0], "-o", str(tmp_path / "p.parquet"))
    assert list(scp.read(tmp_path / "p.parquet")) == [*scp.read(killer), scp.parse(PUZZLES[0])]


@pytest.mark.parametrize("format", ["parquet", "npy"])
def test_pipes_gzip_and_damage(format, tmp_path):
    data = invoke("convert", "--format", format, stdin=LINES).stdout_bytes
    assert invoke("convert", stdin=data).stdout.split() == PUZZLES
    (tmp_path / "p.gz").write_bytes(gzip.compress(data))
    assert read_lines(tmp_path / "p.gz") == PUZZLES
    for length in 7, 20, len(data) // 2, len(data) - 1:
        (tmp_path / "cut").write_bytes(data[:length])
        with pytest.raises(scp.InputError, match=r"damaged|cut off"):
            read_lines(tmp_path / "cut")


def test_the_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    with pytest.raises(scp.UsageError, match=r"sudoku-cp\[data\]"):
        invoke("solve", PUZZLES[0], "--format", "parquet")


@pytest.mark.parametrize(
    "array",
    [
        DIGITS,
        DIGITS.reshape(-1, 9, 9).astype(">i8"),
        DIGITS.reshape(-1, 9, 9, 1).astype(np.float32),
        DIGITS.reshape(-1, 1, 9, 9),
        np.asfortranarray(DIGITS.reshape(-1, 9, 9)),
        np.stack([DIGITS, SOLVED], axis=1),
        np.array(PUZZLES),
        np.array(PUZZLES, "S90"),
    ],
    ids=lambda array: f"{array.dtype}{array.shape}",
)
def test_arrays_of_every_kind(array, tmp_path):
    np.save(tmp_path / "p.npy", array)
    assert read_lines(tmp_path / "p.npy") == PUZZLES


@pytest.mark.parametrize("value", [10, -1, 257, 1.5, np.nan])
def test_a_cell_that_is_no_digit_spoils_only_its_row(value, tmp_path):
    array = DIGITS.astype(float)
    array[3, 10] = value
    np.save(tmp_path / "p.npy", array)
    done = invoke("solve", str(tmp_path / "p.npy"))
    assert done.stdout.split() == [*SOLUTIONS[:3], "error", *SOLUTIONS[4:]]
    assert "p.npy:4: r2c2" in done.stderr


@pytest.mark.parametrize(
    ("array", "cause"),
    [(np.array(PUZZLES, object), "Python objects"), (DIGITS[:, :80], r"shape \(70, 80\)")],
)
def test_arrays_that_are_refused(array, cause, tmp_path):
    np.save(tmp_path / "p.npy", array)
    with pytest.raises(scp.InputError, match=cause):
        read_lines(tmp_path / "p.npy")


def test_npy_output_has_a_row_for_every_record(tmp_path):
    path, lines = str(tmp_path / "out.npy"), f"{'12' * 30}\n{PUZZLES[0]}\n{PUZZLES[1]}\n{CLASH}\n"
    invoke("solve", "-o", path, stdin=lines)
    assert np.load(path).reshape(4, 81).tolist() == [[0] * 81, *SOLVED[:2].tolist(), [0] * 81]
    os.remove(path)
    invoke("rate", "-o", path, stdin=lines)
    ratings = [np.nan, *(scp.rate(each).rating for each in PUZZLES[:2]), np.nan]
    np.testing.assert_array_equal(np.load(path), ratings)


@pytest.mark.parametrize("size", [4, 6, 16])
def test_other_sizes_through_npy(size, tmp_path):
    puzzles = [scp.Puzzle.empty(size).with_given(1, 2, digit) for digit in (1, size)]
    text = "\n".join(scp.convert(puzzle, "jsonl") for puzzle in puzzles)
    invoke("convert", "-o", str(tmp_path / "p.npy"), stdin=text)
    assert np.load(tmp_path / "p.npy").shape == (2, size, size)
    assert list(scp.read(tmp_path / "p.npy")) == puzzles


def test_text_in_an_array_may_have_either_byte_order(tmp_path):
    texts = [PUZZLES[0], "1..4;..1.;.1..;4..1;"]
    np.save(tmp_path / "a.npy", np.array(texts, ">U81"))
    assert list(scp.read(tmp_path / "a.npy")) == list(map(scp.parse, texts))


@pytest.mark.parametrize("shape", [(True, 81), (-1, 81), (1,) * 99, (10**30,)])
def test_a_shape_that_no_array_has_is_damage(tmp_path, shape):
    with (tmp_path / "a.npy").open("wb") as file:
        header = {"descr": "|u1", "fortran_order": False, "shape": shape}
        np.lib.format.write_array_header_1_0(file, header)
        file.write(bytes(81))
    with pytest.raises(scp.InputError, match="damaged"):
        list(scp.read(tmp_path / "a.npy"))


def write_repeated(path, length, rows, wrap=lambda texts: texts, compression="none"):
    """One long text in every row, which the file stores once."""
    texts = pa.DictionaryArray.from_arrays([0] * rows, ["x" * length])
    table = pa.table({"puzzle": [PUZZLES[0]] * rows, "note": wrap(texts)})
    pq.write_table(
        table, path, compression=compression, store_schema=False, dictionary_pagesize_limit=1 << 30
    )


@pytest.mark.parametrize(
    "wrap",
    [
        lambda texts: texts,
        lambda texts: pa.StructArray.from_arrays([texts], ["text"]),
        lambda texts: pa.ListArray.from_arrays([0] * 100 + list(range(len(texts) - 99)), texts),
    ],
)
def test_a_repeated_long_text_is_unpacked_a_few_rows_at_a_time(tmp_path, wrap):
    write_repeated(tmp_path / "a.parquet", 100_000, 4000, wrap)
    before, puzzles = pa.total_allocated_bytes(), scp.read(tmp_path / "a.parquet")
    assert next(puzzles).to_line() == PUZZLES[0]
    assert pa.total_allocated_bytes() - before < 100 << 20


def test_a_parquet_field_has_a_limit(tmp_path):
    write_repeated(tmp_path / "a.parquet", 8 << 20, 2)
    assert read_lines(tmp_path / "a.parquet") == [PUZZLES[0]] * 2
    write_repeated(tmp_path / "a.parquet", 9 << 20, 8192)
    with pytest.raises(scp.InputError, match="'note' has a field larger than the limit of 8 MiB"):
        read_lines(tmp_path / "a.parquet")


def test_a_tiny_file_that_unpacks_to_gigabytes_is_refused(tmp_path):
    write_repeated(tmp_path / "a.parquet", 1_000_000, 8192, compression="zstd")
    with pytest.raises(scp.InputError, match="limit of 1,000 times"):
        next(scp.read(tmp_path / "a.parquet"))


def test_a_column_name_that_is_damaged_in_one_place_raises_no_stray_error(tmp_path):
    path, line = tmp_path / "a.parquet", PUZZLES[0]
    pq.write_table(pa.table({"puzzle": [line], "comment": ["x"]}), path, store_schema=False)
    before, _, after = path.read_bytes().rpartition(b"comment")
    path.write_bytes(before + b"commant" + after)
    assert [puzzle.to_line() for puzzle in scp.read(path)] == [line]


def test_column_statistics_that_contradict_the_schema_do_not_abort_the_process(tmp_path):
    path = tmp_path / "a.parquet"
    write_repeated(path, 1, 1)
    optional, required = b"\x25\x02\x18\x04note", b"\x25\x00\x18\x04note"
    path.write_bytes(path.read_bytes().replace(optional, required))
    done = cli_process("solve", str(path))
    assert done.returncode == 2
    assert "the Parquet file is damaged" in done.stderr


def test_a_parquet_file_without_columns_has_no_puzzle(tmp_path):
    pq.write_table(pa.table({}), tmp_path / "a.parquet")
    assert "no puzzle found" in cli_process("solve", str(tmp_path / "a.parquet")).stderr
