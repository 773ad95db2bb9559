"""Reads a problem file into its record, from its text alone. Nothing of it is run here."""

import ast
import codecs
import inspect
import re
import sys
import unicodedata
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any

from ...languages import PYTHON
from ...tracing import script
from ...tracing.recursion import linked_names
from ...tracing.syntax import bound_names, first_line_of, last_name, names_in, used_names
from ...words import ending_phrases
from .examples import docstring_of, examples_of, fields_read_of, has_examples, unprinted
from .record import Example, FileMistake, Function, Part, ProblemFile, Words
from .settings import HOOKS, SETTINGS, read_settings

FILE_NAME = re.compile(r"(?:(\d+)[-_ .]+)?(.+?)\.py(?:\.txt)?", re.I)  # Notepad adds the last part
TEST_MODULES = {"doctest", "unittest", "pytest"}  # which serve the teacher, not the problem


def name_of(text: str) -> str:
    """Return a problem's name as it stands in addresses."""
    return re.sub(r"[\W_]+", "-", unicodedata.normalize("NFKC", text).lower()).strip("-")


def read_file(path: Path) -> ProblemFile:
    """Read and parse a problem file. Raise FileMistake if it has one."""
    try:
        data = path.read_bytes()
        if len(data) > script.MOST_BYTES:
            raise FileMistake(0, f"it is larger than the limit of {script.MOST_BYTES:,} bytes")
        is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        text = data.decode("utf-16") if is_wide else PYTHON.decode(data)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise FileMistake(line, "it is not UTF-8; save it as UTF-8") from None
    except (OSError, SyntaxError, LookupError) as error:
        raise FileMistake(0, f"it cannot be read: {getattr(error, 'strerror', error)}") from None
    siblings = {one.stem for one in path.parent.glob("*.py")} - {path.stem}
    return parse_file(path.name, re.sub(r"\r\n?", "\n", text), siblings)


def parse_file(file_name: str, text: str, siblings: Collection[str] = ()) -> ProblemFile:
    parsed = script.parse("problem.py", text)
    if ending := parsed.problem:
        phrases = ending_phrases(ending._replace(line=0), 0)
        raise FileMistake(ending.line, " ".join(one.plain("en") for one in phrases))
    named = FILE_NAME.fullmatch(file_name)
    name = name_of(named[2] if named else file_name)
    if not name:
        raise FileMistake(0, "its name needs a letter or a digit")
    _check_imports(parsed.tree, siblings)
    try:
        return _Reader(text, parsed.tree).read(name, file_name)
    except RecursionError:
        raise FileMistake(0, "an expression in it is too deeply nested") from None


def _check_imports(tree: ast.Module, siblings: Collection[str]) -> None:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            modules = [getattr(node, "module", None) or one.name for one in node.names]
            if own := {*modules} & {*siblings} - sys.stdlib_module_names:
                cause = f"it imports {min(own)}.py, but a problem is one file; copy that code in"
                raise FileMistake(node.lineno, cause)


class _Reader:
    def __init__(self, text: str, tree: ast.Module) -> None:
        self._tree = tree
        self._lines = text.split("\n")

    def read(self, name: str, file_name: str) -> ProblemFile:
        tree = self._tree
        settings = read_settings(tree, set(re.findall(r"\w+", " ".join(self._example_lines()))))
        values = {key: value for key, (value, _) in settings.items()}
        written = [
            node
            for node in tree.body
            if isinstance(node, ast.FunctionDef) and has_examples(node)
            if node.name not in (*HOOKS, *values.get("GIVEN", ()))
        ]
        words = self._words(name, written, values.get("CHINESE", ""))
        if not written:
            self._check_is_program(settings)
            program = self._without([docstring_of(tree), *self._setting_nodes()], 1, 10**9)
            return ProblemFile(name=name, file_name=file_name, program=program + "\n", **words)
        examples = self._examples(written)
        if values.get("ANY_ORDER") or "accepts" in bound_names(tree):
            examples = tuple(unprinted(one, written[-1].name) for one in examples)
        return ProblemFile(
            name=name,
            file_name=file_name,
            functions=tuple(_function(one, _shown_decorators(one, examples)) for one in written),
            examples=examples,
            hints=_hints(values.get("HINTS", ()), values.get("CHINESE_HINTS", ())),
            javascript=inspect.cleandoc(values.get("JAVASCRIPT", "")),
            any_order=values.get("ANY_ORDER", False),
            requires_recursion=bool(values.get("REQUIRE")),
            is_homework=values.get("HOMEWORK", False),
            **words,
            **self._parts(written, examples, *settings.get("GIVEN", ((), 0))),
        )

    def _example_lines(self) -> list[str]:
        return [line for line in self._lines if line.lstrip().startswith((">>>", "..."))]

    def _setting_nodes(self) -> list[ast.stmt]:
        return [node for node in self._tree.body if bound_names(node) & SETTINGS.keys()]

    def _check_is_program(self, settings: dict[str, tuple[Any, int]]) -> None:
        for number, line in enumerate(self._lines, 1):
            if ">>>" in line and re.match(r"""[\s#"'r]*>>>""", line):
                raise FileMistake(
                    number,
                    "examples must stand in the docstring of a function at the top level, "
                    "which is the one that students write",
                )
        for key, (value, number) in settings.items():
            if value and key != "CHINESE":
                raise FileMistake(number, f"{key} is for an exercise, which needs >>> examples")

    def _examples(self, written: list[ast.FunctionDef]) -> tuple[Example, ...]:
        names, examples = [one.name for one in written], list[Example]()
        for node in written:
            twins = [one for one in self._tree.body if getattr(one, "name", "") == node.name]
            if len(twins) > 1:
                cause = f"{node.name} is defined twice, here and at line {twins[0].lineno}"
                raise FileMistake(twins[1].lineno, cause)
            if not (own := examples_of(node, node.name, names, len(examples))):
                raise FileMistake(node.lineno, f"{node.name} has no example that is run")
            examples += own
        return tuple(examples)

    def _words(self, name: str, written: list[ast.FunctionDef], chinese: str) -> dict[str, Any]:
        title, _, statement = _prose(self._tree).partition("\n")
        paragraphs = [statement.strip()]
        for node in (one for one in written if _prose(one)):
            paragraphs.append(f"`{node.name}`: " * (len(written) > 1) + _prose(node))
        title = title or (written[-1].name if written else name)
        statement = "\n\n".join(filter(None, paragraphs))
        title_zh, _, statement_zh = inspect.cleandoc(chinese).partition("\n")
        return {
            "title": {"en": title, "zh": title_zh or title},
            "statement": {"en": _flowing(statement), "zh": _flowing(statement_zh or statement)},
        }

    def _parts(
        self,
        written: list[ast.FunctionDef],
        examples: Collection[Example],
        named: Collection[str],
        line: int,
    ) -> dict[str, Any]:
        """Return the file's definitions, sorted into the given code, the solution and the hooks."""
        own = {one.name for one in written}
        defined = {node: names for node in self._tree.body if (names := _defines(node))}
        uses = {node: used_names(node) for node in defined}
        every = {name for names in defined.values() for name in names}
        if unknown := sorted({*named} - every):
            raise FileMistake(line, f"GIVEN names {unknown[0]}, which the file does not define")

        def reached(names: set[str], barred: Collection[str] = ()) -> list[ast.stmt]:
            links = ((binds, uses[node] - {*barred}) for node, binds in defined.items())
            names = linked_names(names - {*barred}, links)
            return [node for node, binds in defined.items() if binds & names]

        shown = {*named} | {name for node in written for name in used_names(node.args)}
        shown |= {name for node in written if node.returns for name in used_names(node.returns)}
        decorators = (one for each in written for one in _shown_decorators(each, examples))
        shown |= {name for one in decorators for name in used_names(one)}
        for owner in own:
            sources = [code for one in examples if one.owner == owner for code in one.sources]
            tree = ast.parse("\n".join(sources))
            shown |= used_names(tree) - bound_names(tree)
        for node, binds in defined.items():
            if isinstance(node, ast.ClassDef | ast.Import | ast.ImportFrom):
                shown |= binds if not names_in(node) & {"TestCase"} else set()
        given = reached(shown - TEST_MODULES, own | {*HOOKS})
        future = [one for one in given if getattr(one, "module", "") == "__future__"]

        def parts(names: set[str]) -> tuple[Part, ...]:
            nodes = [one for one in reached(names) if one not in given]
            return tuple(self._part(one, defined[one]) for one in (nodes and future + nodes))

        return {
            "given": tuple(self._part(one, defined[one]) for one in given),
            "solution": parts(own),
            "maker": parts({"cases"}),
            "judge": parts({"accepts"}),
            "has_accepts": "accepts" in every,
        }

    def _part(self, node: ast.stmt, names: set[str]) -> Part:
        first = first_line_of(node)
        shares_line = any(
            one is not node
            and (one.lineno <= first <= (one.end_lineno or 0) or one.lineno == node.end_lineno)
            for one in self._tree.body
        )
        if shares_line:
            return Part(first, ast.unparse(node), tuple(sorted(names)))
        tested = [docstring_of(one) for one in ast.walk(node) if has_examples(one) and one.body[1:]]  # type: ignore[attr-defined]
        return Part(first, self._without(tested, first, node.end_lineno or 0), tuple(sorted(names)))

    def _without(self, nodes: Iterable[ast.stmt | ast.expr | None], first: int, last: int) -> str:
        """Return these lines of the file, without the nodes that have their lines to themselves."""
        gone = {
            line
            for node in nodes
            if node and not self._lines[node.lineno - 1][: node.col_offset].strip()
            for line in range(node.lineno, (node.end_lineno or 0) + 1)
        }
        lines = enumerate(self._lines[first - 1 : last], first)
        return "\n".join(text for number, text in lines if number not in gone).strip("\n")


def _defines(node: ast.stmt) -> set[str]:
    """Return the names that a top-level statement defines. Any other statement is dropped."""
    if isinstance(node, ast.FunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom):
        return bound_names(node)
    if not isinstance(node, ast.Assign | ast.AnnAssign):
        return set()
    owners = set()  # `Link.empty = Link()` belongs to `Link`
    for target in getattr(node, "targets", ()):
        while isinstance(target, ast.Attribute | ast.Subscript):
            owners, target = {last_name(target.value)}, target.value
    return (bound_names(node) | owners) - SETTINGS.keys()


def _shown_decorators(node: ast.FunctionDef, examples: Iterable[Example]) -> list[ast.expr]:
    """Return the decorators that the starter keeps because an example reads their fields."""
    tree = ast.parse("\n".join(source for one in examples for source in one.sources))
    return node.decorator_list if node.name in fields_read_of(tree) else []


def _function(node: ast.FunctionDef, decorators: list[ast.expr]) -> Function:
    parameters = ast.unparse(node.args)
    returns = f" -> {ast.unparse(node.returns)}" if node.returns else ""
    names = tuple(one.arg for one in [*node.args.posonlyargs, *node.args.args])
    above = "".join(f"@{ast.unparse(one)}\n" for one in decorators)
    yields = any(isinstance(one, ast.Yield | ast.YieldFrom) for one in ast.walk(node))
    header = f"{above}def {node.name}({parameters}){returns}:"
    return Function(node.name, parameters, names, header, yields=yields)


def _prose(node: ast.Module | ast.FunctionDef) -> str:
    """Return the words of a docstring, up to its first example."""
    words = re.split(r"^\s*>>>", ast.get_docstring(node) or "", flags=re.M)[0]
    return re.sub(r"(^|\n)\s*Examples?:?\s*$", "", words).strip()


def _flowing(text: str) -> str:
    """Return a text without the line breaks that only wrap it. Those of a list stay."""
    text = re.sub(r"(?<=[\u3000-\u9fff\uff00-\uffef])\n(?=[\u3000-\u9fff])", "", text.strip())
    return re.sub(r"^(\S.*)\n(?![\s*•:-]|\d+[.)] )", r"\1 ", text, flags=re.M)


def _hints(english: Iterable[str], chinese: Iterable[str]) -> Words:
    """Return the hints in both languages. If only one is given, it stands for both."""
    return {"en": "\n".join(english or chinese), "zh": "\n".join(chinese or english)}
