"""Reads what a program printed as boards and counts."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from ....pictures.board.sized_trace import SizedTrace
from ....tracing.records import Printed
from .shown import Group, PrintedBoard, boards_in, is_heading, split

_COLOURS = re.compile(r"\x1b\[[\d;]*m")
_WRAPPED = re.compile(r"np\.\w+\((-?[\d.]+)\)")
_NOTHING = re.compile(
    r"\bno\b|\bnot\b|n't|impossible|none|null|false|fail|\[\]|无解|没有|不存在", re.I
)
_SOLUTIONS = r"solutions|ways|解"
_RESULTS = _SOLUTIONS + r"|answer|arrangements|configurations|方案|摆法|种"
# "Total" is that of the solutions only if no other word says what it is of.
_EMPTY_WORDS = (
    r"(?:total|count|number|num|no|of|in|is|are|was|the|there|final|found|for|n|all|results?"
    r"|solution|boards?|placements?|valid|possible|distinct|queens?)"
)
_EFFORT = (
    r"call|node|step|tim|tri|attempt|back|sec|ms\b|iter|check|visit|place|score|次|秒|时|步|节点"
)
_SOME = r"first|last|more|other|show|remain|only|most|limit|前|其[余他]|还有|另|显示"
_COUNTER = r"count|cnt|total|ways|\blen\(|\.length|个数"
_NOT_COUNTS = (
    r"\d*\.\d+(e-?\d+)?|\d+:\d\d|\d+\s*[x×*]\s*\d+"
    r"|\d+[\s-]*(queen|个?皇后)|\b(n|size)\s*[=:]\s*\d+"
)


@dataclass(frozen=True)
class Number:
    value: int
    line: Printed
    label: Literal["count", "unlabelled"]  # `count` is surely meant as that of all solutions
    claims: bool = False  # its words say so, and not only the code that printed it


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


def numbers_in(text: str, line: Printed, trace: SizedTrace) -> Iterator[Number]:
    """Yield the numbers in a line, except those that count effort or only some of the solutions."""
    text = re.sub(_NOT_COUNTS, " ", re.sub(r"(?<=\d),(?=\d{3}\b)", "", text), flags=re.I)
    bare = not re.search(r"[^\W\d]", text)
    for clause in re.split(r"[,;，；(]|\bin\b|\bafter\b|\bwith\b", text):
        if _has(_SOME, clause) or (_has(_EFFORT, clause) and not _has(_SOLUTIONS, clause)):
            continue
        others = re.sub(rf"(?i)\b{_EMPTY_WORDS}\b|[\W\d_]", "", clause)
        if _has("count|total", clause) and others and not _has(_RESULTS, clause):
            continue
        counts = _has(_RESULTS + "|count|total", clause) or (bare and _is_counter(line, trace))
        claims = _has(r"total|number of|solutions|共|总", clause)
        for found in re.findall(r"(?<![\w-])\d{1,15}(?!\w)", clause, re.A):
            yield Number(int(found), line, "count" if counts else "unlabelled", counts and claims)


def _has(pattern: str, text: str) -> bool:
    return re.search(pattern, text, re.I) is not None


def _is_counter(line: Printed, trace: SizedTrace) -> bool:
    """Return whether the code that printed a bare number names it as a count of solutions."""
    at = line.site[-1]
    code = "".join(trace.script.text.split("\n")[at - 1 : at])
    if trace.launch.call and at == trace.launch.line:
        return _has("queens|" + _COUNTER, code)
    return _has(_COUNTER, code) and not _has(_EFFORT, code)
