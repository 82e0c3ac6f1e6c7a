"""The fields of each command's record. Scripts rely on them, so one may be added but never go."""

import pytest
from support import ROOT, cli, invoke, records

EASY = ROOT / "examples/easy.txt"

FIELDS = {
    "solve": "puzzle status solution second_solution backend source",
    "count": "puzzle status count complete backend source",
    "check": "puzzle status passed solution second_solution minimal redundant "
    "conflict repairs ambiguous suggestions stored_fault backend source",
    "crosscheck": "puzzle status agree results source",
    "minimize": "puzzle status minimal source",
    "rate": "puzzle status rating level technique estimated pearl diamond source",
    "hint": "puzzle status steps mistakes solved stalled remaining source",
    "explain": "puzzle status steps mistakes solved stalled remaining source",
    "convert": "puzzle source",
    "dedupe": "puzzle source",
}


@pytest.mark.parametrize("command", FIELDS)
def test_fields(command):
    [record] = records(cli(command, EASY, "--format", "jsonl"))
    assert list(record) == FIELDS[command].split()


@pytest.mark.parametrize("command", [("generate", "--difficulty", "easy"), ("hunt", "--time", 0)])
@pytest.mark.slow_except("command0")
def test_fields_of_a_new_puzzle(command):
    [record] = records(cli(*command, "-n", 1, "--format", "jsonl"))
    fields = "puzzle solution status rating level technique estimated backend seed"
    if "hunt" in command:
        assert record.pop("depth") >= 1
    assert list(record) == fields.split()


@pytest.mark.parametrize("command", FIELDS)
def test_fields_of_an_error(command):
    [record] = records(cli(command, "--format", "jsonl", stdin="1" * 80 + "\n"))
    assert (record["status"], list(record)) == ("error", ["status", "error", "source"])


@pytest.mark.parametrize(
    ("command", "ending"),
    [
        (("rate", EASY), "technique,estimated,source,error,pearl,diamond"),
        (("rate", "--depth", EASY), "estimated,source,error,pearl,diamond,depth,bxb"),
        (("check", "--minimal", EASY), "stored_fault,backend,source,error,redundant_rules"),
        (("hunt", "--time", 0, "-n", 1), "technique,estimated,source,error,depth"),
        (
            ("bench", "--backends", "native", EASY),
            "attempts,source,error,conflicts,decisions,propagations,guesses",
        ),
    ],
)
def test_new_columns_move_no_old_one(command, ending):
    header, _ = invoke(*map(str, command), "--format", "csv").stdout.splitlines()
    assert header.endswith(ending)
