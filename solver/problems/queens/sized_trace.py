"""A trace, with how its program was given n."""

from dataclasses import dataclass
from functools import cached_property

from ...tracing.runner import Job, as_lines
from ...tracing.script import Script
from ...tracing.trace import Trace
from .launch import Launch


@dataclass(eq=False, kw_only=True)
class SizedTrace(Trace):
    script: Script
    launch: Launch
    n: int | None

    @cached_property
    def searchers(self) -> frozenset[int]:
        """Return the recursive functions, except for those that only serve another one."""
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
        input=f"{n}\n"
        if launch.takes_n or launch.how in ("input", "argument")
        else as_lines(launch.typed),
        arguments=(*launch.option.split(), str(n)) if launch.how == "argument" else (),
        call=launch.call,
        line=launch.line,
        n=n,
        replace=launch.literal if n != launch.own_n else None,
    )


def sized(trace: Trace, script: Script, launch: Launch, n: int | None) -> SizedTrace:
    return SizedTrace(**vars(trace), script=script, launch=launch, n=n)
