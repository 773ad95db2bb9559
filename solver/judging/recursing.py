"""Decides whether a run recursed, in the sense that `--require recursion` asks for."""

import ast
from collections import Counter

from ..tracing.records import CALL
from ..tracing.syntax import calls_in, names_in, recursive_names
from ..tracing.trace import Trace


def has_recursed(tree: ast.Module, trace: Trace) -> bool:
    """Return whether the run recursed.

    A decorator's wrapper that is entered twice does not count.
    """
    reentered = {trace.functions[one][0] for one in trace.recursions}
    return bool(reentered - (_relays(tree) - recursive_names(tree))) or _recurses_later(tree, trace)


def _recurses_later(tree: ast.Module, trace: Trace) -> bool:
    """Return whether a function is called again by a lambda that it has returned."""
    lazy = {
        function.name
        for function in ast.walk(tree)
        if isinstance(function, ast.FunctionDef)
        for one in ast.walk(function)
        if isinstance(one, ast.Lambda) and function.name in dict(calls_in(one))
    }
    calls = (trace.functions[raw[3]][0] for raw in trace.raw_steps() if raw[0] == CALL)
    return bool(lazy) and any(times > 1 for name, times in Counter(calls).items() if name in lazy)


def _relays(tree: ast.Module) -> set[str]:
    """Return the names of the functions that call a function which was handed to them."""
    relays = set()
    functions = [one for one in ast.walk(tree) if isinstance(one, ast.FunctionDef)]
    for outer in functions:
        handed = {one.arg for one in outer.args.args}
        for inner in (one for one in ast.walk(outer) if one in functions):
            calls = ((name, call) for name, call in calls_in(inner) if name in handed)
            # `f(f, n - 1)` is a function that calls itself.
            if any(name not in names_in(ast.Tuple(call.args)) for name, call in calls):
                relays.add(vars(inner)["name"])
    return relays
