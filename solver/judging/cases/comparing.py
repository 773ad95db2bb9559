"""Compares a student's value with the solution's, as snapshots."""

import json
import math
from collections import Counter
from dataclasses import dataclass
from typing import Any, NamedTuple

from ...languages.spelling import UNDEFINED
from ...tracing.snapshots import Form, Snapshot, described, type_of

TOLERANCE = 1e-9  # of a float's size
ROUNDING = 1e-15  # what may be left of 0.0, as by 0.1 + 0.2 - 0.3
MOST_SEARCHED = 2000  # entries that are matched one against another
_UNDEFINED = {"other": ["bytes", repr(UNDEFINED)]}
_SEQUENCES = ("list", "tuple", "generator")


class Flaw(NamedTuple):
    """Says how a value differs from the right one."""

    kind: str = "differs"  # or `missing`, `extra`, `twice` or `type`
    entry: Any = None


@dataclass
class Comparison:
    right: Snapshot
    given: Snapshot
    is_loose: bool = False  # for JavaScript, which has no tuples, and only text for keys
    names_missing_first: bool = False  # where one entry is missing and another comes twice

    def flaw(self, any_order: bool | str = False) -> Flaw | None:
        """Return what is wrong with the given value, or None if it equals the right one."""
        self._types: tuple[str, str] | None = None
        right, given = self.right[0], self.given[0]
        if any_order == "nested":
            right, given = _with_sorted_entries(right), _with_sorted_entries(given)
        entries = _entries(right), _entries(given)
        kinds = self._kinds(right, given)
        is_unordered = kinds[0] == "set" or (any_order and kinds[0] != "dict")
        if is_unordered and None not in entries and (self.is_loose or kinds[0] == kinds[1]):
            flaw = self._unordered(entries[0] or [], entries[1] or [])
        else:
            flaw = None if self._is_same(right, given) else Flaw()
        return Flaw("type", self._types) if flaw and self._types else flaw

    def _kinds(self, right: Form, given: Form) -> tuple[str, str]:
        return type_of(right, self.right[1]), type_of(given, self.given[1])

    def _is_same(self, right: Form, given: Form) -> bool:
        """Return whether two values are equal.

        It uses a work list, since a chain of objects may be long.
        """
        waiting, met = [(right, given)], set[tuple[int, int]]()
        while waiting:
            parts = self._parts(*waiting.pop(), met)
            if parts is None:
                return False
            waiting += parts
        return True

    def _parts(
        self, right: Form, given: Form, met: set[tuple[int, int]]
    ) -> list[tuple[Form, Form]] | None:
        """Return the pairs inside two forms that must be equal too, or None if the two differ."""
        if self.is_loose and given == _UNDEFINED:
            given = None
        kind, other = self._kinds(right, given)
        if (
            {kind, other} <= {"int", "float"}
            and not isinstance(right, dict)
            and not isinstance(given, dict)
        ):
            return [] if self._is_near(right, given) else None
        if kind != other and not (
            self.is_loose and other == "list" and kind in (*_SEQUENCES, "set")
        ):
            is_alike = {kind, other} <= {*_SEQUENCES, "set", "deque"} or (
                {kind, other} == {"bool", "int"} and right == given
            )
            is_quoted = "str" in (kind, other) and str(right) == str(given)
            self._types = self._types or ((other, kind) if is_alike or is_quoted else None)
            return None
        if (
            isinstance(right, dict)
            and isinstance(given, dict)
            and "object" in right.keys() & given.keys()
        ):
            pair = right["object"], given["object"]
            wanted, has = self.right[1][pair[0]][1], self.given[1][pair[1]][1]
            is_new = pair not in met
            met.add(pair)
            if wanted.keys() != has.keys():
                return None
            return [(wanted[key], has[key]) for key in wanted] if is_new else []
        entries, others = _entries(right), _entries(given)
        if entries is None or others is None:
            return [] if right == given else None
        if kind == "dict" and self.is_loose:
            entries, others = (
                [[str(key), entry] for key, entry in pairs] for pairs in (entries, others)
            )
        if kind in ("set", "dict"):
            return None if self._unordered(entries, others) else []
        return [*zip(entries, others, strict=True)] if len(entries) == len(others) else None

    def _is_near(self, right: float, given: float) -> bool:
        if isinstance(right, int):
            return right == given or (self.is_loose and _is_rounded(given, right))
        if abs(given) > 1e308 or math.isnan(right):
            return repr(right) == repr(given)
        return math.isclose(right, given, rel_tol=TOLERANCE, abs_tol=0 if right else ROUNDING)

    def _unordered(self, wanted: list[Form], has: list[Form]) -> Flaw | None:
        """Return how two lists differ, whatever their order.

        Entries of equal text are paired first.
        """
        is_textual = not self.right[1] and not self.given[1]
        texts = [[*map(json.dumps, entries)] for entries in (wanted, has)]
        common = Counter(texts[0]) & Counter(texts[1]) if is_textual else Counter[str]()
        missing, extra = (
            _without(*both, common.copy()) for both in zip((wanted, has), texts, strict=True)
        )
        for entry in extra[:] if len(missing) <= MOST_SEARCHED else ():
            at = next(
                (at for at, absent in enumerate(missing) if self._is_same(absent, entry)), None
            )
            if at is None:
                break
            del missing[at], extra[0]
        is_twice = bool(extra) and any(self._is_same(expected, extra[0]) for expected in wanted)
        if extra and not (is_twice and missing and self.names_missing_first):
            return Flaw("twice" if is_twice else "extra", described((extra[0], self.given[1])))
        return Flaw("missing", described((missing[0], self.right[1]))) if missing else None


def _without(entries: list[Form], texts: list[str], paired: Counter[str]) -> list[Form]:
    rest = []
    for entry, text in zip(entries, texts, strict=True):
        paired[text] -= 1
        if paired[text] < 0:
            rest.append(entry)
    return rest


def _entries(form: Form) -> list[Form] | None:
    """Return the entries of any collection, with a dict's as pairs."""
    if isinstance(form, dict) and not form.keys() & {"object", "other"}:
        form = next(iter(form.values()))
    return form if isinstance(form, list) else None


def as_lists(form: Form) -> Form:
    """Return a form in which tuples, sets, generators and the like have become lists."""
    entries = None if isinstance(form, dict) and "dict" in form else _entries(form)
    return form if entries is None else [*map(as_lists, entries)]


def shaped_like(form: Form, model: Form) -> Form:
    """Return a form whose lists have become tuples or sets, wherever `model` has those."""
    models = _entries(model)
    if not isinstance(form, list) or models is None or type_of(model, []) == "dict":
        return form
    models = models or [None]
    entries = [
        shaped_like(entry, models[min(at, len(models) - 1)]) for at, entry in enumerate(form)
    ]
    return entries if isinstance(model, list) else {type_of(model, []): entries}


def _with_sorted_entries(form: Form) -> Form:
    if not isinstance(form, list):
        return form
    return [sorted(entry, key=_order) if isinstance(entry, list) else entry for entry in form]


def _order(form: Form) -> tuple[float, str]:
    return (form, "") if isinstance(form, int | float) else (0, json.dumps(form))


def _is_rounded(value: Any, right: Any) -> bool:
    """Return whether a value is the right integer, as rounded to JavaScript's 53 bits."""
    large = type(value) is type(right) is int and 2**53 < right < 2**1000
    return large and abs(value - right) < right >> 48 and float(value) == value
