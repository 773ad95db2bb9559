"""Divides a problem file's code into what students are given, the solution, and the hooks."""

import ast
from collections.abc import Collection, Iterable

from msgspec.structs import replace

from ...languages.syntax import bound_names, names_in, used_names
from ..record import Example, FileMistake, Part, on_their_lines
from .examples import names_read_by
from .neighbours import Neighbours
from .settings import HOOKS
from .top_level import DEFINITIONS, IMPORTS, TopLevel, modules_of


class Division:
    """Sorts the top-level statements of one exercise."""

    def __init__(
        self,
        top: TopLevel,
        neighbours: Neighbours,
        written: Collection[str],
        shown: set[str],
        examples: Collection[Example],
        is_homework: bool,
    ) -> None:
        """Sort the statements. `shown` has the names in GIVEN and in the functions' first lines."""
        self._top, self._neighbours, self._written = top, neighbours, {*written}
        for node in top.nodes:
            top.sets[node] |= neighbours.offer(node)
        self._visible = [example for example in examples if not example.is_secret]
        self._secret = [example for example in examples if example.is_secret]
        self._named, self._is_homework = shown, is_homework
        self._has_public_accepts = "accepts" in shown
        shown = shown | self._given_unasked()
        barred = {*written, *HOOKS, *top.for_tests}
        self._given = top.needed_for(shown | names_read_by(self._visible), barred)
        known = {name for node in self._given for name in bound_names(node)} | {"__file__"}
        self._given += [
            node
            for node in top.set_up
            if node not in self._given and top.reads[node] & top.names <= known
            if not (is_homework and _has_data(node))
        ]
        # Links and lessons hold step numbers, so only plain definitions make steps on Watch.
        own = [example for example in examples if example.group in written]
        self._seen = {
            *top.needed_for(shown - top.for_tests | names_read_by(own), barred, only_plain=True),
            *top.needed_for(written, only_plain=True),
        }

    def given(self) -> tuple[Part, ...]:
        return tuple(
            replace(self._part(node), is_late=self._runs_solution(node))
            for node in self._top.nodes
            if node in self._given
        )

    def solution(self) -> tuple[Part, ...]:
        return self._beyond_given(self._needed(self._written))

    def maker(self) -> tuple[Part, ...]:
        return self._beyond_given(self._top.needed_for(["cases"]))

    def checker(self) -> tuple[Part, ...]:
        return self._beyond_given(self._public_accepts())

    def check_accepts_hides_solution(self) -> None:
        if self._has_public_accepts and self._top.reaches(["accepts"], self._written):
            line = self.hook_lines()["accepts"]
            raise FileMistake(line, "GIVEN makes `accepts` public, but it uses the solution")

    def module(self) -> str:
        return on_their_lines(self._top.part(node, with_examples=True) for node in self._whole())

    def hook_lines(self) -> dict[str, int]:
        nodes = self._top.nodes
        return {name: node.lineno for node in nodes for name in bound_names(node) & {*HOOKS}}

    def neighbours(self) -> dict[str, str]:
        code = [*self._whole(), *_trees(self._visible + self._secret)]
        return self._neighbours.needed_by(code, self._named)

    def given_neighbours(self) -> dict[str, str]:
        if not self._is_homework:
            return self.neighbours()
        public = [*self._given, *self._public_accepts(), *_trees(self._visible)]
        return self._neighbours.needed_by(public, self._named, barred=self._written)

    def secrets_in(self, examples: Collection[Example]) -> set[str]:
        """Return the names that examples use, but that students are not given."""
        given = {name for node in self._given for name in self._top.sets[node]}
        imported = {
            name
            for tree in _trees(examples)
            for node in ast.walk(tree)
            for name in modules_of(node)
        }
        own = {name for names in self._top.sets.values() for name in names} - given - self._written
        return names_read_by(examples) & own | imported & self._neighbours.names

    def _given_unasked(self) -> set[str]:
        """Return the names that students get unasked: imports, and classes if not homework."""
        names = set[str]()
        for node in self._top.nodes:
            is_neighbour = modules_of(node) & self._neighbours.names
            if isinstance(node, IMPORTS) and not (self._is_homework and is_neighbour):
                names |= bound_names(node)
            elif isinstance(node, ast.ClassDef) and not self._is_homework:
                names |= set() if "TestCase" in names_in(node) else {node.name}
        return names

    def _needed(self, names: Iterable[str]) -> list[ast.stmt]:
        """Return the statements that these names need, with set-up such as `random.seed(1)`."""
        top, set_up = self._top, self._top.set_up
        needed = top.needed_for({*names}.union(*(top.reads[node] for node in set_up)))
        return [node for node in top.nodes if node in needed or node in set_up]

    def _whole(self) -> list[ast.stmt]:
        needed = self._needed({*self._written, *HOOKS, *names_read_by(self._secret)})
        return [node for node in self._top.nodes if node in needed or node in self._given]

    def _public_accepts(self) -> list[ast.stmt]:
        return self._top.needed_for(["accepts"]) if self._has_public_accepts else []

    def _beyond_given(self, nodes: list[ast.stmt]) -> tuple[Part, ...]:
        rest = [node for node in nodes if node not in self._given]
        future = [node for node in self._given if "__future__" in modules_of(node)]
        return tuple(map(self._part, future + rest)) if rest else ()

    def _part(self, node: ast.stmt) -> Part:
        return replace(self._top.part(node), is_unseen=node not in self._seen)

    def _runs_solution(self, node: ast.stmt) -> bool:
        return not isinstance(node, DEFINITIONS) and self._top.reaches(
            used_names(node), self._written
        )


def _trees(examples: Iterable[Example]) -> list[ast.Module]:
    return [ast.parse(source) for example in examples for source in example.sources]


def _has_data(node: ast.stmt) -> bool:
    """Return whether a statement holds more than numbers, and so may hold a secret."""
    holders = (ast.List, ast.Tuple, ast.Dict, ast.Set, ast.Lambda)
    return any(
        isinstance(part, holders) or isinstance(getattr(part, "value", None), str | bytes)
        for part in ast.walk(node)
    )
