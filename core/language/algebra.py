"""Whether two formulas have the same value. It runs as a process of its own, which can be stopped.

Each line of its input is two lists of `Formula.parts`, and each line of its output is true, false or null.
"""

import ast
import json
import operator
import sys
from collections.abc import Callable
from itertools import pairwise
from typing import Any, NamedTuple

import sympy

_OPERATIONS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}
_FUNCTIONS = {name: getattr(sympy, name) for name in ("sqrt", "sin", "cos", "tan", "exp", "log")}
_FUNCTIONS |= {"ln": sympy.log, "abs": sympy.Abs}
_CONSTANTS = {"pi": sympy.pi, "e": sympy.E, "i": sympy.I}
# Each relation as one with zero on its right, and whether its sides change places for that.
_RELATIONS = {
    ast.Eq: ("=", 1),
    ast.NotEq: ("!=", 1),
    ast.Lt: ("<", 1),
    ast.LtE: ("<=", 1),
    ast.Gt: ("<", -1),
    ast.GtE: ("<=", -1),
}
_LARGEST_POWER = 1000


class Relation(NamedTuple):
    kind: str
    difference: Any


def _value(node: ast.expr) -> Any:
    match node:
        case ast.Constant(str(number)):
            return sympy.Rational(number.rstrip("."))
        case ast.Name(name):
            return _CONSTANTS[name] if name in _CONSTANTS else sympy.Symbol(name, real=True)
        case ast.UnaryOp(sign, operand):
            return _OPERATIONS[type(sign)](_value(operand))
        case ast.BinOp(left, sign, right):
            second = _value(right)
            if isinstance(sign, ast.Pow) and second.is_Rational and abs(second) > _LARGEST_POWER:
                raise OverflowError
            return _OPERATIONS[type(sign)](_value(left), second)
        case ast.Call(ast.Name(name), [argument]):
            return _FUNCTIONS[name](_value(argument))
    raise ValueError


def _relations(node: ast.Compare) -> list[Relation]:
    sides = pairwise(map(_value, [node.left, *node.comparators]))
    kinds = (_RELATIONS[type(sign)] for sign in node.ops)
    return [Relation(kind, turn * (a - b)) for (kind, turn), (a, b) in zip(kinds, sides, strict=True)]


def _is_zero(value: Any) -> bool:
    return bool(sympy.expand(value) == 0 or value.equals(0))


def _same_relation(one: Relation, other: Relation) -> bool:
    """Both sides may be multiplied by a number, which for an inequality must be positive."""
    if one.kind != other.kind:
        return False
    if one.difference.is_number or other.difference.is_number:
        return _is_zero(one.difference - other.difference)
    ratio = sympy.simplify(one.difference / other.difference)
    return bool(ratio.is_number and (ratio.is_positive or (ratio.is_negative and "<" not in one.kind)))


def _match(ones: list[Any], others: list[Any], same: Callable[[Any, Any], bool]) -> bool:
    """In any order."""
    return all(any(same(a, b) for b in others) for a in ones) and all(
        any(same(a, b) for a in ones) for b in others
    )


def _stated(node: ast.expr) -> ast.expr:
    """`x = 2` gives the value 2."""
    match node:
        case ast.Compare(ast.Name(), [ast.Eq()], [value]):
            return value
    return node


def _same(one: ast.expr, other: ast.expr) -> bool:
    if isinstance(one, ast.Compare) and isinstance(other, ast.Compare):
        return _match(_relations(one), _relations(other), _same_relation)
    values = [_stated(one), _stated(other)]
    if any(isinstance(value, ast.Compare) for value in values):
        return False
    return _is_zero(_value(values[0]) - _value(values[1]))


def same_value(ones: list[str], others: list[str]) -> bool | None:
    """None if it cannot be worked out."""
    trees = [[ast.parse(part, mode="eval").body for part in parts] for parts in (ones, others)]
    try:
        return _match(trees[0], trees[1], _same)
    except (ArithmeticError, ValueError, TypeError, KeyError, RecursionError, MemoryError):
        return None


if __name__ == "__main__":
    print("ready", flush=True)
    for line in sys.stdin:
        print(json.dumps(same_value(*json.loads(line))), flush=True)
