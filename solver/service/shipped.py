"""The problems' own solutions, run on the inputs that clients name. Everyone shares each run."""

import sys
from collections.abc import Callable
from functools import cache

from ..aliases import Arguments
from ..errors import BadRequest, NotReady
from ..messages import OfSource
from ..problems.catalog import BUILT_IN, OURS, Catalog
from ..problems.inputs import BadInput
from ..problems.problem import Problem
from ..replies import Version
from ..tracing.child_runner import run_in_child
from ..tracing.executor import Executor
from ..tracing.records import MOST_STEPS
from ..tracing.runner import Job, Runner, as_lines
from ..tracing.script import parse
from ..tracing.trace import Trace
from .background import Jobs
from .program_source import ProgramSource

SECONDS = 60.0  # the limit is in steps, which a busy machine or a slow phone must reach too
FILE_SECONDS = 5.0  # for a teacher's solution, in which one step may take any time
AT_ONCE, MOST_WAITING = 2, 24
MOST_KEPT, MOST_BYTES_KEPT = 100, 50_000_000


class NeedsSandbox(BadInput):
    """Reports an input that is or may become code, which only the browser's sandbox may run."""

    def __init__(self) -> None:
        super().__init__("sandbox")
        self.fields = {"sandbox": True}


class ShippedRuns:
    def __init__(self, runner: Runner = run_in_child, seconds: float = SECONDS) -> None:
        self._seconds = seconds
        self._executor = Executor(runner)
        self._jobs = Jobs(_size_of, MOST_BYTES_KEPT, MOST_KEPT, MOST_WAITING, AT_ONCE)

    def source(
        self, request: OfSource, may_run: Callable[[], bool], catalog: Catalog = BUILT_IN
    ) -> ProgramSource:
        """Return a problem's run on an input. A new run waits until `may_run` allows it."""
        problem = catalog.find(request.problem or "")
        name, variant = problem.variant(request.variant)
        given = problem.usual_input if request.input is None else problem.read(request.input)
        if "most" in variant and given[0] > variant["most"]:
            raise BadInput("variant", most=variant["most"])
        driver = (
            problem.driver(given)
            if problem.driver
            else f"print({problem.call(given, variant.get('function'))})"
        )
        text = variant["code"] + (driver and f"\n{driver}\n")
        neighbours = problem.file.neighbours.values() if problem.file else ()
        key = (problem.name, name, problem.write(given), text, *neighbours)
        if not self._jobs.knows(key):
            is_vouched = (problem.name, problem.write(given)) in catalog.vouched
            if sys.platform != "emscripten" and not is_vouched and not problem.is_trusted(given):
                raise NeedsSandbox
            if not may_run():
                raise NotReady(lambda: 1.0)
        source = self._jobs.result(key, lambda: self._run(problem, name, given, text))
        if isinstance(source, BadInput):
            raise BadRequest(str(source), source.phrases)
        return source

    def versions(
        self, request: OfSource, may_run: Callable[[], bool], catalog: Catalog = BUILT_IN
    ) -> list[Version]:
        """Return each version's number of calls, or None where the input is too large for it."""
        versions: list[Version] = []
        for name, variant in catalog.find(request.problem or "").texts["variant"].items():
            if variant.get("offered", True) or name == request.variant:
                other = OfSource(problem=request.problem, input=request.input, variant=name)
                try:
                    calls = self.source(other, may_run, catalog).overview()["calls"]
                except BadRequest as error:
                    if not error.phrases:
                        raise
                    calls = None
                versions.append({"variant": name, "calls": calls})
        return versions

    def _run(
        self, problem: Problem, variant: str, given: Arguments, text: str
    ) -> ProgramSource | BadInput:
        """Run a solution. A refusal is returned and not raised, so that it is cached like a run."""
        file = problem.file
        script = parse(problem.name.removesuffix(OURS).replace("-", "_") + ".py", text)
        job = Job(script.path, text, self._seconds, counts_first=True)
        if file:
            typed = as_lines("\n".join(map(str.strip, given[0].split(";")))) if file.program else ""
            files = {script.path: text} if "__file__" in text else {}
            job = Job(
                script.path,
                text,
                FILE_SECONDS,
                input=typed,
                files=tuple((file.neighbours | files).items()),
                unseen=tuple(problem.variant(variant)[1]["unseen"]),
            )
        trace = self._executor.whole(script, job)
        if file and not file.program and (refusal := _refusal(trace, given)):
            return refusal
        if not file and (trace.ending.cause == "steps" or trace.steps > MOST_STEPS):
            return BadInput("hard", steps=MOST_STEPS)
        if not file and (trace.cut or trace.ending.cause != "done"):
            raise BadRequest("the server is too busy to run that just now; try again soon")
        return ProgramSource(problem.draw(script, trace, given, variant=variant))


def _refusal(trace: Trace, given: Arguments) -> BadInput | None:
    """Return why a teacher's solution cannot be shown on an input. Her own example may raise."""
    cause = trace.ending.cause
    if cause in ("exception", "recursion"):
        is_meant = any(statement.raises for statement in given[1])
        return None if is_meant else BadInput("fails", detail=trace.ending.detail)
    if trace.cut or cause != "done":
        return BadInput("heavy", steps=MOST_STEPS, seconds=f"{FILE_SECONDS:g}")
    return None


@cache
def shared_runs() -> ShippedRuns:
    """Return those of this process."""
    return ShippedRuns()


def _size_of(source: object) -> int:
    return source.size if isinstance(source, ProgramSource) else 0
