"""Runs one program as `python FILE` would, under the tracer."""

import ast
import builtins
import contextlib
import importlib
import json
import os
import random
import re
import sys
import types
from collections.abc import Iterator
from typing import Any

from ...ending import Ending
from ...languages.line_facts import LineFacts
from .. import records
from ..values import plain
from .cases import Cases
from .compiling import compiled, remember_source
from .counting import has_more_steps
from .examples import SEED
from .log import Log
from .streams import Streams
from .tracer import Tracer
from .trials import try_each
from .turtle.module import install as install_turtle

# Online judges import these for a `class Solution`, so such a program does not.
JUDGES_MODULES = ("typing", "collections", "itertools", "functools", "math", "copy")
OWN_FRAMES = 30  # of this module below the program's, and of the tracer above them


def prepare(job: dict[str, Any], log: Log) -> tuple[str, LineFacts]:
    """Write the first record, and return the text to run, with n in it, and its lines' facts."""
    text = job["text"]
    if job["replace"]:
        line, column = job["replace"]
        parts = text.encode().split(b"\n")
        before, after = parts[line - 1][:column], parts[line - 1][column:]
        parts[line - 1] = before + re.sub(rb"^\w+", b"%d" % job["n"], after)
        text = b"\n".join(parts).decode()
    lines = LineFacts(ast.parse(text, job["path"]))
    stores, *others = lines.facts
    log.write(records.FACTS, [{line: tuple(one) for line, one in stores.items()}, *others])
    return text, lines


def run(job: dict[str, Any], text: str, lines: LineFacts, log: Log, streams: Streams) -> None:
    filename, call = job["path"], job["call"]
    module = types.ModuleType("program" if call else "__main__")
    module.__file__ = filename
    remember_source(filename, text)
    if call and "Solution" in lines.classes:
        _import_as_judges_do(lines.defined)
    for name in [name for name in sys.modules if name.partition(".")[0] == "solver"]:
        del sys.modules[name]  # the user may have a solver.py of their own
    sys.modules[module.__name__] = module
    sys.path.insert(0, os.path.dirname(filename))
    if folder := job["folder"]:
        sys.path.insert(0, folder)
        if not os.path.isabs(filename):  # it comes from no file, so it stands among the job's
            os.chdir(folder)
    if job["cases"]:
        random.seed(SEED)
    sys.argv = [filename, *job["arguments"]]
    sys.dont_write_bytecode = True  # which would hide a helper's second edit within a second
    sys.setrecursionlimit(sys.getrecursionlimit() + OWN_FRAMES)

    if job["trials"]:
        try_each(job, log, _show)
        return
    code = compiled(text, filename, bool(call))
    install_turtle(log)
    if job["counts_first"] and has_more_steps(code, lines, job["most_steps"]):
        log.end(Ending("steps"))
    install_turtle(log)
    if call:
        cases = Cases(job, vars(module))
        # A file that `--call` calls into may go on to ask its user. A judge of cases must know.
        with contextlib.suppress(*[EOFError] * (not job["cases"])):
            exec(code, vars(module))
        if job["twice"]:
            _show(eval(call, vars(module) | {"n": job["n"]}))
        log.write(records.BEGIN)
        if job["cases"]:
            streams.divert = cases.printed.write
            every = [*map(json.loads, job["cases"])]
            # The short way, so that printing which does not count takes little of the time.
            with contextlib.redirect_stdout(
                cases.printed if sys.stdout is sys.__stdout__ else sys.stdout
            ):
                for case in every[:-1] if job["traces_last"] else every:
                    log.write(records.RESULT, cases.result_of(case))
            if not job["traces_last"]:
                return
            tree = cases.examples.prepare_tracing(every[-1])
            streams.divert = None
        else:
            tree = ast.parse(f"__show__({call}\n)")
            vars(module).update(__show__=_show)
            if "n" in {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}:
                vars(module).update(n=job["n"])
        code = compile(_on_line(tree, job["line"]), filename, "exec", dont_inherit=True)
    log.is_tracing = True
    if job["ends_at_cut"]:
        log.on_cut = lambda: log.end(Ending("steps"))
    sys.settrace(Tracer(filename, lines, log, streams.catch_up, job["unseen"]).on_call)
    try:
        exec(code, vars(module))
        if not sys.gettrace():  # an error in the tracer's frames ends it, even one that is caught
            log.cut()
    finally:
        sys.settrace(None)
        log.is_tracing = False


def _on_line(tree: ast.Module, line: int) -> ast.Module:
    """Return the tree with all of it said to stand on one line of the program."""
    for node in ast.walk(tree):
        if isinstance(node, ast.stmt | ast.expr) or hasattr(node, "lineno"):
            vars(node).update(lineno=line, end_lineno=line, col_offset=0, end_col_offset=0)
    return tree


def _import_as_judges_do(own_names: set[str]) -> None:
    """Provide the names that online judges import, except those that the file defines."""
    for module in map(importlib.import_module, JUDGES_MODULES):
        vars(builtins).setdefault(module.__name__, module)
        for name, value in vars(module).items():
            is_public = name[0].isupper() or (callable(value) and name[0] != "_" and len(name) > 3)
            if is_public and name not in own_names:
                vars(builtins).setdefault(name, value)


def _show(result: object) -> None:
    """Print a result as the interactive prompt would."""
    if isinstance(result, Iterator):
        result = list(result)
    if result is not None:
        print(plain(result, None))
