"""Finds the modules and the data beside a problem file, and cuts the modules down to what is used.

A module may hold other problems' secrets too, so none is ever carried whole.
"""

import ast
import contextlib
import sys
from collections.abc import Collection, Iterable
from pathlib import Path, PurePosixPath

from ...languages.python import PYTHON
from ...languages.syntax import used_names
from ...text_files import read_text
from ...tracing import script
from ...tracing.records import IS_CUT
from ..record import FileMistake, on_their_lines
from .settings import mentions_homework
from .top_level import IMPORTS, TopLevel, modules_of


class Neighbours:
    def __init__(self, folder: Path | None = None, imports: Iterable[Path] = ()) -> None:
        """Read the modules that a problem file imports from its folder."""
        self._folder = folder
        self._modules: dict[str, script.Script] = {}
        for file in imports:
            name = file.relative_to(folder or "").as_posix()
            module = self._modules[name] = script.read(file)
            if mentions_homework(module.text) and ">>>" in module.text:
                raise FileMistake(0, f"it imports {name}, which is homework and must stay secret")
            if module.problem and module.problem.cause != "empty":
                raise FileMistake(0, f"it imports {name}, which Python cannot read")
        self.names = {PurePosixPath(name).parts[0].removesuffix(".py") for name in self._modules}

    def offer(self, node: ast.stmt) -> set[str]:
        """Return the names that `from neighbour import *` binds. Any other statement has none."""
        if not isinstance(node, ast.ImportFrom) or node.names[0].name != "*":
            return set()
        modules = (
            module for name, module in self._modules.items() if _words(name) & modules_of(node)
        )
        return {name for module in modules for name in TopLevel(module.text, module.tree).names}

    def needed_by(
        self, nodes: Iterable[ast.AST], named: Collection[str] = (), barred: Collection[str] = ()
    ) -> dict[str, str]:
        """Return the files that this code needs.

        The names in `named` are kept too, and a module among them is kept whole. Those in `barred`
        are not followed.
        """
        if not self._folder:
            return {}
        code = [*nodes]
        kept: dict[str, list[ast.stmt]] = {}
        tops = {name: TopLevel(module.text, module.tree) for name, module in self._modules.items()}
        while True:
            every = [*code, *(node for nodes in kept.values() for node in nodes)]
            words = {word for node in every for word in _mentioned(node)} - {*barred} | {*named}
            words.update(*(top.names for name, top in tops.items() if _words(name) <= {*named}))
            wanted = {name: _cut(top, words) for name, top in tops.items() if _words(name) <= words}
            if wanted == kept:
                break
            kept = wanted
        texts = {
            name: on_their_lines(tops[name].part(node) for node in nodes) + f"{IS_CUT} = True\n"
            for name, nodes in kept.items()
        }
        return self._data_named_in(every) | texts

    def _data_named_in(self, nodes: list[ast.AST]) -> dict[str, str]:
        """Return the text files in the folder whose paths stand in the code."""
        constants = (part for node in nodes for part in ast.walk(node))
        texts = {str(part.value) for part in constants if isinstance(part, ast.Constant)}
        found = {}
        for name in sorted(texts) if self._folder else ():
            path = PurePosixPath(name)
            if path.suffix not in ("", ".py") and not path.anchor and ".." not in path.parts:
                with contextlib.suppress(OSError, ValueError):  # most texts name no file
                    found[name] = read_text(Path(self._folder or "", name), script.MOST_BYTES)
        return found


def imported_by(path: Path, text: str) -> list[Path]:
    """Return the modules beside a file that its code or its examples import."""
    code = text.replace(">>> ", "    ")
    files = (Path(name) for name, _, _ in PYTHON.find_helpers(path, code))
    # A problem that is called `queue.py` is not what `import queue` means.
    return [file for file in files if file.stem not in sys.stdlib_module_names]


def _cut(top: TopLevel, words: set[str]) -> list[ast.stmt]:
    """Return the statements of a module that these names need."""
    always = [
        node for node in top.nodes if "*" in top.sets[node] or "__future__" in modules_of(node)
    ]
    always += top.set_up
    needed = top.needed_for(words.union(*(top.reads[node] for node in always)))
    return [node for node in top.nodes if node in always or node in needed]


def _words(path: str) -> set[str]:
    """Return the words with which a module is imported, such as `pkg` and `tree`."""
    return {*PurePosixPath(path).with_suffix("").parts} - {"__init__"}


def _mentioned(node: ast.AST) -> set[str]:
    """Return the names that this code may import or read from another module."""
    words = used_names(node)
    for part in ast.walk(node):
        if isinstance(part, ast.Attribute):
            words.add(part.attr)
        elif isinstance(part, IMPORTS):
            dotted = [getattr(part, "module", None) or "", *(alias.name for alias in part.names)]
            words.update(".".join(dotted).split("."))
    return words
