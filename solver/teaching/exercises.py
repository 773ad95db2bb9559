"""Lists what Write offers to start from: each problem's exercise, and the programs with bugs."""

import re
from functools import lru_cache

from ..aliases import Json
from ..highlight import highlight
from ..judging.suites.calls import CallSuite
from ..judging.suites.examples import ExampleSuite
from ..judging.suites.suite import table_row
from ..languages.known import LANGUAGES
from ..problems.catalog import BUILT_IN, Catalog
from ..problems.problem import Problem
from .bugs import bugs_in


@lru_cache(maxsize=4)
def exercises(catalog: Catalog = BUILT_IN) -> dict[str, Json]:
    """Return each exercise as Write shows it, with its code and examples for each language."""
    return {one.name: _describe(one) for one in catalog.for_students().problems() if one.exercise}


def repairs(catalog: Catalog = BUILT_IN) -> dict[str, Json]:
    """Return the bugs by their number. All but the queens' say what each `prints` once mended."""
    return {
        number: {name: bug.get(name) for name in ("title", "code", "problem", "input", "prints")}
        for number, bug in bugs_in(catalog).items()
    }


def _describe(problem: Problem) -> Json:
    own, file = problem.exercise or {}, problem.file
    exercise = {name: problem.texts[name] for name in ("title", "statement", "input", "asks")}
    for name, language in ((name, one) for name, one in LANGUAGES.items() if name in own):
        suite = ExampleSuite(file, language, None) if file else CallSuite(problem, language)
        exercise[name] = {
            "functions": [
                f"{language.function_name(function)}({', '.join(parameters)})"
                for function, parameters in suite.functions.items()
            ],
            "solution": own[name]["solution"],
            "given": highlight(own[name].get("given", "").rstrip())
            if own[name].get("given")
            else [],
            "starter": {
                spoken: _with_hints(own[name]["starter"], language.comment, hints)
                for spoken, hints in own["hints"].items()
            },
            "table": [table_row(one) for one in suite.cases if one.is_example],
        }
    rules = {"any-order": file and file.any_order, "recursion": file and file.requires_recursion}
    return exercise | {
        "returns": own.get("returns"),
        "rules": [name for name, holds in rules.items() if holds],
        "several": bool(problem.judge or (file and (file.has_accepts or file.any_order))),
    }


def _with_hints(starter: str, sign: str, hints: list[str]) -> str:
    def comments(found: re.Match[str]) -> str:
        return "\n".join(f"{found[1]}{sign} {hint}" for hint in hints)

    return re.sub(r"( *)\{hints\}", comments, starter)
