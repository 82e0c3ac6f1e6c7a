"""Certificates hold these very formulas, so a mismatch means that users' stop verifying.

Never update a digest. To change what a rule means to a certificate, add a certificate version.
"""

import json

import pytest
from support import ROOT

from sudoku_cp.core.deadline import Deadline
from sudoku_cp.formats.document import read_document
from sudoku_cp.proof.certificate import digest
from sudoku_cp.proof.formula import VERSIONS, Formula
from sudoku_cp.proof.meanings import MEANINGS
from sudoku_cp.rules import KINDS
from sudoku_cp.rules.combined import with_inner


def pins(version):
    lines = (ROOT / f"tests/samples/certificate-{version}/formulas.jsonl").read_text().splitlines()
    return list(map(json.loads, lines))


def puzzle_of(pin):
    return read_document(pin["document"], pin["name"]).puzzle


def test_every_meaning_is_pinned():
    rules = (rule for version in VERSIONS for pin in pins(version) for rule in puzzle_of(pin).rules)
    assert {type(each) for rule in rules for each in with_inner(rule)} == set(MEANINGS)


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.slow_except("2")
def test_no_formula_changes_even_if_every_translation_does(version, monkeypatch):
    for kind in KINDS.values():
        monkeypatch.setattr(kind, "translate", None)
    for pin in pins(version):
        formula = Formula(puzzle_of(pin), (), version, Deadline())
        assert digest(formula.text()) == pin["sha256"], pin["name"]
