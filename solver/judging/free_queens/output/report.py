"""Reads what a program printed as boards and counts."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from ....pictures.board.sized_trace import SizedTrace
from ....tracing.records import Printed
from .groups import Group, is_heading, split
from .numbers import Number, numbers_in
from .shown import PrintedBoard, boards_in

_COLOURS = re.compile(r"\x1b\[[\d;]*m")
_WRAPPED = re.compile(r"np\.\w+\((-?[\d.]+)\)")
_NOTHING = re.compile(
    r"\bno\b|\bnot\b|n't|impossible|none|null|false|fail|\[\]|无解|没有|不存在", re.I
)


@dataclass
class Report:
    lines: list[Printed]
    boards: list[PrintedBoard] = field(default_factory=list)
    numbers: list[Number] = field(default_factory=list)

    @property
    def texts(self) -> list[str]:
        return [line.text for line in self.lines]

    @property
    def says_none(self) -> bool:
        return len(self.lines) < 4 and any(_NOTHING.search(line.text) for line in self.lines)


def read(trace: SizedTrace, n: int) -> Report:
    report = Report(list(_lines(trace)))
    times = Counter(line.site for line in report.lines)
    groups: list[Group] = []
    repeated: dict[tuple[int, ...], list[Number]] = defaultdict(list)  # by the place that prints
    for line in report.lines:
        found, rest = split(line, n)
        if found and groups and is_heading(groups[-1], found[0], n):
            groups.pop()
        groups += found
        if times[line.site] == 1:
            report.numbers += numbers_in(rest, line, trace)
        elif not groups:
            repeated[line.site] += numbers_in(rest, line, trace)
    report.boards = boards_in(groups, n)
    if not report.boards and not report.numbers:
        counts = (numbers for site, numbers in repeated.items() if len(numbers) == times[site])
        report.numbers = [series[-1] for series in counts if _is_running_count(series)]
    return report


def _is_running_count(numbers: list[Number]) -> bool:
    """Return whether the numbers go 1, 2, 3 and so on, all printed at one depth of the search."""
    counts_up = all(number.value == at for at, number in enumerate(numbers, 1))
    return counts_up and len({number.line.depth for number in numbers}) == 1


def _lines(trace: SizedTrace) -> Iterator[Printed]:
    """Yield the printed lines without prompts, each with the place in the code that finished it."""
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
