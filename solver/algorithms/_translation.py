"""Reads an algorithm's listing in another language, and matches its lines with the Python's.

A translation is a whole program in `listings/`, such as `marking.java`. Each line of its recursive
function, but for closing braces, ends in a mark that names its job, such as `//: place`.
"""

import re
from pathlib import Path

from ._listing import Listing

SUFFIXES = {"javascript": ".js", "java": ".java", "cpp": ".cpp"}

_FOLDER = Path(__file__).with_name("listings")
_MARK = re.compile(r" //: (\w+)$")
_FUNCTION = re.compile(r" (\w+)\([^()]*\) \{$")
_SIZE = re.compile(r"(?<=\bn = )\d+(?=;)")


class Translation:
    """Holds one program in JavaScript, Java or C++. Its lines count from the top of its file."""

    def __init__(self, source: str, python: Listing) -> None:
        marked = source.splitlines()
        self._lines = [_MARK.sub("", line) for line in marked]
        self._python = python
        self.jobs = {
            found[1]: number
            for number, line in enumerate(marked, 1)
            if (found := _MARK.search(line))
        }
        if self.jobs.keys() != python.jobs.keys():
            raise ValueError(f"a translation must mark these jobs: {', '.join(python.jobs)}")
        self.line_of = {line: self.jobs[job] for job, line in python.jobs.items()}
        self._functions = self._find_functions()
        self.name, self.main = next(
            (name, lines) for name, lines in self._functions.items() if self.jobs["call"] in lines
        )

    def text(self, n: int) -> str:
        """Return a whole program, which prints the number of solutions for this n."""
        return _SIZE.sub(str(n), "\n".join(self._lines), count=1) + "\n"

    def stops(self) -> dict[int, list[int]]:
        """Return for each line of the listing the lines at which a breakpoint on it stops."""
        stops = {
            own: [self.line_of[stop] for stop in self._python.stops[line]]
            for line, own in self.line_of.items()
        }
        for name, lines in self._functions.items():
            callers = [own for own in self.jobs.values() if f"{name}(" in self._lines[own - 1]]
            if callers and name != self.name:
                stops |= {line: callers for line in lines if self._lines[line - 1].strip(" }")}
        return stops

    def spellings(self) -> dict[str, str]:
        """Return this language's form of each name and line of the Python that differs."""
        python = self._python.text(1).splitlines()
        pairs = {"True": "true", "False": "false", self._python.name: self.name}
        pairs |= {re.sub("[A-Z]", r"_\g<0>", name).lower(): name for name in self._functions}
        for line, own in self.line_of.items():
            theirs, ours = python[line - 1].strip(), self._lines[own - 1].strip()
            pairs[theirs.removesuffix(":")] = ours.removesuffix(" {").removesuffix(";")
            pairs[theirs] = ours.removesuffix(";")
            if theirs.startswith("if "):
                pairs[theirs[len("if ") : -len(":")]] = ours[len("if (") : -len(") {")]
        return {theirs: ours for theirs, ours in pairs.items() if theirs != ours}

    def _find_functions(self) -> dict[str, range]:
        """Return the line numbers of each function. All are indented like the recursion."""
        head = self._lines[self.jobs["call"] - 1]
        indent = head.removesuffix(head.lstrip())
        functions = {}
        for number, line in enumerate(self._lines, 1):
            if found := _FUNCTION.search(line):
                functions[found[1]] = range(number, self._lines.index(indent + "}", number) + 2)
        return functions


def translations_of(algorithm: str, python: Listing) -> dict[str, Translation]:
    """Return the translations that an algorithm has, by their language."""
    files = {language: _FOLDER / (algorithm + suffix) for language, suffix in SUFFIXES.items()}
    return {
        language: Translation(file.read_text("utf-8"), python)
        for language, file in files.items()
        if file.exists()
    }
