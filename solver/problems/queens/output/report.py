"""Reads what a program printed as boards and counts."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from ....tracing.records import Printed
from ..sized_trace import SizedTrace
from .groups import Group, is_heading, split
from .numbers import Number, numbers_in
from .shown import Shown, boards_in

_COLOURS = re.compile(r"\x1b\[[\d;]*m")
_WRAPPED = re.compile(r"np\.\w+\((-?[\d.]+)\)")
_NOTHING = re.compile(
    r"\bno\b|\bnot\b|n't|impossible|none|null|false|fail|\[\]|无解|没有|不存在", re.I
)


@dataclass
class Report:
    lines: list[Printed]
    boards: list[Shown] = field(default_factory=list)
    numbers: list[Number] = field(default_factory=list)

    @property
    def says_none(self) -> bool:
        return len(self.lines) < 4 and any(_NOTHING.search(line.text) for line in self.lines)


def read(trace: SizedTrace, n: int) -> Report:
    report = Report(list(_lines(trace)))
    times = Counter(line.site for line in report.lines)
    groups: list[Group] = []
    for line in report.lines:
        found, rest = split(line, n)
        if found and groups and is_heading(groups[-1], found[0], n):
            groups.pop()
        groups += found
        if times[line.site] == 1:
            report.numbers += numbers_in(rest, line, trace)
    report.boards = boards_in(groups, n)
    return report


def _lines(trace: SizedTrace) -> Iterator[Printed]:
    """Each with the place that finished it. Prompts are left out."""
    prompts = {piece.site for piece in trace.printed[: trace.begins_at]} | {()}
    pieces = [piece for piece in trace.printed[trace.begins_at :] if piece.site not in prompts]
    text = ""
    for piece in [*pieces, *(last._replace(text="\n") for last in pieces[-1:])]:
        first, *others = piece.text.split("\n")
        text += first
        for following in others:
            if clean := _WRAPPED.sub(r"\1", _COLOURS.sub("", text)).strip():
                yield piece._replace(text=clean)
            text = following
