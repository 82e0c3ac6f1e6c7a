import subprocess

import pycosat
import pytest
from ortools.sat.python import cp_model
from support import CLASHING, SEVENTEEN, cli, installed

import sudoku_cp as scp
from sudoku_cp.core.errors import LimitError
from sudoku_cp.rules import Killer

EMPTY = scp.Puzzle.empty(4)


def outside(program, *arguments):
    return subprocess.run([installed(program), *arguments], capture_output=True, text=True).stdout


@pytest.mark.parametrize("encoding", ["minimal", "extended", "reduced"])
@pytest.mark.slow_except("reduced")
def test_outside_solvers_solve_an_export_and_it_decodes(encoding, tmp_path):
    model, answer = tmp_path / "model.cnf", tmp_path / "answer.txt"
    export = ["export", SEVENTEEN, "--encoding", encoding]
    expected = scp.solve(SEVENTEEN).solution.to_line() + "\n"
    assert cli(*export, "-o", model).returncode == 0
    assert cli(*export, "--decode", "-", stdin=outside("cadical", model)).stdout == expected
    outside("minisat", model, answer)
    assert cli(*export, "--decode", answer).stdout == expected


def test_an_unsolvable_export_decodes_to_no_solution(tmp_path):
    (tmp_path / "model.cnf").write_text(scp.export(CLASHING))
    for program in ("cadical", "minisat"):
        done = cli(
            "export", CLASHING, "--decode", "-", stdin=outside(program, tmp_path / "model.cnf")
        )
        assert (done.returncode, done.stdout) == (1, "no solution\n")


def test_the_comments_alone_decode_an_answer():
    puzzle = EMPTY.with_rules(Killer("r1c1 r1c2", 7)).with_given(1, 1, 3)
    lines = [line.split() for line in scp.export(puzzle).splitlines()]
    names = {int(words[2]): words[3] for words in lines if words[:2] == ["c", "var"]}
    header, *rows = [words for words in lines if words[0] != "c"]
    clauses = [list(map(int, words[:-1])) for words in rows]
    assert header == ["p", "cnf", str(max(abs(x) for c in clauses for x in c)), str(len(clauses))]
    assert "r1c2=4" in {names.get(literal) for literal in pycosat.solve(clauses)}


def test_a_cnf_extends_by_hand():
    cnf = scp.to_cnf(EMPTY.with_given(1, 1, 1))
    assert len(cnf.variables) == 64
    switch = cnf.new_variable()
    cnf.clauses += [[switch], [-switch, cnf.variables[2, 3, 4]]]
    assert cnf.decode(pycosat.solve(cnf.clauses)).rows[1][2] == 4
    assert f"p cnf {switch} {len(cnf.clauses)}\n" in str(cnf)
    cnf.clauses.append([cnf.variables[1, 2, 1]])
    assert cnf.decode(pycosat.solve(cnf.clauses)) is None


def test_a_cpsat_model_extends_by_hand():
    exported, solver = scp.to_cpsat(EMPTY.with_given(1, 1, 1)), cp_model.CpSolver()
    solver.parameters.catch_sigint_signal = False
    exported.model.add(exported.digit(1, 2) - exported.digit(4, 4) == 3)
    solver.solve(exported.model)
    rows = exported.decode(solver).rows
    assert (rows[0][1], rows[3][3]) == (4, 1)
    exported.model.add_bool_or(exported.variables[1, 3, 1])
    solver.solve(exported.model)
    assert exported.decode(solver) is None


def test_a_cpsat_file_loads_and_its_response_decodes():
    model, solver = cp_model.CpModel(), cp_model.CpSolver()
    solver.parameters.catch_sigint_signal = False
    assert model.proto.parse_text_format(cli("export", "--to", "cpsat", SEVENTEEN).stdout)
    assert "r1c1=9" in [variable.name for variable in model.proto.variables]
    solver.solve(model)
    done = cli(
        "export", "--to", "cpsat", SEVENTEEN, "--decode", "-", stdin=str(solver.response_proto)
    )
    assert done.stdout == scp.solve(SEVENTEEN).solution.to_line() + "\n"


def test_a_csp_extends_by_hand():
    csp = scp.to_csp(EMPTY)
    csp.problem.addConstraint(lambda a, b: a - b == 3, [csp.variables[1, 1], csp.variables[4, 4]])
    rows = csp.decode(csp.problem.getSolution()).rows
    assert (rows[0][0], rows[3][3]) == (4, 1)


@pytest.mark.parametrize(
    ("answer", "error", "cause"),
    [
        ("SATISFIABLE\n", scp.InputError, "no assignment"),
        ("s SATISFIABLE\nv 1 x 0\n", scp.InputError, "'x'"),
        ("SAT\n1 2 0\n", scp.InputError, "r1c1 holds both 1 and 2"),
        ("SAT\n1 0\n", scp.InputError, "r1c2 holds no digit"),
        ("INDET\n", LimitError, "stopped"),
        ("UNKNOWN", LimitError, "stopped"),
    ],
)
def test_a_bad_answer_is_refused(answer, error, cause):
    with pytest.raises(error, match=cause):
        scp.to_cnf(EMPTY).decode(answer)


@pytest.mark.parametrize("options", [{"to": "lp"}, {"to": "cpsat", "encoding": "minimal"}])
def test_options_that_do_not_apply_are_refused(options):
    with pytest.raises(scp.UsageError):
        scp.export(EMPTY, **options)
