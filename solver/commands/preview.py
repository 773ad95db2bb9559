"""`check --problem PATH`: tests a problem file, and prints what students will see."""

import contextlib
import re
import textwrap
from collections.abc import Iterator

import click
from msgspec.structs import replace

from ..aliases import Json
from ..judging.cases.key import key_of
from ..judging.judges import judge
from ..judging.options import ProblemOptions, ProgramOptions
from ..judging.submission import find_submission
from ..judging.terminal import printable
from ..languages.javascript.language import JAVASCRIPT
from ..languages.known import LANGUAGES
from ..phrases import say
from ..problems.catalog import Catalog
from ..problems.input_forms import BadInput
from ..problems.problem import Problem
from ..problems.record import ProblemFile, as_listing
from ..teaching.course import problem_warnings
from ..teaching.exercises import exercises
from ..tracing.child_runner import run_in_child
from ..tracing.executor import Executor
from ..tracing.records import IS_CUT
from ..tracing.script import parse
from .programs import find_problem, problem_files_for
from .terminal import Refusal, emit


def preview(named: str, lang: str) -> None:
    try:
        catalog, problem = find_problem(named, problem_files_for(named))
    except Refusal as error:
        raise click.ClickException(error.message) from None  # here the file is what is judged
    file = problem.file
    if file.is_ours:
        raise click.UsageError(
            "name the submissions to check, or give --problem the path of a file"
        )
    for warning in (
        *problem_warnings(catalog),
        *_slips_of_solutions(file),
        *_slips_of_settings(problem),
    ):
        click.echo(printable(f"Warning: {warning}"), err=True)
    lines = [say("preview.ready", file=file.file_name, name=file.name).plain(lang), ""]
    lines += [file.title[lang], file.statement[lang]]
    if file.program:
        lines += ["", say("preview.program").plain(lang)]
    else:
        lines += _exercise(file, exercises(catalog)[file.name], lang)
    if file.versions and not file.is_homework:
        versions, given = ", ".join(file.versions), problem.texts["input"]
        lines.append(say("preview.versions", input=given, versions=versions).plain(lang))
    emit(printable(line.expandtabs(4)) + "\n" for line in "\n".join(lines).split("\n"))


def _slips_of_solutions(file: ProblemFile) -> Iterator[str]:
    """Judge the file's own solutions as a student's would be, `REQUIRE` included."""
    catalog = Catalog([replace(file, given_neighbours=file.neighbours)])
    if file.javascript and not file.is_plain:
        cause = "it has JAVASCRIPT, but its cases are not plain data, so only Python can answer it"
        yield f"{file.file_name}: {cause}"
    solutions = {
        "solution.py": as_listing(file.solution),
        f"solution{JAVASCRIPT.suffixes[0]}": file.javascript if file.is_plain else "",
    }
    for name, text in ((name, text) for name, text in solutions.items() if text):
        verdict = judge(parse(name, text), ProblemOptions(problem=file.name, catalog=catalog))
        if verdict.verdict != "correct":
            language = parse(name, text).language.title
            cause = f"its own {language} solution would not pass: {verdict.message()}"
            yield f"{file.file_name}: {cause}"


def _slips_of_settings(problem: Problem) -> Iterator[str]:
    """Yield a warning for a starter that cannot be run, and for each version that goes wrong."""
    file = problem.file
    if starter := file.starters.get("python"):
        script = parse("starter.py", starter.replace("{hints}", "pass"))
        if script.problem or not find_submission(script, problem.functions[-1]):
            yield f"{file.file_name}: STARTER must be Python that defines {problem.functions[-1]}"
    for name, variant in problem.texts["variant"].items():
        if name not in file.versions or not file.versions[name].code:
            continue
        if variant["function"]:  # it answers another question, so it only has to run
            with contextlib.suppress(BadInput):
                text = problem.program_for(variant, problem.usual_input)
                verdict = judge(parse("version.py", text), ProgramOptions(as_queens=False))
                if verdict.verdict == "crashed":
                    yield f"{file.file_name}: the version {name} fails: {verdict.message()}"
            continue
        options = ProblemOptions(problem=file.name, catalog=Catalog([file]))
        verdict = judge(parse("version.py", variant["code"]), options)
        if verdict.verdict in ("wrong", "crashed") and "require" not in (verdict.reason or ""):
            yield f"{file.file_name}: the version {name} is wrong: {verdict.message()}"


def _exercise(file: ProblemFile, exercise: Json, lang: str) -> Iterator[str]:
    def said(key: str, **values: str | int) -> str:
        return say(f"preview.{key}", **values).plain(lang)

    yield from map(said, exercise["rules"])
    examples = "".join(
        ">>> " + statement.source.replace("\n", "\n... ") + "\n" + statement.want
        for example in file.for_students().examples
        for statement in example.statements
    )
    neighbours = "".join(
        f"\n# {name}\n{_shown(name, text)}" for name, text in file.given_neighbours.items()
    )
    blocks = {
        "given": as_listing(dict.fromkeys([*file.given, *file.checker])) + neighbours,
        "starter": exercise["python"]["starter"][lang],
        "examples": examples,
    }
    for key, code in blocks.items():
        yield from ("", said(key), textwrap.indent(code.rstrip(), "    ")) if code else ()
    made = len(key_of(file, Executor(run_in_child)).made)
    languages = ", ".join(
        language.title for name, language in LANGUAGES.items() if name in exercise
    )
    yield ""
    yield said("cases", examples=len(file.examples), made=made, languages=languages)
    yield said("homework" if file.is_homework else "public")


def _shown(name: str, text: str) -> str:
    """Return what the preview shows of a given file: a module's code, and nothing of data."""
    code = text.replace(f"{IS_CUT} = True\n", "") if name.endswith(".py") else ""
    return re.sub(r"\n{3,}", "\n\n", code).lstrip()
