import csv
import io
import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from support import ROOT, invoke, records, solved_lines

import sudoku_cp as scp

PAIRS = solved_lines(70)
NOTES = ["plain", 'a "quote", and more', "two\nlines", "-5", "é", ""]
ROWS = [
    {
        "id": f"{at:03}",
        "quiz": puzzle,
        "answer": solution,
        "source": f"book{at % 3}",
        "note": NOTES[at % 6] if at > 50 else "n",
    }
    for at, (puzzle, solution) in enumerate(PAIRS)
]


def save(path, rows):
    if path.suffix == ".parquet":
        pq.write_table(pa.Table.from_pylist(rows), path)
    elif path.suffix == ".csv":
        with path.open("w", newline="") as file:
            writer = csv.DictWriter(file, rows[0])
            writer.writeheader()
            writer.writerows(rows)
    else:
        lines = "\n".join(map(json.dumps, rows))
        path.write_text(lines if path.suffix == ".jsonl" else json.dumps({"items": rows}))
    return str(path)


def load(path):
    if path.suffix == ".parquet":
        return pq.read_table(path).to_pylist()
    if path.suffix == ".csv":
        return list(csv.DictReader(io.StringIO(path.read_text(), newline="")))
    return [json.loads(line) for line in path.read_text().splitlines()]


@pytest.mark.parametrize("to", ["csv", "jsonl", "parquet"])
@pytest.mark.parametrize("given", ["csv", "jsonl", "json", "parquet"])
def test_every_column_reaches_its_own_record(given, to, tmp_path):
    out = tmp_path / f"out.{to}"
    done = invoke("solve", "--keep", save(tmp_path / f"in.{given}", ROWS), "-o", str(out))
    assert done.return_value == 0
    for row, record in zip(ROWS, load(out), strict=True):
        kept = [record[name] for name in ("id", "puzzle", "answer", "input_source", "note")]
        assert kept == list(row.values())
        assert record["solution"] == row["answer"]
        assert f"in.{given}:" in record["source"]
        assert "quiz" not in record


@pytest.mark.parametrize("command", ["check", "rate", "dedupe", "convert", "explain", "scramble"])
def test_the_other_commands_keep(command, tmp_path):
    done = invoke(command, "--keep", save(tmp_path / "in.csv", ROWS[:4]))
    kept = [(record["id"], record["input_source"]) for record in records(done)]
    assert kept == [(row["id"], row["source"]) for row in ROWS[:4]]


def test_a_chain_loses_no_column(tmp_path):
    solved = invoke("solve", "--keep", save(tmp_path / "in.csv", ROWS[:3]), "--format", "csv")
    last = records(invoke("rate", "--keep", stdin=solved.stdout))[-1]
    assert (last["id"], last["solution"], last["input_source"]) == ("002", PAIRS[2][1], "book2")
    assert "input_error" not in last
    assert last["input_source_2"].endswith("in.csv:4")
    assert (last["source"], last["rating"]) == ("<stdin>:4", scp.rate(PAIRS[2][0]).rating)


@pytest.mark.parametrize("given", ["csv", "jsonl", "parquet"])
def test_a_bad_record_and_a_dropped_one_shift_nothing(given, tmp_path):
    rows = [*ROWS[:5], ROWS[5] | {"quiz": "123" * 20}, ROWS[1] | {"id": "again"}, *ROWS[6:9]]
    done = invoke("dedupe", "--keep", save(tmp_path / f"in.{given}", rows))
    found = {record["id"]: record.get("puzzle") for record in records(done)}
    assert found == {row["id"]: row["quiz"] for row in ROWS[:9]} | {"005": None}


@pytest.mark.parametrize("to", ["csv", "parquet"])
def test_a_column_that_first_appears_late_is_kept(to, tmp_path):
    rows = [{"puzzle": puzzle, "n": at} for at, (puzzle, _) in enumerate(PAIRS)]
    rows[-1] |= {"late": "=1+1", "n": "many"}
    out = tmp_path / f"out.{to}"
    invoke("solve", "--keep", save(tmp_path / "in.jsonl", rows), "-o", str(out))
    *_, before, last = load(out)
    assert (before["n"], last["n"]) == ("68", "many")
    assert (before["late"], last["late"]) == {"csv": ("", "'=1+1"), "parquet": (None, "=1+1")}[to]


def test_columns_without_names_are_numbered():
    lines = "".join(f"{at};{puzzle};x\n" for at, (puzzle, _) in enumerate(PAIRS[:3]))
    last = records(invoke("convert", "--keep", stdin=lines))[-1]
    assert (last["column_1"], last["puzzle"], last["column_3"]) == ("2", PAIRS[2][0], "x")


def test_a_kept_column_cannot_change_the_puzzle():
    table = f"puzzle,size,version\n{PAIRS[0][0]},large,7\n"
    done = invoke("convert", "--keep", stdin=table)
    assert records(done)[0]["input_version"] == "7"
    assert scp.parse(done.stdout).to_line() == PAIRS[0][0]


def test_a_late_map_of_regions_is_not_passed_over():
    regions = "111222333" * 2 + "111222336" + "444555366" + "444555666" * 2 + "777888999" * 3
    rows = [f"{puzzle},{regions * (at == 4)}" for at, (puzzle, _) in enumerate(PAIRS[:6])]
    done = invoke("convert", "--keep", stdin="\n".join(["puzzle,map", *rows]))
    assert ["regions" in record for record in records(done)] == [at == 4 for at in range(6)]


def test_a_variant_keeps_its_rules_and_its_columns():
    killer = json.loads((ROOT / "examples/killer.json").read_text()) | {"id": 7}
    [record] = records(invoke("convert", "--keep", stdin=json.dumps(killer)))
    assert [key for key in record if key.startswith("input_")] == []
    assert record["id"] == 7
    assert scp.parse(json.dumps(record)) == scp.parse(json.dumps(killer))


@pytest.mark.parametrize("format", ["line", "grid", "npy"])
def test_a_format_without_columns_is_refused(format):
    with pytest.raises(scp.UsageError, match=r"needs records|no columns"):
        invoke("solve", "--keep", PAIRS[0][0], "--format", format)


def test_csv_keeps_the_layers_of_a_solution():
    text = scp.convert(scp.Puzzle.empty(4).with_layer("shade"), "json")
    [row] = csv.DictReader(io.StringIO(invoke("solve", "--format", "csv", stdin=text).stdout))
    [record] = records(invoke("solve", "--format", "jsonl", stdin=text))
    assert json.loads(row["puzzle"])["solution_layers"] == record["solution_layers"]
    assert scp.parse(row["puzzle"]) == scp.parse(text)


@pytest.mark.parametrize("ending", [".csv", ".parquet"])
def test_kept_columns_may_have_the_names_of_a_documents_keys(tmp_path, ending):
    diagonal = scp.Puzzle.empty(6).with_rules("diagonal")
    texts = PAIRS[0][0], scp.convert(diagonal, "jsonl"), "no puzzle"
    rows = [{"puzzle": text, "version": "7", "size": "large"} for text in texts]
    output = tmp_path / f"out{ending}"
    invoke("convert", "--keep", save(tmp_path / "in.parquet", rows), "-o", str(output))
    assert [(row["version"], row["size"]) for row in load(output)] == [("7", "large")] * 3
    assert list(scp.read(output, on_error=id)) == [scp.parse(texts[0]), diagonal]


@pytest.mark.parametrize("command", [["scramble"], ["dedupe", "--canonical"]])
@pytest.mark.parametrize("spelt", [str, lambda solution: list(map(int, solution))])
def test_a_solution_under_any_name_is_not_kept_beside_a_shuffled_puzzle(command, spelt):
    rows = [{"puzzle": it, "target": spelt(answer), "label": "easy " * 9} for it, answer in PAIRS]
    for record in records(invoke(*command, "--keep", stdin="\n".join(map(json.dumps, rows)))):
        assert "target" not in record
        assert record["label"] == "easy " * 9
