"""Tells the words in a file's name that may name a person from those that name her work."""

import re
from collections.abc import Collection
from pathlib import PurePath

_VERSION = (
    "old|older|new|newer|final|latest|draft|backup|bak|copy|fixed|revised|updated|original|orig"
    r"|attempt|try|version|resubmission|v(?=\d)|副本|旧版?|新版?|最终版?|备份"
)
_WORK = (
    f"{_VERSION}|first|second|third|last|late|my|hw|homework|assignment|exercise|ex|lab|task|work"
    "|problem|project|question|week|part|main|solution|answer|submission|upload|code|program|src"
    "|test|scratch|wip|report|writeup|readme|note|util|helper|tool|recursive|recursion|iterative"
    r"|n?queen|[qp](?=\d)|作业|报告|实验|代码|答案|习题|练习|八皇后"
)
_SECTION = re.compile(
    r"(?i)(?<![a-z])(sec|sect|sections?|groups?|class|tutorials?|tut|seminar|cohort|late"
    r"|lab|team|room|batch|tutor|ta|morning|afternoon|evening|extra"
    r"|(mon|tues|wednes|thurs|fri)day|mon|tue|wed|thu|fri)(?![a-z])|班|组|^\w\d?$"
)
_COPY_NUMBER = r"[(（]\d{1,2}[)）]"


def stem_of(name: str) -> str:
    """Return a file's name without its suffix, or without both of `.py.txt`."""
    return PurePath(re.sub(r"(?i)(\.py|\.js)\.txt$", r"\1", name)).stem


def person_in(stem: str, known: Collection[str] = ()) -> str:
    """Return the words of a name that may be a person's: `hw3_Ann_Lee_final` gives `ann lee`.

    The words in `known`, such as those of the problem's name, are no person's either.
    """
    spaced = re.sub(rf"(?<=[a-z])(?=[A-Z])|{_COPY_NUMBER}|[\W_]", " ", stem).lower()
    work = "|".join([_WORK, *map(re.escape, sorted(known))])
    return " ".join(
        re.sub(rf"(?<![a-z])(({work})s?( ?\d\d?(?!\d))?)+(?![a-z])", " ", spaced).split()
    )


def is_personal(stem: str) -> bool:
    return bool(person_in(stem)) and not names_a_section(stem)


def without_version(stem: str) -> str:
    """Return a name without the end that tells one attempt from another, as in `ann_old (1)`."""
    ending = rf"((^|[\W_]+|(?=[^\0-\x7f]))({_VERSION})[ _-]?\d{{0,2}}| ?{_COPY_NUMBER})+$"
    return re.sub(ending, "", stem, flags=re.I)


def is_numbered_copy(stem: str) -> bool:
    """Return whether a browser may have made the name, for a second download of the same name."""
    return bool(re.search(rf"{_COPY_NUMBER}$", stem))


def names_a_section(name: str) -> bool:
    return bool(_SECTION.search(name))


def words_of(name: str) -> set[str]:
    return {*re.findall(r"[^\W_]{2,}", name.lower())}
