"""Arithmetic and logic from a file. A formula is parsed into a small tree, and never run."""

import ast
import math
from collections.abc import Callable
from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from stymie.core.words import listing

LARGEST: Final = 1_000_000  # of any number that a user gives, so that sums stay within 64 bits
LONGEST_FORMULA: Final = 300
MOST_PARTS: Final = 100
_HUGE: Final = 1e15  # products stop here, where floats still hold every whole number
_SLACK: Final = 1e-9  # so that 0.29 * 100 rounds down to 29

_ADD: Final = 2
_SUBTRACT: Final = 3
_MULTIPLY: Final = 4
_DIVIDE: Final = 5
_FLOOR_DIVIDE: Final = 6
_MIN: Final = 7
_MAX: Final = 8
_BELOW: Final = 9
_EQUAL: Final = 10

_OPERATORS: Final[frozendict[type, int]] = frozendict(
    {
        ast.Add: _ADD,
        ast.Sub: _SUBTRACT,
        ast.Mult: _MULTIPLY,
        ast.Div: _DIVIDE,
        ast.FloorDiv: _FLOOR_DIVIDE,
    }
)
_SIGNS: Final = (ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq)
_FUNCTIONS: Final = ["min", "max", "floor", "ceil"]
_GRAMMAR: Final = (
    "numbers, names, + - * / //, brackets, min, max, floor, ceil, comparisons, and, or, not, "
    "and A if TEST else B"
)


class Name:
    """A word of a formula. `code` tells a `Scope` which one."""

    def __init__(self, code: i64) -> None:
        self.code: Final = code


@mypyc_attr(acyclic=True)
class Scope:
    """Gives the value of each name."""

    def value(self, name: Name) -> i64:
        raise NotImplementedError


type Lookup = Callable[[str], Name]  # raises ValueError, with what would be right


class Formula:
    def __init__(self) -> None:
        self.is_constant = False
        self.constant: i64 = 0

    def value(self, scope: Scope) -> float:
        raise NotImplementedError

    def result(self, scope: Scope) -> i64:
        """Rounded down, and kept between 0 and `LARGEST`."""
        value = self.value(scope) + _SLACK
        if value < 0.0:
            return 0
        if value > LARGEST:
            return LARGEST
        return int(value)

    @final
    def signed(self, scope: Scope) -> i64:
        """As `result`, but it may be as far below 0."""
        return min(max(math.floor(self.value(scope) + _SLACK), -LARGEST), LARGEST)

    @final
    def holds(self, scope: Scope) -> bool:
        return self.value(scope) != 0.0


@final
class _Number(Formula):
    def __init__(self, number: float) -> None:
        super().__init__()
        self.number: Final = number
        self.is_constant, self.constant = True, int(number)

    def value(self, scope: Scope) -> float:
        return self.number


@final
class _Named(Formula):
    def __init__(self, name: Name) -> None:
        super().__init__()
        self.name: Final = name

    def value(self, scope: Scope) -> float:
        return float(scope.value(self.name))

    def result(self, scope: Scope) -> i64:
        return min(max(scope.value(self.name), 0), LARGEST)


@final
class _Operation(Formula):
    def __init__(self, kind: i64, left: Formula, right: Formula) -> None:
        super().__init__()
        self.kind: Final = kind
        self.left: Final = left
        self.right: Final = right

    def value(self, scope: Scope) -> float:
        return _apply(self.kind, self.left.value(scope), self.right.value(scope))


@final
class _Choice(Formula):
    def __init__(self, chosen: Formula, otherwise: Formula, test: Formula) -> None:
        super().__init__()
        self.chosen: Final = chosen
        self.otherwise: Final = otherwise
        self.test: Final = test

    def value(self, scope: Scope) -> float:
        return (self.chosen if self.test.holds(scope) else self.otherwise).value(scope)


def _apply(kind: i64, a: float, b: float) -> float:
    if kind == _ADD:
        return a + b
    if kind == _SUBTRACT:
        return a - b
    if kind == _MULTIPLY:
        return _bounded(a * b)
    if kind in (_DIVIDE, _FLOOR_DIVIDE):
        # Two Speeds of 0 must not stop a fight.
        quotient = _bounded(a / b) if b != 0.0 else 0.0
        return quotient if kind == _DIVIDE else float(math.floor(quotient + _SLACK))
    if kind == _MIN:
        return a if a < b else b
    if kind == _MAX:
        return a if a > b else b
    if kind == _BELOW:
        return 1.0 if a < b - _SLACK else 0.0
    return 1.0 if abs(a - b) <= _SLACK else 0.0


def _bounded(value: float) -> float:
    return _HUGE if value > _HUGE else -_HUGE if value < -_HUGE else value


def constant(value: float) -> Formula:
    return _Number(value)


def parse(text: str, names: Lookup) -> Formula:
    """Raises `ValueError` with what would be right."""
    if len(text) > LONGEST_FORMULA:
        raise ValueError(f"a formula has at most {LONGEST_FORMULA} characters")
    try:
        tree = ast.parse(" ".join(text.lower().split()), mode="eval").body
    except SyntaxError, ValueError:
        raise ValueError(f'"{text}" is not arithmetic. A formula has {_GRAMMAR}') from None
    if sum([isinstance(part, ast.expr) for part in ast.walk(tree)]) > MOST_PARTS:
        raise ValueError(f"a formula has at most {MOST_PARTS} numbers, names and operations")
    return _build(tree, names)


def _build(part: ast.expr, names: Lookup) -> Formula:
    if isinstance(part, ast.Constant):
        value = part.value
        if isinstance(value, (int, float)) and not isinstance(value, bool):
            if value > LARGEST:
                raise ValueError(f"a number in a formula is at most {LARGEST:,}")
            return constant(float(value))
    elif isinstance(part, (ast.Name, ast.Attribute)):
        return _Named(names(ast.unparse(part)))
    elif isinstance(part, ast.BinOp) and type(part.op) in _OPERATORS:
        kind = _OPERATORS[type(part.op)]
        return _Operation(kind, _build(part.left, names), _build(part.right, names))
    elif isinstance(part, ast.UnaryOp) and isinstance(part.op, (ast.UAdd, ast.USub)):
        operand = _build(part.operand, names)
        return operand if isinstance(part.op, ast.UAdd) else _negated(operand)
    elif isinstance(part, ast.UnaryOp) and isinstance(part.op, ast.Not):
        return _opposite(_build(part.operand, names))
    elif isinstance(part, ast.BoolOp):
        tests = [_build(each, names) for each in part.values]
        return _all(tests) if isinstance(part.op, ast.And) else _any(tests)
    elif isinstance(part, ast.IfExp):
        chosen, otherwise = _build(part.body, names), _build(part.orelse, names)
        return _Choice(chosen, otherwise, _build(part.test, names))
    elif isinstance(part, ast.Call) and not part.keywords:
        return _call(ast.unparse(part.func), [_build(each, names) for each in part.args])
    elif isinstance(part, ast.Compare) and all(type(sign) in _SIGNS for sign in part.ops):
        sides = [_build(each, names) for each in [part.left, *part.comparators]]
        return _all([_comparison(sign, sides[n], sides[n + 1]) for n, sign in enumerate(part.ops)])
    raise ValueError(f'"{ast.unparse(part)}" is not allowed. A formula has {_GRAMMAR}')


def _opposite(test: Formula) -> Formula:
    return _Choice(constant(0.0), constant(1.0), test)


def _all(tests: list[Formula]) -> Formula:
    formula: Formula = constant(1.0)
    for test in reversed(tests):
        formula = _Choice(formula, constant(0.0), test)
    return formula


def _any(tests: list[Formula]) -> Formula:
    return _opposite(_all([_opposite(test) for test in tests]))


def _negated(formula: Formula) -> Formula:
    return _Operation(_SUBTRACT, constant(0.0), formula)


def _call(function: str, given: list[Formula]) -> Formula:
    if function not in _FUNCTIONS:
        raise ValueError(f'"{function}" is not a function. Use {listing(_FUNCTIONS)}')
    if function in ("min", "max"):
        if len(given) < 2:
            raise ValueError(f"{function} takes two numbers or more")
        formula = given[0]
        for other in given[1:]:
            formula = _Operation(_MIN if function == "min" else _MAX, formula, other)
        return formula
    if len(given) != 1:
        raise ValueError(f"{function} takes one number")
    if function == "floor":
        return _Operation(_FLOOR_DIVIDE, given[0], constant(1.0))
    return _negated(_Operation(_FLOOR_DIVIDE, given[0], constant(-1.0)))


def _comparison(sign: ast.cmpop, left: Formula, right: Formula) -> Formula:
    """Worth 1 when it holds, and otherwise 0."""
    if isinstance(sign, (ast.Lt, ast.GtE)):
        formula = _Operation(_BELOW, left, right)
    elif isinstance(sign, (ast.Gt, ast.LtE)):
        formula = _Operation(_BELOW, right, left)
    else:
        formula = _Operation(_EQUAL, left, right)
    return _opposite(formula) if isinstance(sign, (ast.GtE, ast.LtE, ast.NotEq)) else formula
