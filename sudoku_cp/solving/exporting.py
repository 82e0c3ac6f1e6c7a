"""Models to extend by hand. Rows and columns count from 1, as in r1c2."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ..backends import extended
from ..backends.base import Backend
from ..core.board import Digits
from ..core.errors import InputError, UsageError
from ..encode.answers import cpsat_values, sat_literals
from ..encode.cnf import Cnf
from ..encode.dimacs import dimacs_text
from ..encode.minizinc import minizinc_text, minizinc_values
from ..formats import as_puzzle
from ..puzzle import Puzzle, Solution
from ..translate import translate
from .open_model import Choice, OpenModel, checked_digits, place_of

TARGETS = ("dimacs", "cpsat", "minizinc")


@dataclass(repr=False)
class CnfModel(OpenModel):
    """Clauses as lists of signed integers, the form that pycosat and PySAT take."""

    puzzle: Puzzle
    clauses: list[list[int]]
    variables: dict[Choice, int]
    """The `reduced` encoding leaves out the choices that the givens rule out."""
    variable_count: int

    _unit = "clauses"

    def __post_init__(self) -> None:
        self._built: dict[str, int] = {}

    def new_variable(self) -> int:
        self.variable_count += 1
        return self.variable_count

    @property
    def sizes(self) -> dict[str, int]:
        more = len(self.clauses) - sum(self._built.values())
        return self._built | ({"added" if more > 0 else "removed": more} if more else {})

    def decode(self, answer: Iterable[int] | str) -> Solution | None:
        """The checked grid in a solver's literals or printed output; None if it says UNSAT."""
        literals = sat_literals(answer) if isinstance(answer, str) else answer
        return None if literals is None else Solution.of(self.puzzle, self._digits(literals))

    def __str__(self) -> str:
        """DIMACS, with the variable map in its comments."""
        comments = [f"Sudoku {self.puzzle.board}: {self.puzzle.to_line()}"]
        comments += [f"var {v} {_name(choice)}" for choice, v in self.variables.items()]
        return dimacs_text(self.variable_count, self.clauses, comments)

    def _digits(self, literals: Iterable[int]) -> Digits:
        true = set(literals)
        return checked_digits(self.puzzle, (key for key, v in self.variables.items() if v in true))

    def _variable_count(self) -> int:
        return self.variable_count

    def _backend(self) -> Backend:
        board = self.puzzle.board
        literals: dict[Any, dict[int, int]] = {place_of(cell): {} for cell in board.variables}
        for (*place, value), variable in self.variables.items():
            literals[*place][board.digit_of(value)] = variable
        model = translate(self.puzzle)
        return extended.for_cnf(model, self.clauses, list(literals.values()), self._digits)


@dataclass(frozen=True, repr=False)
class CpSatModel(OpenModel):
    puzzle: Puzzle
    model: Any
    """An `ortools.sat.python.cp_model.CpModel`."""
    variables: dict[tuple[Any, ...], Any]
    """A Boolean for every choice, or the constant 0 if the givens rule it out. In the `integer`
    encoding, an integer for every row and column."""
    encoding: str = "boolean"

    def digit(self, row: int, column: int, layer: str = "") -> Any:
        """The digit of a cell, as a linear expression."""
        place = (layer, row, column) if layer else (row, column)
        if self.encoding == "integer":
            return self.variables[place]
        return sum(value * self.variables[*place, value] for value in self.puzzle.board.values)

    @property
    def sizes(self) -> dict[str, int]:
        # The text form is the one view of a constraint's kind that covers them all.
        kinds = re.findall(r"^constraints \{\n(?:  [a-z_]+: .*\n)*  (\w+) \{", str(self), re.M)
        return dict(Counter(kinds))

    def decode(self, answer: Any) -> Solution | None:
        """The checked grid in a CpSolver, a solution callback or the text of a response.

        None if the status is INFEASIBLE.
        """
        values = cpsat_values(answer if isinstance(answer, str) else _response_text(answer))
        return None if values is None else Solution.of(self.puzzle, self._digits(values))

    def __str__(self) -> str:
        """The CpModelProto in protobuf text form, with variables named like r1c2=7 or r1c2."""
        return str(self.model.proto)

    def _digits(self, values: Sequence[int]) -> Digits:
        held = ((k, values[v.index]) for k, v in self.variables.items() if v.index < len(values))
        if self.encoding == "integer":
            return checked_digits(self.puzzle, ((*place, value) for place, value in held))
        return checked_digits(self.puzzle, (choice for choice, is_true in held if is_true))

    def _variable_count(self) -> int:
        return len(self.model.proto.variables)

    def _backend(self) -> Backend:
        cells = sorted({variable.index for variable in self.variables.values()})
        return extended.for_cpsat(translate(self.puzzle), self.model, cells, self._digits)


@dataclass(frozen=True, repr=False)
class CspModel(OpenModel):
    puzzle: Puzzle
    problem: Any
    """A `constraint.Problem`."""
    variables: dict[tuple[Any, ...], str]
    """For each row and column, the name of the variable whose value is the digit."""

    @property
    def sizes(self) -> dict[str, int]:
        # The library has no public way to list a problem's constraints or variables.
        constraints = (each for each, _ in self.problem._constraints)
        return dict(Counter(getattr(each, "kind", type(each).__name__) for each in constraints))

    def decode(self, answer: Mapping[str, int] | None) -> Solution | None:
        """The checked grid in what `problem.getSolution()` returned."""
        return None if answer is None else Solution.of(self.puzzle, self._digits(answer))

    def _digits(self, answer: Mapping[str, int]) -> Digits:
        named = self.variables.items()
        return checked_digits(self.puzzle, ((*at, answer[n]) for at, n in named if n in answer))

    def _variable_count(self) -> int:
        return len(self.problem._variables)

    def _backend(self) -> Backend:
        return extended.for_csp(translate(self.puzzle), self.problem, self._digits)


@dataclass(frozen=True)
class MiniZincFile:
    puzzle: Puzzle

    def decode(self, answer: str) -> Solution | None:
        if (values := minizinc_values(answer)) is None:
            return None
        cells = self.puzzle.board.variables
        if len(values) != len(cells):
            raise InputError(f"the solver's output has {len(values)} cells, not {len(cells)}")
        chosen = ((*place_of(cell), value) for cell, value in zip(cells, values))
        return Solution.of(self.puzzle, checked_digits(self.puzzle, chosen))

    def __str__(self) -> str:
        return minizinc_text(translate(self.puzzle))


def to_cnf(puzzle: Puzzle | str, *, encoding: str = "extended") -> CnfModel:
    """The puzzle as clauses. By default every row, column and digit has a variable."""
    puzzle = as_puzzle(puzzle)
    cnf = Cnf(translate(puzzle), encoding)
    clauses = [list(clause) for clause in cnf.clauses]
    model = CnfModel(puzzle, clauses, _by_choice(puzzle, cnf.literals), cnf.variable_count)
    model._built = dict(cnf.clauses_by_kind)
    return model


def to_cpsat(puzzle: Puzzle | str, *, encoding: str = "boolean") -> CpSatModel:
    """The puzzle for OR-Tools CP-SAT: a Boolean per candidate, or an `integer` per cell."""
    from ..encode.cpsat_integers import MODELS, IntegerModel

    if encoding not in tuple(MODELS):
        raise UsageError(f"CP-SAT has no encoding {encoding!r}; choose from {', '.join(MODELS)}")
    puzzle = as_puzzle(puzzle)
    encoded = MODELS[encoding](translate(puzzle))
    if isinstance(encoded, IntegerModel):
        for cell, variable in zip(puzzle.board.variables, encoded.cells):
            variable.name = str(cell)
        places = map(place_of, puzzle.board.variables)
        return CpSatModel(puzzle, encoded.model, dict(zip(places, encoded.cells)), encoding)
    for choice, variable in _by_choice(puzzle, encoded.literals).items():
        variable.name = _name(choice)
    never = dict.fromkeys(range(1, puzzle.size + 1), encoded.model.new_constant(0))
    variables = _by_choice(puzzle, [never | literals for literals in encoded.literals])
    return CpSatModel(puzzle, encoded.model, variables)


def to_csp(puzzle: Puzzle | str) -> CspModel:
    """The puzzle for python-constraint."""
    from ..encode.csp import build_problem

    puzzle = as_puzzle(puzzle)
    names = {place_of(cell): str(cell) for cell in puzzle.board.variables}
    return CspModel(puzzle, build_problem(translate(puzzle), list(names.values())), names)


def export(puzzle: Puzzle | str, *, to: str = "dimacs", encoding: str | None = None) -> str:
    """The text of a model file: `dimacs` (by default `reduced`), `cpsat` or `minizinc`."""
    return str(model_for(puzzle, to, encoding))


def model_for(
    puzzle: Puzzle | str, to: str, encoding: str | None
) -> CnfModel | CpSatModel | MiniZincFile:
    if to == "dimacs":
        return to_cnf(puzzle, encoding=encoding or "reduced")
    if to == "cpsat":
        return to_cpsat(puzzle, encoding=encoding or "boolean")
    if to != "minizinc":
        raise UsageError(f"cannot export to {to!r}; choose from {', '.join(TARGETS)}")
    if encoding:
        raise UsageError("an encoding applies to dimacs and cpsat only")
    return MiniZincFile(as_puzzle(puzzle))


def _by_choice(puzzle: Puzzle, literals: Sequence[Mapping[int, Any]]) -> dict[Choice, Any]:
    return {
        (*place_of(cell), puzzle.board.values[digit - 1]): variable
        for cell, variables in zip(puzzle.board.variables, literals)
        for digit, variable in variables.items()
    }


def _name(choice: Choice) -> str:
    return ("r{}c{}={}" if len(choice) == 3 else "{}:r{}c{}={}").format(*choice)


def _response_text(solver: Any) -> str:
    response = solver.response_proto
    # The text form leaves out UNKNOWN, because it is the default.
    return f"status: {response.status.name} solution: {list(response.solution) or ''}"
