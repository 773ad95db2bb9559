"""Decides whether edited copies of a program may run. It prevents accidents, and is no sandbox."""

import ast

from ..languages.syntax import names_in
from .script import Script

MODULES = frozenset(
    "__future__ bisect collections copy dataclasses enum functools heapq itertools math operator "  # noqa: SIM905
    "pprint random string sys time turtle typing".split()
)
OF_SYS = frozenset(("argv", "exit", "maxsize", "setrecursionlimit", "stderr", "stdin", "stdout"))
FORBIDDEN = frozenset(("open", "exec", "eval", "__import__", "__builtins__", "breakpoint"))


def may_edit(script: Script) -> bool:
    if script.language.is_confined:
        return not script.problem
    if script.problem or script.helpers or names_in(script.tree) & FORBIDDEN:
        return False
    return all(map(_is_harmless, ast.walk(script.tree)))


def _is_harmless(node: ast.AST) -> bool:
    match node:
        case ast.Import(names):
            # `sys` is looked for under its own name alone.
            return all(
                name.name in MODULES and not (name.name == "sys" and name.asname) for name in names
            )
        case ast.ImportFrom("sys", names):
            return all(name.name in OF_SYS for name in names)
        case ast.ImportFrom(module, _, level):
            return not level and (module or "").partition(".")[0] in MODULES
        case ast.Attribute(ast.Name("sys"), name):
            return name in OF_SYS
    return True
