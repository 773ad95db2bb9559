"""Lists what Write offers to start from: each problem's exercise, and the programs with bugs."""

import re
from functools import lru_cache

from ..aliases import Json
from ..highlight import highlight
from ..judging.suite import Suite
from ..languages.known import LANGUAGES
from ..problems.catalog import BUILT_IN, Catalog
from ..problems.problem import Problem
from .bugs import bugs_in


@lru_cache(maxsize=4)
def exercises(catalog: Catalog = BUILT_IN) -> dict[str, Json]:
    """Return each exercise as Write shows it, with its code and examples for each language."""
    return {
        problem.name: _describe(problem)
        for problem in catalog.for_students().problems()
        if problem.functions
    }


def repairs(catalog: Catalog = BUILT_IN) -> dict[str, Json]:
    """Return the bugs by their number. All but the queens' say what each `prints` once mended."""
    return {
        number: {name: bug.get(name) for name in ("title", "code", "problem", "input", "prints")}
        for number, bug in bugs_in(catalog).items()
    }


def _describe(problem: Problem) -> Json:
    own, file = problem.code, problem.file
    exercise = {name: problem.texts[name] for name in ("title", "statement", "input", "asks")}
    for name, language in ((name, language) for name, language in LANGUAGES.items() if name in own):
        suite = Suite(file, language, None)
        exercise[name] = {
            "functions": [
                f"{language.function_name(function)}({', '.join(parameters)})"
                for function, parameters in suite.functions.items()
            ],
            "solution": own[name]["solution"],
            "given": highlight(own[name]["given"].rstrip()) if own[name]["given"] else [],
            "starter": {
                spoken: _with_hints(own[name]["starter"], language.comment, hints.split("\n"))
                for spoken, hints in file.hints.items()
            },
            "table": [case.table_row() for case in suite.cases if case.is_example],
        }
    rules = {"any-order": file.any_order, "recursion": file.requires_recursion}
    return exercise | {
        "returns": file.returns,
        "rules": [name for name, holds in rules.items() if holds],
        "several": bool(file.has_accepts or file.any_order),
    }


def _with_hints(starter: str, sign: str, hints: list[str]) -> str:
    def comments(found: re.Match[str]) -> str:
        return "\n".join(f"{found[1]}{sign} {hint}" for hint in hints)

    return re.sub(r"( *)\{hints\}", comments, starter)
