"""Safe arithmetic. A formula is parsed into a small tree, and never run as Python."""

import ast
import math
from functools import lru_cache
from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from stymie.core.state import LARGEST
from stymie.core.words import listing, suggestion

LONGEST_FORMULA: Final = 300
MOST_PARTS: Final = 100
_HUGE: Final = 1e15  # products stop here, where floats still hold every whole number
_SLACK: Final = 1e-9  # so that 0.29 * 100 rounds down to 29

_NUMBER: Final = 0
_NAME: Final = 1
_ADD: Final = 2
_SUBTRACT: Final = 3
_MULTIPLY: Final = 4
_DIVIDE: Final = 5
_FLOOR_DIVIDE: Final = 6
_MIN: Final = 7
_MAX: Final = 8
_BELOW: Final = 9
_EQUAL: Final = 10
_IF: Final = 11

_OPERATORS: Final[frozendict[type, int]] = frozendict(
    {
        ast.Add: _ADD,
        ast.Sub: _SUBTRACT,
        ast.Mult: _MULTIPLY,
        ast.Div: _DIVIDE,
        ast.FloorDiv: _FLOOR_DIVIDE,
    }
)
_FUNCTIONS: Final = ["min", "max", "floor", "ceil"]
_GRAMMAR: Final = (
    "numbers, names, + - * / //, brackets, min, max, floor, ceil, one comparison at a time, "
    "and A if TEST else B"
)


@mypyc_attr(acyclic=True)
class Scope:
    """Gives the value of each name, by its place among the names that the formula was given."""

    def value(self, name: i64) -> i64:
        raise NotImplementedError


@final
class Formula:
    def __init__(
        self,
        kind: i64,
        left: Formula | None = None,
        right: Formula | None = None,
        test: Formula | None = None,
    ) -> None:
        self.kind: Final = kind
        self.left: Final = left
        self.right: Final = right
        self.test: Final = test
        self.number = 0.0
        self.name: i64 = 0

    def result(self, scope: Scope) -> i64:
        """Rounded down, and kept between 0 and `LARGEST`."""
        if self.kind == _NAME:
            return min(max(scope.value(self.name), 0), LARGEST)
        value = self._value(scope) + _SLACK
        if value < 0.0:
            return 0
        if value > LARGEST:
            return LARGEST
        return int(value)

    def _value(self, scope: Scope) -> float:
        if self.kind == _NAME:
            return float(scope.value(self.name))
        return self.number if self.kind == _NUMBER else self._combined(scope)

    def _combined(self, scope: Scope) -> float:
        left, right, test = self.left, self.right, self.test
        assert left is not None
        assert right is not None
        if test is not None:
            return (left if test._value(scope) != 0.0 else right)._value(scope)
        return _apply(self.kind, left._value(scope), right._value(scope))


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


@lru_cache(maxsize=256)
def parse(text: str, names: tuple[str, ...]) -> Formula:
    """Raises `ValueError` with what would be right. An empty name holds a place and no more."""
    if len(text) > LONGEST_FORMULA:
        raise ValueError(f"a formula has at most {LONGEST_FORMULA} characters")
    try:
        tree = ast.parse(" ".join(text.lower().split()), mode="eval").body
    except SyntaxError, ValueError:
        raise ValueError(f'"{text}" is not arithmetic. A formula has {_GRAMMAR}') from None
    if sum([isinstance(part, ast.expr) for part in ast.walk(tree)]) > MOST_PARTS:
        raise ValueError(f"a formula has at most {MOST_PARTS} numbers, names and operations")
    return _build(tree, names)


def _build(part: ast.expr, names: tuple[str, ...]) -> Formula:
    if isinstance(part, ast.Constant):
        value = part.value
        if isinstance(value, (int, float)) and not isinstance(value, bool):
            if value > LARGEST:
                raise ValueError(f"a number in a formula is at most {LARGEST:,}")
            return _number(float(value))
    elif isinstance(part, (ast.Name, ast.Attribute)):
        return _name(ast.unparse(part), names)
    elif isinstance(part, ast.BinOp) and type(part.op) in _OPERATORS:
        kind = _OPERATORS[type(part.op)]
        return Formula(kind, _build(part.left, names), _build(part.right, names))
    elif isinstance(part, ast.UnaryOp) and isinstance(part.op, (ast.UAdd, ast.USub)):
        operand = _build(part.operand, names)
        return operand if isinstance(part.op, ast.UAdd) else _negated(operand)
    elif isinstance(part, ast.IfExp):
        chosen, otherwise = _build(part.body, names), _build(part.orelse, names)
        return Formula(_IF, chosen, otherwise, _build(part.test, names))
    elif isinstance(part, ast.Call) and not part.keywords:
        return _call(ast.unparse(part.func), [_build(each, names) for each in part.args])
    elif isinstance(part, ast.Compare) and len(part.ops) == 1:
        left, right = _build(part.left, names), _build(part.comparators[0], names)
        if (comparison := _comparison(part.ops[0], left, right)) is not None:
            return comparison
    raise ValueError(f'"{ast.unparse(part)}" is not allowed. A formula has {_GRAMMAR}')


def _number(value: float) -> Formula:
    formula = Formula(_NUMBER)
    formula.number = value
    return formula


def _name(name: str, names: tuple[str, ...]) -> Formula:
    if name not in names:
        owned = [each for each in names if each.endswith(f".{name}")]
        known = [each for each in names if each]
        hint = f"Did you mean {listing(owned)}?" if owned else suggestion(name, known)
        raise ValueError(f'"{name}" is not a name here. {hint} Declare your own under stats')
    formula = Formula(_NAME)
    formula.name = names.index(name)
    return formula


def _negated(formula: Formula) -> Formula:
    return Formula(_SUBTRACT, _number(0.0), formula)


def _call(function: str, given: list[Formula]) -> Formula:
    if function not in _FUNCTIONS:
        raise ValueError(f'"{function}" is not a function. Use {listing(_FUNCTIONS)}')
    if function in ("min", "max"):
        if len(given) < 2:
            raise ValueError(f"{function} takes two numbers or more")
        formula = given[0]
        for other in given[1:]:
            formula = Formula(_MIN if function == "min" else _MAX, formula, other)
        return formula
    if len(given) != 1:
        raise ValueError(f"{function} takes one number")
    if function == "floor":
        return Formula(_FLOOR_DIVIDE, given[0], _number(1.0))
    return _negated(Formula(_FLOOR_DIVIDE, given[0], _number(-1.0)))


def _comparison(sign: ast.cmpop, left: Formula, right: Formula) -> Formula | None:
    """Worth 1 when it holds, and otherwise 0."""
    if isinstance(sign, (ast.Lt, ast.GtE)):
        formula = Formula(_BELOW, left, right)
    elif isinstance(sign, (ast.Gt, ast.LtE)):
        formula = Formula(_BELOW, right, left)
    elif isinstance(sign, (ast.Eq, ast.NotEq)):
        formula = Formula(_EQUAL, left, right)
    else:
        return None
    opposite = isinstance(sign, (ast.GtE, ast.LtE, ast.NotEq))
    return Formula(_SUBTRACT, _number(1.0), formula) if opposite else formula
