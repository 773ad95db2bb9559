"""Whether a program is about queens at all. Any list of small numbers can pass for a board."""

import ast
import re
from collections.abc import Iterator
from itertools import combinations, pairwise

from ...tracing.syntax import last_name, names_in
from .boards.shapes import Queens, first_clash, is_solution

_PUZZLE = re.compile(
    r"(\bn|\d|eight|four|six|the)[\s_-]*queens|queens?[\s_-]*(puzzle|problem)|皇后", re.I
)
_NAME = re.compile("queen|皇后", re.I)


def says_so(tree: ast.Module, text: str) -> bool:
    """Whether its words name the puzzle, or it tests for a diagonal by distances."""
    functions = (
        node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef | ast.ClassDef)
    )
    names = {node.name for node in functions}
    if _PUZZLE.search(text) or any(map(_NAME.search, names)):
        return True
    return any(_compares_distances(node) for node in ast.walk(tree))


def hints_so(tree: ast.Module) -> bool:
    """Whether it has a sign of the puzzle that is enough beside a board, but not alone."""
    nodes = list(ast.walk(tree))
    named = any(map(_NAME.search, names_in(tree)))
    shifts = {type(node.op) for node in nodes if isinstance(node, ast.BinOp)} >= {
        ast.LShift,
        ast.RShift,
    }
    looked_up = {pair for node in nodes for part in _tested(node) for pair in _signed_pairs(part)}
    both_diagonals = any((one, other, not same) in looked_up for one, other, same in looked_up)
    return named or shifts or both_diagonals or any(map(_compares_diagonals, nodes))


def plays_so(positions: list[Queens], n: int) -> bool:
    """Whether its board fills up as only a search for queens would fill it."""
    built_on = [one for one, later in pairwise(positions) if len(later) > len(one) > 1]
    evident = len(built_on) > 3 or any(is_solution(one, n) for one in positions)
    return n > 3 and evident and bool(built_on) and not any(map(first_clash, built_on))


def _is_distance(node: ast.AST) -> bool:
    match node:
        case ast.Call(func=function, args=[ast.BinOp(op=ast.Sub())]):
            return last_name(function) in ("abs", "fabs")
    return False


def _is_difference(node: ast.AST) -> bool:
    """Of two variables: `n - 1` is none."""
    if isinstance(node, ast.Tuple | ast.List | ast.Set):
        return any(map(_is_difference, node.elts))
    subtracts = isinstance(node, ast.BinOp) and isinstance(node.op, ast.Sub)
    return _is_distance(node) or (subtracts and bool(names_in(node.left) and names_in(node.right)))  # type: ignore[attr-defined]


def _sides(node: ast.AST) -> list[ast.expr]:
    """Of a test for equality."""
    match node:
        case ast.Compare(left, [ast.Eq() | ast.NotEq() | ast.In() | ast.NotIn()], [right]):
            return [left, right]
    return []


def _compares_distances(node: ast.AST) -> bool:
    """As in `abs(c - col) == row - r`."""
    sides = _sides(node)
    return any(map(_is_distance, sides)) and all(map(_is_difference, sides))


def _compares_diagonals(node: ast.AST) -> bool:
    """As in `r + c == row + col`, or `abs(c - col) == gap`."""
    sides = _sides(node)
    pairs = bool(sides) and all(any(_signed_pairs(side)) for side in sides)
    return pairs or any(
        _is_distance(side) and names_in(other)
        for side, other in zip(sides, sides[::-1], strict=True)
    )


def _tested(node: ast.AST) -> list[ast.expr]:
    """The expressions that it looks up or collects."""
    match node:
        case ast.Subscript(slice=part) | ast.SetComp(elt=part) | ast.GeneratorExp(elt=part):
            return [part]
        case ast.Assign(value=ast.Tuple(elts=parts)):
            return parts
        case ast.Assign(value=part):
            return [part]
    return _sides(node)


def _signed_pairs(node: ast.expr) -> Iterator[tuple[str, str, bool]]:
    """Each two variables of a sum, and whether they have the same sign."""
    terms: dict[str, bool] = {}
    waiting = [(node, True)]
    while waiting and len(terms) < 8:
        term, positive = waiting.pop()
        match term:
            case ast.BinOp(left, ast.Add() | ast.Sub() as sign, right):
                waiting += [(left, positive), (right, positive == isinstance(sign, ast.Add))]
            case _ if names := names_in(term):
                terms[" ".join(sorted(names))] = positive
    for one, other in combinations(sorted(terms), 2):
        yield one, other, terms[one] == terms[other]
