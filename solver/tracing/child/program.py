"""Runs one program as `python FILE` would, under the tracer."""

import ast
import builtins
import contextlib
import importlib
import os
import re
import sys
import types
from collections.abc import Iterator
from typing import Any

from .. import records
from ..records import Ending
from ..values import plain, safe_text
from .cases import call_each
from .counting import has_more_steps
from .lines import Lines
from .log import Log
from .streams import Streams
from .tracer import Tracer
from .trials import try_each

# Online judges import these for the programs that they call, so such programs do not.
JUDGES_MODULES = ("typing", "collections", "itertools", "functools", "math", "copy")
PYTHON_2_NAMES = ("xrange", "raw_input", "unicode")
OWN_FRAMES = 30  # of this module below the program's, and of the tracer above them


def prepare(job: dict[str, Any], log: Log) -> tuple[str, Lines]:
    """Gives the text to run, with n in it. Writes the first record."""
    text = job["text"]
    if job["replace"]:
        line, column = job["replace"]
        parts = text.encode().split(b"\n")
        before, after = parts[line - 1][:column], parts[line - 1][column:]
        parts[line - 1] = before + re.sub(rb"^\w+", b"%d" % job["n"], after)
        text = b"\n".join(parts).decode()
    lines = Lines(ast.parse(text, job["path"]))
    stores, *others = lines.facts
    log.write(records.FACTS, [{line: tuple(one) for line, one in stores.items()}, *others])
    return text, lines


def run(job: dict[str, Any], text: str, lines: Lines, log: Log, streams: Streams) -> None:
    filename, call = job["path"], job["call"]
    module = types.ModuleType("program" if call else "__main__")
    module.__file__ = filename
    if call:
        _import_as_judges_do(lines.defined)
    for name in [name for name in sys.modules if name.partition(".")[0] == "solver"]:
        del sys.modules[name]  # the user may have a solver.py of their own
    sys.modules[module.__name__] = module
    sys.path.insert(0, os.path.dirname(filename))
    sys.argv = [filename, *job["arguments"]]
    sys.dont_write_bytecode = True  # which would hide a helper's second edit within a second
    sys.setrecursionlimit(sys.getrecursionlimit() + OWN_FRAMES)

    if job["trials"]:
        try_each(job, log, _show)
        return
    code = compile(text, filename, "exec", dont_inherit=True)
    if job["counts_first"] and has_more_steps(code, lines, job["most_steps"]):
        log.end(Ending("steps"))
    if call:
        # A file that `--call` calls into may go on to ask its user. A judge of cases must know.
        with contextlib.suppress(*[EOFError] * (not job["cases"])):
            exec(code, vars(module))
        if job["twice"]:
            _show(eval(call, vars(module) | {"n": job["n"]}))
        log.write(records.BEGIN)
        if job["cases"]:
            streams.is_muted = True
            call_each(call, job["cases"], vars(module), log)
            return
        expression = ast.parse(f"__show__({call}\n)", mode="eval")
        for node in ast.walk(expression):
            if hasattr(node, "lineno"):
                node.lineno = node.end_lineno = job["line"]  # type: ignore[attr-defined]
                node.col_offset = node.end_col_offset = 0  # type: ignore[attr-defined]
        code = compile(expression, filename, "eval", dont_inherit=True)
        vars(module).update(__show__=_show)
        if any(isinstance(node, ast.Name) and node.id == "n" for node in ast.walk(expression)):
            vars(module).update(n=job["n"])
    log.is_tracing = True
    sys.settrace(Tracer(filename, module.__name__, lines, log, streams.catch_up).on_call)
    try:
        exec(code, vars(module))
        if not sys.gettrace():  # an error in the tracer's frames ends it, even one that is caught
            log.cut()
    finally:
        sys.settrace(None)
        log.is_tracing = False


def _import_as_judges_do(own_names: set[str]) -> None:
    """A library's function never stands in for one of the same name that the file defines."""
    for module in map(importlib.import_module, JUDGES_MODULES):
        vars(builtins).setdefault(module.__name__, module)
        for name, value in vars(module).items():
            is_public = name[0].isupper() or (callable(value) and name[0] != "_" and len(name) > 3)
            if is_public and name not in own_names:
                vars(builtins).setdefault(name, value)


def _show(result: object) -> None:
    """As the interactive prompt does."""
    if isinstance(result, Iterator):
        result = list(result)
    if result is not None:
        print(plain(result, None))


def ending_of(error: BaseException, filename: str, starved_at: int) -> Ending:
    lines, trail = [], error.__traceback__
    while trail:
        lines += [trail.tb_lineno] * (trail.tb_frame.f_code.co_filename == filename)
        trail = trail.tb_next
    lines = [line or 0 for line in lines] or [0]
    return _ending(error, lines, starved_at)._replace(origin=lines[0])


def _ending(error: BaseException, lines: list[int], starved_at: int) -> Ending:
    """`lines` are those of the program's open calls, from the outermost."""
    line = lines[-1]
    if isinstance(error, SystemExit):
        return Ending("exit" if error.code in (None, 0) else "failure", line, _brief(error.code))
    if isinstance(error, EOFError) or (line and line == starved_at):
        return Ending("input", line)
    if isinstance(error, RecursionError):
        return Ending(
            "recursion", max(set(lines), key=lines.count), "RecursionError", depth=len(lines)
        )
    if isinstance(error, MemoryError):
        return Ending("memory", line)
    if isinstance(error, NameError) and error.name in PYTHON_2_NAMES:
        return Ending("python2", line, error.name)
    name = type(error).__name__
    return Ending("exception", line, f"{name}: {_brief(error)}".removesuffix(": "))


def _brief(value: object) -> str:
    return safe_text(" ".join(str(value)[:200].split()))
