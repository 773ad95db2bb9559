"""Runs a problem file's examples on a program, with the teacher's given names.

The *setting* has the `given` code, and the `late` part of it that runs the student's functions; the
`functions` that the program supplies; the given names that it has `copied` unchanged; the `maker`
code around `cases`; the `given_names`; and the name of the teacher's `file`. A case has the
`statements` of an example and its `group`. One that `cases` has `made` also has its number, and
its arguments `packed` if they can be.
"""

import ast
import builtins
import contextlib
import math
import re
import traceback
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import islice
from random import Random
from types import CodeType
from typing import Any, NamedTuple

from ..snapshots import LONGEST_TEXT, NOTHING, Snapshot, described, snapshot, thawed
from ..values import safe_text
from .endings import GivenFailed, ending_of
from .packing import packed, unpacked
from .printed import OutputCollector

GIVEN, EXAMPLE = "<given>", "<example>"  # in place of a file's name, so the tracer passes them by
SEED = 1
ARGUMENTS, THAW = "__arguments__", "__thaw__"  # the second makes objects from their snapshot
MOST_SHOWN = 50  # values of a generator
LONGEST_REPR = 20_000

# A value, its text, all that was printed, the part of that outside the program, the exception as
# doctest writes it, the value's `repr` if that is not its text, and the fields of its Ending.
Observed = tuple[Snapshot, str, str, str, str, str, Any]


class Examples:
    def __init__(
        self,
        setting: dict[str, Any],
        names: dict[str, Any],
        filename: str,
        printed: OutputCollector,
        weighed: Callable[[Any], Any],
    ) -> None:
        """Run the teacher's given code, which the examples and the student's program share.

        `weighed` gets each value before it is written out, and may refuse it.
        """
        self._weighed = weighed
        self._setting, self._names = setting, names
        self._filename, self._printed = filename, printed
        self._given: dict[str, Any] = {"__name__": "program", "__file__": setting["file"]}
        try:
            exec(_compiled(setting["given"]), self._given)
        except Exception as error:
            raise GivenFailed(_message_of(error)) from None
        names.update({name: value for name, value in self._given.items() if name[:2] != "__"})
        self._groups: dict[str, dict[str, Any]] = {}
        self._lost: dict[tuple[str, str], Observed] = {}  # variables that a failure left unset
        self._made: Iterator[tuple[int, Any]] = iter(())
        self._next_made = math.inf

    def result_of(self, case: dict[str, Any]) -> Any:
        """Return what each statement of a case did."""
        if "most_made" in case:
            self._space_for(case)
            made = islice(self._make(), case["most_made"])
            return [self._answer(case["group"], arguments) for arguments in made]
        space = self._space_for(case)
        if "accepts" in case:
            return self._accepts(case, space)
        return [self._run(source, case["group"], space) for source in case["statements"]]

    def prepare_tracing(self, case: dict[str, Any]) -> ast.Module:
        """Run a case's set-up, and return the rest as code for the program's own namespace."""
        space, start = self._space_for(case), case.get("set_up", 0)
        for source in case["statements"][:start]:
            self._run(source, case["group"], space)
        tree = ast.parse("\n".join(case["statements"][start:]))
        for statement in tree.body:
            if isinstance(statement, ast.Expr):
                statement.value = ast.Call(ast.Name("__show__", ast.Load()), [statement.value], [])
        nodes = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
        stored = {node.id for node in nodes if not isinstance(node.ctx, ast.Load)}
        stored |= {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)}
        for node in (node for node in nodes if node.id in space):
            value = space[node.id]
            if self._names.get(node.id, value) is not value and node.id not in stored:
                node.id = f"__{node.id}__"  # the program has given that name another meaning
            self._names[node.id] = value
        self._names["__show__"] = _show
        return tree

    def _space_for(self, case: dict[str, Any]) -> dict[str, Any]:
        if not self._groups:
            self._meet_program()
        space = self._groups.setdefault(case["group"], self._given.copy())
        if case.get("packed"):
            space[ARGUMENTS] = unpacked(case["packed"], self._given)
        elif "made" in case:
            if case["made"] < self._next_made:
                self._made = enumerate(self._make())
            space[ARGUMENTS] = next(arguments for at, arguments in self._made if at == case["made"])
            self._next_made = case["made"] + 1
        return space

    def _meet_program(self) -> None:
        """Give the examples and the program each other's names, once the program has run."""
        names, given = self._names, self._given
        if self._setting["functions"] is None:  # the examples are the program's own
            self._given = names
            names[THAW] = lambda frozen: thawed(frozen, names)
            return
        names.update({name: given[name] for name in self._setting["copied"] if name in given})
        classes = {name: kind for name, kind in given.items() if isinstance(kind, type)}
        twins = {
            names[name]: kind
            for name, kind in classes.items()
            if isinstance(names.get(name), type) and names[name] is not kind
        }
        if twins:  # the teacher's `Node` must count as one of the program's own class `Node`
            names.setdefault("isinstance", lambda value, kind: _is_instance(value, kind, twins))
        for name, call in self._setting["functions"].items():
            with contextlib.suppress(NameError):  # the examples that need it will say so
                given[name] = eval(call, names)
        for statement in self._setting["late"]:
            before = {*given}
            with contextlib.suppress(
                Exception
            ):  # as they will if the student's function fails here
                exec(_compiled(statement), given)
            names.update({name: given[name] for name in given.keys() - before - names.keys()})
        self._printed.take()

    def _make(self) -> Iterator[tuple[Any, ...]]:
        """Yield the arguments that the teacher's `cases` makes."""
        space = self._given.copy()
        exec(_compiled(self._setting["maker"]), space)
        for arguments in space["cases"](Random(SEED)):
            self._printed.take()
            yield arguments if isinstance(arguments, tuple) else (arguments,)

    def _answer(self, function: str, arguments: tuple[Any, ...]) -> tuple[Any, ...]:
        """Return a made case: its arguments in three forms, the call, and what it left of them."""
        given = {name: self._given.get(name) for name in self._setting["given_names"]}
        text, parcel = ", ".join(map(_text_of, arguments)), packed(arguments, given)
        before = snapshot(
            [iter(()) if isinstance(argument, Iterator) else argument for argument in arguments]
        )
        space = self._space_for({"group": function}) | {ARGUMENTS: arguments}
        sources = (f"{function}(*{ARGUMENTS})", f"[*{ARGUMENTS}]")
        return text, before, parcel, *(self._run(source, function, space) for source in sources)

    def _accepts(self, case: dict[str, Any], space: dict[str, Any]) -> tuple[str, ...] | None:
        """Ask the teacher's `accepts` about a result of the call in the last statement."""
        *before, last = case["statements"]
        for source in before:
            self._run(source, case["group"], space)

        def accepts(*arguments: Any, **named: Any) -> Any:
            return self._given["accepts"](thawed(case["accepts"], self._given), *arguments, **named)

        return word_of(lambda: eval(last, space | {case["function"]: accepts}))

    def _run(self, source: str, group: str, space: dict[str, Any]) -> Observed:
        statement = _statement(source)
        unset = (self._lost.get((group, name)) for name in statement.reads)
        observed = next(filter(None, unset), None) or self._observe(statement, space)
        for name in statement.sets:
            self._lost.pop((group, name), None)
            if observed[4]:
                self._lost[group, name] = observed
        return observed

    def _observe(self, statement: "_Statement", space: dict[str, Any]) -> Observed:
        try:
            exec(statement.start, space)
            value = eval(statement.value, space) if statement.value else None
            if value is None:
                return NOTHING, "", *self._printed.take(), "", "", None
            space["_"] = value
            # A later example may go on with a generator that this one only shows.
            is_kept = statement.shows_variable and isinstance(value, Iterator)
            frozen = snapshot(iter(()) if is_kept else self._weighed(value))
            printed, text = self._printed.take(), _text_of(value, frozen)
            return frozen, text, *printed, "", _repr_with_address(value, text), None
        except MemoryError:
            raise
        except (Exception, SystemExit) as error:
            message = _message_of(error)
            ending = ending_of(error, self._filename)
            return NOTHING, "", *self._printed.take(), safe_text(message), "", tuple(ending)


def word_of(accepts: Callable[[], object]) -> tuple[str, ...] | None:
    """Call `accepts`. Return None if it takes the result, and else what it found wrong."""
    try:
        return None if accepts() else ()
    except AssertionError as error:
        match error.args:
            case [("extra" | "missing" | "twice" as kind, entry)]:
                return kind, _text_of(entry)
        return ()
    except Exception:  # a result of the wrong kind
        return ()


class _Statement(NamedTuple):
    start: CodeType
    value: CodeType | None  # of its last expression
    reads: list[str]
    sets: list[str]
    shows_variable: bool


# The search for a fix runs the same examples thousands of times.
@lru_cache(maxsize=512)
def _statement(source: str) -> _Statement:
    tree = ast.parse(source)
    last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
    start = compile(ast.Interactive(tree.body), EXAMPLE, "single", dont_inherit=True)
    value = (
        compile(ast.Expression(last.value), EXAMPLE, "eval") if isinstance(last, ast.Expr) else None
    )
    names = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Name)]
    reads, sets = (
        [name.id for name in names if type(name.ctx) is use] for use in (ast.Load, ast.Store)
    )
    shows_variable = isinstance(last, ast.Expr) and isinstance(last.value, ast.Name)
    return _Statement(start, value, reads, sets, shows_variable)


@lru_cache(maxsize=8)
def _compiled(given: str) -> CodeType:
    return compile(given, GIVEN, "exec", dont_inherit=True)


def _message_of(error: BaseException) -> str:
    """Return the last line of a traceback. The library is slow, and needed only for a few."""
    if type(error).__module__ == "builtins" and not isinstance(error, SyntaxError):
        return f"{type(error).__name__}: {error}".removesuffix(": ") + "\n"
    return traceback.format_exception_only(error)[-1].removeprefix("program.")


def _show(value: object) -> None:
    """Print a value. A generator is run for its first values, or else it would show no step."""
    if isinstance(value, Iterator):
        value = [*islice(value, MOST_SHOWN)]
    if value is not None:
        print(_text_of(value))


def _is_instance(value: object, kind: Any, twins: dict[Any, type]) -> bool:
    kinds = kind if isinstance(kind, tuple) else getattr(kind, "__args__", (kind,))
    return builtins.isinstance(value, (kind, *(twins[kind] for kind in kinds if kind in twins)))


def _repr_with_address(value: object, text: str) -> str:
    """Return the `repr` that `_text_of` has passed over, with the same address in every run."""
    with contextlib.suppress(Exception):
        if not isinstance(value, int | float | str) and (own := repr(value)[:LONGEST_REPR]) != text:
            return safe_text(re.sub(r"(?<= at 0x)\w+", "0", own))
    return ""


def _text_of(value: object, frozen: Snapshot | None = None) -> str:
    """Return a value's `repr`, or its fields where that would only give an address."""
    if callable(value) and (name := getattr(value, "__name__", "")).isidentifier() and not frozen:
        return str(name)
    with contextlib.suppress(Exception):
        if " at 0x" not in (text := repr(value)):
            return safe_text(text[:LONGEST_REPR])
    if frozen or not isinstance(value, Iterator):  # which a snapshot would use up
        return described(frozen or snapshot(value))[:LONGEST_TEXT]
    return "<generator>"
