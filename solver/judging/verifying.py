"""Runs problem files' solutions on their own cases, to find the mistakes that only a run shows."""

import ast
import re
from collections.abc import Iterator, Sequence, Sized
from typing import cast

from msgspec.structs import replace

from ..ending import Ending
from ..errors import BadRequest
from ..languages.javascript.language import JAVASCRIPT
from ..languages.python import PYTHON
from ..languages.syntax import bound_names, used_names
from ..problems.record import FIRST_MADE, MOST_MADE, Example, FileMistake, ProblemFile, Statement
from ..tracing.executor import Executor
from ..tracing.snapshots import Form
from .cases.case import one_line
from .cases.expecting import Expectation, matches
from .cases.javascript import NotPlain
from .cases.key import (
    SECONDS,
    AnswerKey,
    Made,
    Observed,
    files_for,
    key_cases,
    key_from,
    key_of,
    remember,
    solution_job,
)
from .dialects import PythonDialect
from .making_cases import CaseMaker
from .suite import Seen, Suite

BATCH_SECONDS = 2.0


def verify(files: Sequence[ProblemFile], executor: Executor) -> Iterator[ProblemFile | FileMistake]:
    """Run each file's solution. Yield the file with what was learnt, or else its mistake."""
    checked = [*_run_all(files, executor)]
    asked = {
        at: _questions(file, executor)
        for at, file in enumerate(checked)
        if isinstance(file, ProblemFile) and file.has_accepts
    }
    shared = {at: pair for at, pair in asked.items() if _may_share(checked[at])}
    batch = [case for suite, seen in shared.values() for case in suite.asking(seen)[0]]
    results = executor.run(solution_job(batch, BATCH_SECONDS)).results if len(shared) > 1 else []
    for at, outcome in enumerate(checked):
        if at in asked and isinstance(outcome, ProblemFile):
            suite, seen = asked[at]
            cases, places = suite.asking(seen)
            count = len(cases) if at in shared else 0
            own, results = results[:count], results[count:]
            is_answered = len(own) == len(cases)
            flaws = [own[place] for place in places] if is_answered else suite.accepts(seen)
            if refusals := [
                case for (case, _), flaw in zip(seen, flaws, strict=True) if flaw is not None
            ]:
                cause = "`accepts` refuses the solution's own answer, or fails on it"
                refused = one_line(refusals[0].call)
                outcome = FileMistake(outcome.hook_lines["accepts"], cause, refused)
        yield outcome


def _run_all(
    files: Sequence[ProblemFile], executor: Executor
) -> Iterator[ProblemFile | FileMistake]:
    """Run the files' solutions. Yield each file with what was learnt, or else its mistake.

    They share one process, since starting one takes longer than most solutions. A file at which
    that process stops is run again alone.
    """
    results: list[object] = []
    for at, file in enumerate(files):
        own: list[object] = []
        if _may_share(file):
            if not results and files[at + 1 :]:
                batch = [
                    case for file in filter(_may_share, files[at:]) for case in key_cases(file)
                ]
                results = executor.run(solution_job(batch, BATCH_SECONDS)).results
            count = len(key_cases(file))
            own, results = results[:count], results[count:]
        try:
            if len(own) < len(key_cases(file)):
                file, own = _run_alone(file, executor)
            if file.maker and len(cast(Sized, own[-1])) > file.most_made == MOST_MADE:
                file = _with_first_cases(file, f"yields more than {MOST_MADE:,} cases")
            key = key_from(file, own)
            if _failing_case(file, key.made[FIRST_MADE:]):
                file = _with_first_cases(file, "yields a case on which the solution fails")
            yield _checked(file, key_from(file, own), executor)
        except FileMistake as mistake:
            yield mistake


def _may_share(file: ProblemFile | FileMistake) -> bool:
    """Return whether a file only defines names, and so leaves its process as it found it."""
    if isinstance(file, FileMistake) or files_for(file, "", file.neighbours):
        return False
    return not any(part.is_unseen for part in (*file.given, *file.solution))


def _with_first_cases(file: ProblemFile, why: str) -> ProblemFile:
    line = file.hook_lines["cases"]
    warning = f"line {line}: `cases` {why}, so only the first {FIRST_MADE} are judged"
    return replace(file, most_made=FIRST_MADE, warnings=(*file.warnings, warning))


def _run_alone(file: ProblemFile, executor: Executor) -> tuple[ProblemFile, list[object]]:
    """Return the results of a file's own run, and the file, which may now have fewer cases."""
    cases = key_cases(file)
    trace = executor.run(solution_job(cases, file=file))
    done, ending = len(trace.results), trace.ending
    if done == len(cases):
        return file, trace.results
    if done > len(file.examples) and file.most_made > FIRST_MADE:
        why = f"takes more than {SECONDS:g} s" if ending.cause == "time" else "stops with an error"
        return _run_alone(_with_first_cases(file, why), executor)
    if not done:
        line, what = ending.line, "the file's top level"
    elif done <= len(file.examples):
        line, what = file.examples[done - 1].statements[-1].line, "this example"
    else:
        line, what = file.hook_lines["cases"], "`cases`, or the solution on what it yields,"
    if ending.cause == "time":
        raise FileMistake(line, f"{what} did not end within {SECONDS:g} s")
    raise FileMistake(line, f"{what} stopped with {_name_of(ending)}", ending.detail)


def _name_of(ending: Ending) -> str:
    """Return an error's type alone, as its message may reveal the solution.

    An import's is kept whole.
    """
    is_import = ending.detail.startswith(("ModuleNotFoundError", "ImportError"))
    return ending.detail if is_import else ending.detail.partition(":")[0] or ending.cause


def _checked(file: ProblemFile, key: AnswerKey, executor: Executor) -> ProblemFile:
    examples = tuple(
        replace(
            example,
            statements=tuple(
                _split(file, *pair) for pair in zip(example.statements, seen, strict=True)
            ),
        )
        for example, seen in zip(file.examples, key.examples, strict=True)
    )
    if made := _failing_case(file, key.made):
        cause = f"the solution stops with {_name_of(Ending(*made.call.ending))} on one of `cases`"
        call = f"{file.functions[-1].name}({one_line(made.text)})"
        raise FileMistake(file.hook_lines["cases"], cause, f"{call}: {made.call.raised.strip()}")
    functions = []
    for function in file.functions:
        seen = [
            observed
            for example, all in zip(examples, key.examples, strict=True)
            if example.owner == function.name
            for observed in all
        ]
        calls = [made.call for made in key.made] if function is file.functions[-1] else []
        prints = any(observed.printed != observed.outside for observed in (*seen, *calls))
        functions.append(
            replace(
                function,
                prints=prints,
                returns=_returns(function.name, examples) or any(call.text for call in calls),
            )
        )
    file = replace(file, examples=examples, functions=tuple(functions))
    remember(file, key)
    file = replace(file, is_plain=_is_plain(file, key, executor))
    remember(file, key)
    return file


def _returns(name: str, examples: Sequence[Example]) -> bool:
    """Return whether any example uses the value that the function returns."""
    for statement in (statement for example in examples for statement in example.statements):
        tree = ast.parse(statement.source)
        match tree.body:
            case [ast.Expr(ast.Call(ast.Name(called)))] if called == name:
                if statement.value:
                    return True
            case _ if name in used_names(tree):
                return True
    return False


def _split(file: ProblemFile, statement: Statement, seen: Observed) -> Statement:
    """Return the statement with its wanted text split into what is printed and what is returned."""
    lines = statement.want.count("\n")
    value_lines = seen.text.count("\n") + 1 if seen.text else 0
    printed_lines = max(0, lines - value_lines) if seen.printed else 0 if seen.text else lines
    split = replace(statement, printed_lines=0 if statement.raises else printed_lines)
    expectation = Expectation(split, any_order=file.any_order)
    if statement.raises or seen.raised:
        is_right = expectation.raises_rightly(seen)
    else:
        is_right = expectation.prints_rightly(seen) and not expectation.flaw(seen)
        is_right = is_right or (
            not seen.text and matches(statement.want, seen.printed, statement.flags)
        )
    if is_right:
        return split
    if expectation.passes_doctest(seen):
        return replace(split, is_one_text=True)
    did = seen.raised or seen.printed + seen.text
    cause = "the solution does not give what this example says"
    if seen.raised and not statement.raises:
        cause = f"this example stops with {_name_of(Ending(*seen.ending))}"
    wanted = one_line(statement.raises or statement.want, " ⏎ ") or "nothing"
    secret = f"{one_line(statement.source)} gives {one_line(did, ' ⏎ ') or 'nothing'}, not {wanted}"
    raise FileMistake(statement.line, cause, secret)


def _failing_case(file: ProblemFile, cases: Sequence[Made]) -> Made | None:
    """Return a generated case on which the solution raises an error that no example raises."""
    statements = (statement for example in file.examples for statement in example.statements)
    told = {
        statement.raises.partition(":")[0].strip() for statement in statements if statement.raises
    } | {""}
    return next(
        (case for case in cases if case.call.raised.partition(":")[0].strip() not in told), None
    )


def _questions(file: ProblemFile, executor: Executor) -> tuple[Suite, list[Seen]]:
    """Return the solution's own answers that `accepts` would be asked about."""
    suite, key = Suite(file, PYTHON, executor), key_of(file, executor)
    cases = CaseMaker(file, PythonDialect(file)).all_in(key)
    every = zip(cases, [*key.examples, *([made.call] for made in key.made)], strict=True)
    return suite, [(case, seen) for case, seen in every if case.expectations[-1].has_accepts]


def _is_plain(file: ProblemFile, key: AnswerKey, executor: Executor) -> bool:
    """Return whether JavaScript can be asked every case, and can give every answer."""
    seen = [observed for example in key.examples for observed in example] + [
        made.call for made in key.made
    ]
    if any(
        observed.raised or re.search(r"[][(){}']|True|False|None|\d\.0\b", observed.printed)
        for observed in seen
    ):
        return False  # Python's own way to write a value
    if not all(
        _is_data(form)
        for form in [
            *(observed.value[0] for observed in seen),
            *(made.arguments[0] for made in key.made),
        ]
    ):
        return False
    trees = [ast.parse(source) for example in file.examples for source in example.sources]
    known = {name for tree in trees for name in bound_names(tree)} | {
        function.name for function in file.functions
    }
    if {name for tree in trees for name in used_names(tree)} - known - {"len", "print"}:
        return False
    try:
        Suite(file, JAVASCRIPT, executor)
    except (NotPlain, BadRequest, SyntaxError):
        return False
    return True


def _is_data(form: Form) -> bool:
    if isinstance(form, dict):
        ((kind, form),) = form.items()
        if kind == "dict":
            return all(type(key) in (str, int) and _is_data(entry) for key, entry in form)
        if kind not in ("tuple", "set"):
            return False
    if isinstance(form, list):
        return all(map(_is_data, form))
    return not isinstance(form, float) or abs(form) < 1e308
