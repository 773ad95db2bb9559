"""Lists the edits of one program, from the likeliest on."""

import ast
from collections.abc import Collection, Sequence

from ...languages.edit import Edit, Text
from ...languages.javascript.language import JAVASCRIPT
from ...languages.reachability import linked_names
from ...languages.syntax import names_in
from .borrowing import borrowed_edits
from .calls import call_edits
from .expressions import expression_edits
from .javascript import adapted
from .statements import statement_edits


def functions_used(text: Text, names: Collection[str]) -> list[ast.FunctionDef]:
    """Return the named functions and all that they call, or every function if none is named."""
    links = (({function.name}, names_in(function)) for function in text.functions)
    reached = linked_names(names or (function.name for function in text.functions), links)
    inner = {
        part
        for function in text.functions
        if function.name in reached
        for part in ast.walk(function)
    }
    return [function for function in text.functions if function in inner]


def edits_of(
    text: Text, names: Collection[str], solutions: Sequence[Text], near: Collection[int]
) -> list[Edit]:
    """Return the edits, likeliest first.

    `names` are the judged functions, and `near` suspect lines.
    """
    functions = functions_used(text, names)
    general = [*statement_edits(text), *expression_edits(text), *call_edits(text)]
    every = [*(adapted(text, general) if text.language is JAVASCRIPT else general)]
    others = (function for function in text.functions if function not in functions)
    spared = {line for other in others for line in range(other.lineno, (other.end_lineno or 0) + 1)}
    every = [edit for edit in every if edit.line not in spared]
    for solution in solutions:
        every += borrowed_edits(text, functions, solution)

    def rank(edit: Edit) -> tuple[float, int]:
        gap = min((abs(edit.line - line) for line in near), default=0)
        is_cleared = gap > 1 and solutions and len(near) > 1  # a single line is only a guess
        return edit.cost + (1.5 if is_cleared else 0), gap

    found: dict[object, Edit] = {}
    for edit in sorted(every, key=rank):
        found.setdefault(edit.splices, edit)
    return [*found.values()]
