"""The problems' own solutions, run on the inputs that clients name. Everyone shares each run."""

from collections.abc import Callable
from functools import cache

from ..aliases import Json
from ..errors import BadRequest, NotReady
from ..messages import OfSource
from ..problems import catalog
from ..problems.case import Case
from ..problems.inputs import BadInput
from ..problems.problem import Arguments
from ..tracing.child_runner import run_in_child
from ..tracing.executor import Executor
from ..tracing.records import MOST_STEPS
from ..tracing.runner import Job, Runner
from ..tracing.script import parse
from .jobs import Jobs
from .source import ProgramSource

SECONDS = 60.0  # the limit is in steps, which a busy machine or a slow phone must reach too
AT_ONCE, MOST_WAITING = 2, 24
MOST_KEPT, MOST_BYTES_KEPT = 100, 50_000_000


class ShippedRuns:
    def __init__(self, runner: Runner = run_in_child, seconds: float = SECONDS) -> None:
        self._seconds = seconds
        self._executor = Executor(runner)
        self._jobs = Jobs(_size_of, MOST_BYTES_KEPT, MOST_KEPT, MOST_WAITING, AT_ONCE)

    def source(self, request: OfSource, may_run: Callable[[], bool]) -> ProgramSource:
        """`may_run` spends the client's allowance. Past that, a new run waits."""
        entry = catalog.find(request.problem or "")
        name, variant = entry.variant(request.variant)
        problem = entry.problem
        arguments = problem.read(entry.texts["input"] if request.input is None else request.input)
        if "most" in variant and arguments[0] > variant["most"]:
            raise BadInput("variant", most=variant["most"])
        key = (entry.name, name, problem.write(arguments))
        if not self._jobs.knows(key) and not may_run():
            raise NotReady(lambda: 1.0)
        source = self._jobs.result(key, lambda: self._run(entry, name, arguments))
        if source is None:
            raise BadInput("hard", steps=MOST_STEPS)
        return source

    def versions(self, request: OfSource, may_run: Callable[[], bool]) -> list[Json]:
        """The count of calls of each, or None where the input is too large for it."""
        versions = []
        for name, variant in catalog.find(request.problem or "").texts["variant"].items():
            if variant.get("offered", True) or name == request.variant:
                other = OfSource(problem=request.problem, input=request.input, variant=name)
                try:
                    calls = self.source(other, may_run).overview()["calls"]
                except BadInput:
                    calls = None
                versions.append({"variant": name, "calls": calls})
        return versions

    def _run(self, entry: catalog.Entry, name: str, arguments: Arguments) -> ProgramSource | None:
        """The input has been read as numbers, so nothing that a client wrote is in the code."""
        variant, problem = entry.texts["variant"][name], entry.problem
        text = f"{variant['code']}\nprint({problem.call(arguments, variant.get('function'))})\n"
        script = parse(f"{entry.folder}.py", text)
        trace = self._executor.whole(
            script, Job(script.path, text, self._seconds, counts_first=True)
        )
        if trace.ending.cause == "steps" or trace.steps > MOST_STEPS:
            return None
        if trace.cut or trace.ending.cause != "done":
            raise BadRequest("the server is too busy to run that just now; try again soon")
        return ProgramSource(Case(entry, arguments, name).draw(script, trace))


@cache
def shared_runs() -> ShippedRuns:
    """Those of this process."""
    return ShippedRuns()


def _size_of(source: object) -> int:
    return source.size if isinstance(source, ProgramSource) else 0
