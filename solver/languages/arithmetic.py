"""What each language's operators give, for the values on which that is certain.

Every method raises `Unsure` for anything else. The nodes are of the program's Python tree; one that
came from JavaScript has its own sign as `sign`.
"""

import ast
import math
import operator
from typing import Any, NamedTuple

from .spelling import UNDEFINED

LARGEST = 2**53


class Unsure(Exception):
    pass


class Opaque(NamedTuple):
    """Stands for an object or a function, of which only a short text is known."""

    text: str


_BINARY: dict[type, Any] = {
    ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv, ast.Mod: operator.mod, ast.BitAnd: operator.and_,
    ast.BitOr: operator.or_, ast.BitXor: operator.xor,
}  # fmt: skip
_COMPARISONS: dict[type, Any] = {
    ast.Eq: operator.eq, ast.NotEq: operator.ne, ast.Lt: operator.lt, ast.LtE: operator.le,
    ast.Gt: operator.gt, ast.GtE: operator.ge, ast.In: lambda entry, all: entry in all,
    ast.NotIn: lambda entry, all: entry not in all,
}  # fmt: skip
_FUNCTIONS: dict[str, Any] = {
    function.__name__: function for function in (len, abs, min, max, sum, int, bool)
}


def _are(kinds: tuple[type, ...], *values: object) -> bool:
    return all(type(value) in kinds for value in values)


def _tried(function: Any, *values: Any) -> Any:
    if any(isinstance(value, Opaque) for value in values):
        raise Unsure
    try:
        return function(*values)
    except (TypeError, ValueError, ArithmeticError, LookupError):
        raise Unsure from None


class Arithmetic:
    """Evaluates operators and built-in functions as Python does."""

    def truth(self, value: Any) -> bool:
        return bool(_tried(bool, value))

    def unary(self, node: ast.UnaryOp, value: Any) -> Any:
        if isinstance(node.op, ast.Not):
            return not self.truth(value)
        if isinstance(node.op, ast.USub) and _are((int, float), value):
            return -value
        raise Unsure

    def binary(self, node: ast.BinOp, left: Any, right: Any) -> Any:
        is_joining = isinstance(node.op, ast.Add) and _are((str, list, tuple), left, right)
        if type(node.op) not in _BINARY or not (is_joining or _are((int, float), left, right)):
            raise Unsure
        return _tried(_BINARY[type(node.op)], left, right)

    def compare(self, node: ast.Compare, sign: ast.cmpop, left: Any, right: Any) -> bool:
        if isinstance(sign, ast.Is | ast.IsNot):
            if not any(side is None or type(side) is bool for side in (left, right)):
                raise Unsure
            return (left is right) == isinstance(sign, ast.Is)
        return bool(_tried(_COMPARISONS[type(sign)], left, right))

    def entry(self, container: Any, key: Any) -> Any:
        return _tried(operator.getitem, container, key)

    def call(self, name: str, values: list[Any]) -> Any:
        """Return what a built-in function, such as `len`, gives for these values."""
        if name not in _FUNCTIONS:
            raise Unsure
        return _tried(_FUNCTIONS[name], *values)


class JavaScriptArithmetic(Arithmetic):
    def truth(self, value: Any) -> bool:
        return value not in (None, False, "", UNDEFINED, b"NaN")

    def unary(self, node: ast.UnaryOp, value: Any) -> Any:
        if vars(node)["sign"] not in "!-":
            raise Unsure
        return super().unary(node, value)

    def binary(self, node: ast.BinOp, left: Any, right: Any) -> Any:
        sign = vars(node)["sign"]
        if sign == "+" and _are((str,), left, right):
            return left + right
        if sign not in ("+", "-", "*", "/", "%") or not _are((int, float), left, right):
            raise Unsure
        result = _tried(math.fmod if sign == "%" else _BINARY[type(node.op)], left, right)
        if not max(abs(result), abs(left), abs(right)) < LARGEST:
            raise Unsure
        return int(result) if result == int(result) else result

    def compare(self, node: ast.Compare, sign: ast.cmpop, left: Any, right: Any) -> bool:
        written = vars(node)["sign"]
        is_text = _are((str,), left, right) and (left + right).isascii()
        if written != "in" and (is_text or _are((int, float), left, right)):
            return super().compare(node, sign, left, right)
        if written == "in" and isinstance(right, dict) and _are((int,), left):
            return left in right
        nothings = [side for side in (left, right) if side is None or side == UNDEFINED]
        if nothings and written in ("==", "!="):
            return bool((len(nothings) == 2) == (written == "=="))
        if written in ("===", "!==") and (nothings or _are((bool,), left, right)):
            return bool((type(left) is type(right) and left == right) == (written == "==="))
        raise Unsure

    def entry(self, container: Any, key: Any) -> Any:
        is_text = isinstance(container, str) and container.isascii()
        if (is_text or isinstance(container, list)) and type(key) is int and key >= 0:
            return super().entry(container, key)
        if isinstance(container, dict) and _are((int, str), key):
            return super().entry(container, key)
        raise Unsure

    def call(self, name: str, values: list[Any]) -> Any:
        """Evaluate a built-in.

        Only JavaScript's `.length` is known, which the tree has as `len`.
        """
        is_text = _are((str,), *values) and "".join(values).isascii()
        if name != "len" or not (is_text or _are((list,), *values)):
            raise Unsure
        return super().call(name, values)
