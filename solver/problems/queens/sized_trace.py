"""A trace, with how its program was given n."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from ...tracing import records
from ...tracing.child.lines import Lines
from ...tracing.runner import Job, Runner
from ...tracing.script import Script
from ...tracing.trace import Trace, read
from .launch import Launch
from .recognition import says_so


@dataclass(eq=False, kw_only=True)
class SizedTrace(Trace):
    script: Script
    launch: Launch
    n: int | None
    seconds: float

    @cached_property
    def says_queens(self) -> bool:
        return says_so(self.script.tree, self.script.text)

    @cached_property
    def searchers(self) -> frozenset[int]:
        """The recursive functions, but for those that only serve another one."""
        around = self.recursions
        return frozenset(
            function
            for function, others in around.items()
            if all(function in around[other] for other in others & around.keys())
        )


def job_at(script: Script, launch: Launch, n: int | None, seconds: float) -> Job:
    return Job(
        script.path,
        script.text,
        seconds,
        input=f"{n}\n" if launch.takes_n else "",
        arguments=(*launch.option.split(), str(n)) if launch.how == "argument" else (),
        call=launch.call,
        line=launch.line,
        n=n,
        replace=launch.literal if n != launch.own_n else None,
    )


def trace_at(
    script: Script,
    launch: Launch,
    n: int | None,
    seconds: float,
    runner: Runner,
    cancelled: Callable[[], bool],
) -> SizedTrace:
    if script.problem:
        trace = read([(records.END, script.problem)])
    else:
        trace = runner(job_at(script, launch, n, seconds), cancelled)
        if script.is_javascript:  # whose tracer leaves these to the one reader of syntax trees
            trace.facts = Lines(script.tree).facts
    return SizedTrace(**vars(trace), script=script, launch=launch, n=n, seconds=seconds)
