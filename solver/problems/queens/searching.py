"""Decides whether a program searched for its answer, or only printed a known one."""

import ast

from ...tracing.syntax import names_in
from .history import BoardHistory

PLAIN_MODULES = {"sys", "argparse", "time", "typing", "__future__"}


def has_searched(history: BoardHistory) -> bool:
    """Return whether the program searched.

    In doubt it has, since a library's work leaves no trace.
    """
    trace = history.trace
    if trace.recursive or trace.cut or trace.script.helpers:
        return True
    ran = set(history.outline.lines)
    for node in ast.walk(trace.script.tree):
        match node:
            case ast.Import(names) if {one.name for one in names} - PLAIN_MODULES:
                return True
            case ast.ImportFrom(module) if module not in PLAIN_MODULES:
                return True
            case ast.Expr() | ast.Assign() | ast.AugAssign() | ast.Return() if node.lineno in ran:
                if _relates_variables(node):
                    return True
            case ast.If(test) | ast.While(test) if node.lineno in ran and _relates_variables(test):
                return True
    return False


def _relates_variables(node: ast.AST) -> bool:
    """Return whether code has a sum, a difference or a shift, as every test of a diagonal does."""
    for part in ast.walk(node):
        match part:
            case ast.BinOp(_, ast.LShift() | ast.RShift()):
                return True
            case ast.BinOp(
                ast.Name() | ast.Subscript() | ast.Call() as left,
                ast.Add() | ast.Sub(),
                ast.Name() | ast.Subscript() | ast.Call() as right,
            ):
                if names_in(left) and names_in(right):
                    return True
    return False
