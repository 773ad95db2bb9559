"""Makes the answer key of a problem file, by running its solution on each case."""

import json
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple

import msgspec
from cachetools import LRUCache, cached

from ...ending import Ending
from ...errors import BadRequest
from ...phrases import plain, say
from ...problems.record import ProblemFile
from ...tracing.executor import Executor
from ...tracing.runner import CasesJob, Files
from ...tracing.sentences import flag_advice
from ...tracing.snapshots import Snapshot

SECONDS = 5.0  # for all the cases of one file
MOST_KEPT = 64


class Observed(NamedTuple):
    """Records what one statement did. child/examples.py writes it."""

    value: Snapshot
    text: str = ""
    printed: str = ""
    outside: str = ""  # the part of `printed` that the example printed, and not the program
    raised: str = ""
    own_repr: str = ""  # where `text` stands in for one that has an address
    ending: Any = None
    left: str = ""  # its first argument, where it has answered in that and returned True


class Made(NamedTuple):
    """Records a case from the teacher's `cases`, and what the solution did with it."""

    text: str  # the arguments as text
    arguments: Snapshot
    packed: str  # for a student's run; empty where that has to run `cases` itself
    call: Observed
    after: Observed  # the arguments, as the call left them


@dataclass(frozen=True)
class AnswerKey:
    examples: list[list[Observed]]
    made: list[Made]


class NoKey(BadRequest):
    """Reports that a teacher's solution, which ran on her computer, does not run in the sandbox."""

    def __init__(self, file: ProblemFile, ending: Ending) -> None:
        phrases = [say("case.no-key", detail=ending.detail or ending.cause), *flag_advice("trust")]
        super().__init__(f"{file.file_name}: {plain(phrases, 'en')}", phrases)


def loading(file: ProblemFile) -> dict[str, Any]:
    """Return a case that loads a teacher's file, so that the later cases call its solution."""
    setting = {"given": "", "maker": "", "functions": None, "file": file.file_name}
    return {
        "module": file.module,
        "given_lines": [part.line for part in file.given],
        "setting": setting | {"given_names": [name for part in file.given for name in part.names]},
    }


def key_cases(file: ProblemFile) -> list[dict[str, Any]]:
    cases = [{"group": example.group, "statements": example.sources} for example in file.examples]
    if file.maker:  # one more, which shows whether `cases` has ended
        return [
            loading(file),
            *cases,
            {"most_made": file.most_made + 1, "group": file.functions[-1].name},
        ]
    return [loading(file), *cases]


def files_for(file: ProblemFile, text: str, neighbours: dict[str, str]) -> Files:
    """Return the files of a run: the neighbours, and the text that `__file__` stands for."""
    code = [file.module, *(part.text for part in file.given)]
    code += (source for example in file.examples for source in example.sources)
    own = {file.file_name: text} if any("__file__" in piece for piece in code) else {}
    return tuple((neighbours | own).items())


def solution_job(
    cases: Sequence[dict[str, Any]], seconds: float = SECONDS, file: ProblemFile | None = None
) -> CasesJob:
    """Return a job that runs teachers' solutions, with the modules and data beside `file`."""
    texts = tuple(map(json.dumps, cases))
    files = files_for(file, file.module, file.neighbours) if file else ()
    return CasesJob("solution.py", "", seconds, cases=texts, files=files, is_teachers=True)


def key_from(file: ProblemFile, results: Sequence[Any]) -> AnswerKey:
    """Return the key, from the results of `key_cases`."""
    count = len(file.examples)
    examples = [[Observed(*fields) for fields in example] for example in results[1 : 1 + count]]
    made = results[1 + count] if file.maker else ()
    return AnswerKey(
        examples,
        [
            Made(text, given, packed, Observed(*call), Observed(*after))
            for text, given, packed, call, after in made[: file.most_made]
        ],
    )


@cached(
    LRUCache(MOST_KEPT), key=lambda file, executor: msgspec.json.encode(file), lock=threading.Lock()
)
def key_of(file: ProblemFile, executor: Executor) -> AnswerKey:
    """Return the answer key. It is made by the Python that runs the submission, to be alike."""
    cases = key_cases(file)
    trace = executor.run(solution_job(cases, 4 * SECONDS, file))
    if len(trace.results) < len(cases):
        raise NoKey(file, trace.ending)
    key = key_from(file, trace.results)
    seen = [*chain(*key.examples), *(made.call for made in key.made)]
    for ending in (Ending(*observed.ending) for observed in seen if observed.ending):
        if ending.cause == "import":
            raise NoKey(file, ending)
    return key


def remember(file: ProblemFile, key: AnswerKey) -> None:
    """Cache an answer key that was made while its problem file was verified."""
    assert key_of.cache is not None and key_of.cache_lock
    with key_of.cache_lock:
        key_of.cache[key_of.cache_key(file, None)] = key
