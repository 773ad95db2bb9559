"""Makes the listing on the screen from an algorithm's source, without yields and annotations."""

import ast
import inspect
import textwrap
from collections.abc import Callable, Iterator

from ._parts import Setup


class Listing:
    """Holds an algorithm's Python as it is shown. Line 1 is the `def` of the recursive function."""

    def __init__(self, build: Callable[[int], Setup]) -> None:
        source, self._offset = inspect.getsourcelines(build)
        outer = ast.parse("".join(source)).body[0]
        assert isinstance(outer, ast.FunctionDef)
        main, *helpers = [node for node in outer.body if isinstance(node, ast.FunctionDef)]
        self.name = main.name

        for line, start, end in sorted(_cuts(outer), reverse=True):
            source[line - 1] = source[line - 1][:start] + source[line - 1][end:]
        yields = [node for node in ast.walk(main) if isinstance(node, ast.Yield)]
        markers = {node.lineno for node in yields if _marker(node)}
        kept: list[str] = []
        self._shown: dict[int, int] = {}  # a dropped marker stands for the line above it
        for line in range(main.lineno, outer.body[-1].lineno):
            if line not in markers:
                kept.append(source[line - 1])
            self._shown[line] = len(kept)
        self._body = textwrap.dedent("".join(kept)).rstrip()

        self.main_lines = self._shown[main.end_lineno or 0]
        self.lines = {"call": 1} | self._lines_of_steps(main)
        self.stops = self._stops(main, helpers)
        # The lines that make no step have jobs too, by which a translation names them.
        self.jobs = self.lines | {"base": self._shown[main.body[0].lineno]}
        if self.lines["try"] > self.lines["loop"] + 1:
            self.jobs["prepare"] = self.lines["loop"] + 1

    def text(self, n: int) -> str:
        """Return a whole program, which prints the number of solutions for this n."""
        functions, _, data = self._body.rpartition("\n\n")
        return f"{functions}\n\nn = {n}\n{data}\n\n{self.name}(0)\nprint(len(solutions))\n"

    def line_at(self, line_in_file: int) -> int:
        return self._shown[line_in_file - self._offset + 1]

    def _lines_of_steps(self, main: ast.FunctionDef) -> dict[str, int]:
        lines = {}
        for node in ast.walk(main):
            if isinstance(node, ast.For):
                lines["loop"] = node.lineno
            elif isinstance(node, ast.Return):
                lines["return"] = node.lineno
            elif isinstance(node, ast.Yield):
                recursive = main.name in _called(node)
                lines[_marker(node) or ("recurse" if recursive else "try")] = node.lineno
        return {kind: self._shown[line] for kind, line in lines.items()}

    def _stops(self, main: ast.FunctionDef, helpers: list[ast.FunctionDef]) -> dict[int, list[int]]:
        """Return for each line of the listing the lines at which a breakpoint on it stops."""
        stepped = set(self.lines.values())
        stops = {
            line: [line if line in stepped else self.lines["try"]]
            for line in range(1, self.main_lines + 1)
        }
        stops[self._shown[main.body[0].lineno]] = [self.lines["call"]]
        stops[self.lines["loop"]].append(self.lines["try"])
        for helper in helpers:
            callers = [
                self._shown[node.lineno]
                for node in ast.walk(main)
                if isinstance(node, ast.Call) and ast.unparse(node.func) == helper.name
            ]
            for line in range(helper.lineno, (helper.end_lineno or 0) + 1):
                stops[self._shown[line]] = callers
        return stops


def _called(node: ast.AST) -> set[str]:
    return {ast.unparse(call.func) for call in ast.walk(node) if isinstance(call, ast.Call)}


def _marker(node: ast.Yield) -> str | None:
    """Return the kind of step that a yield such as `yield PLACE` announces, or None."""
    if isinstance(node.value, ast.Name) and node.value.id.isupper():
        return node.value.id.lower()
    return None


def _cuts(tree: ast.AST) -> Iterator[tuple[int, int, int]]:
    """Yield the spans to remove from the source, each as its line, first column and end column."""
    for node in ast.walk(tree):
        match node:
            case ast.FunctionDef(returns=ast.expr(end_col_offset=int(end)) as hint):
                yield hint.lineno, hint.col_offset - len(" -> "), end
            case (
                ast.arg(annotation=ast.expr(end_col_offset=int(end)) as hint)
                | ast.AnnAssign(annotation=ast.expr(end_col_offset=int(end)) as hint)
            ):
                yield hint.lineno, hint.col_offset - len(": "), end
            case ast.If(test=ast.Yield(end_col_offset=int(end)) as test):
                yield test.lineno, test.col_offset - 1, test.col_offset
                yield test.lineno, end, end + 1
            case ast.Yield():
                yield node.lineno, node.col_offset, node.col_offset + len("yield ")
