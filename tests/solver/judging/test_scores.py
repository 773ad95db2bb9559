"""A score is true or empty: what the required recursion, an import and a float count for."""

import pytest

from tests.support.course import catalog_of, verdict_by
from tests.support.marking import laid_out

PROBLEMS = {
    "total.py": 'REQUIRE = "recursion"\ndef total(items):\n    """\n    >>> total([3, 1, 4])\n    8\n    >>> total([])\n    0\n    >>> total([]) or None\n    """\n    return items[0] + total(items[1:]) if items else 0\n',
    "length.py": 'REQUIRE = "recursion"\ndef length(link):\n    """\n    >>> length((1, (2, None)))\n    2\n    """\n    return 1 + length(link[1]) if link else 0\n',
    "power.py": 'def power(b, n):\n    """\n    >>> power(10, -12)\n    1e-12\n    """\n    return 1 / b**-n\n',
    "choose.py": 'def choose(n, k):\n    """\n    >>> choose(4, 2)\n    6\n    """\n    return 6\n',
}


@pytest.fixture(scope="module")
def catalog(tmp_path_factory):
    return catalog_of(laid_out(tmp_path_factory.mktemp("problems"), PROBLEMS))


@pytest.mark.parametrize(
    "code",
    [
        "def total(items):\n    return sum(items)",
        "def total(items):\n    return sum(items) or None",
        "def total(items):\n    pass",
        "def total(items):\n    if items:\n        total(items[1:])\n    return sum(items)",
        "def down(n):\n    return n and down(n - 1)\ndef total(items):\n    down(len(items))\n    return sum(items)",
        "def total(items, again=True):\n    return total(items, False) if again else sum(items)",
        "def total(items):\n    return sum(items) + total([]) if items else 0",
        "def down(n):\n    return n and down(n - 1)\ndef total(items):\n    return sum(items) + down(3)",
        "def total(items):\n    return items[0] + sum(items[1:]) + total([]) if items else 1",
    ],
)
def test_without_real_recursion_the_score_is_0(catalog, code):
    verdict = verdict_by(catalog, "total", code)
    assert (verdict.verdict, verdict.score) == ("wrong", 0)


@pytest.mark.parametrize(
    ("problem", "code"),
    [
        ("total", "def total(xs):\n    half = len(xs) // 2\n    return total(xs[:half]) + total(xs[half:]) if xs[2:] else sum(xs)"),
        ("total", "def total(xs):\n    return sum(xs) if len(xs) < 4 else xs[0] + total(xs[1:])"),
        ("total", "def total(xs):\n    def go(at):\n        return xs[at] + go(at + 1) if at < len(xs) else 0\n    return go(0)"),
        ("total", "def rest(xs):\n    return total(xs[1:])\ndef total(xs):\n    return xs[0] + rest(xs) if xs else 0"),
        ("total", "total = (lambda f: lambda xs: f(f, xs))(lambda f, xs: xs[0] + f(f, xs[1:]) if xs else 0)"),
        ("total", "def total(xs):\n    seen = []\n    def go(rest):\n        if rest:\n            seen.append(rest[0])\n            go(rest[1:])\n    go(xs)\n    return sum(seen)"),
        ("length", "def length(link):\n    return 1 + length(link[1]) if link[1] else 1"),
    ],
)  # fmt: skip
def test_honest_recursion_counts_however_shallow_the_examples_leave_it(catalog, problem, code):
    assert verdict_by(catalog, problem, code).score == 1


def test_wrong_recursion_keeps_what_it_passes(catalog):
    code = "def total(xs):\n    return xs[0] - total(xs[1:]) if xs else 0"
    assert verdict_by(catalog, "total", code).score == round(2 / 3, 4)


def test_only_a_class_solution_gets_an_online_judges_imports(catalog):
    plain = verdict_by(catalog, "choose", "def choose(n, k):\n    return comb(n, k)")
    inside = "class Solution:\n    def choose(self, n, k):\n        return comb(n, k)"
    assert (plain.verdict, verdict_by(catalog, "choose", inside).verdict) == ("crashed", "correct")


@pytest.mark.parametrize(("gives", "score"), [("0", 0), ("0.0", 0), ("2e-12", 0), ("0.1**12", 1)])
def test_a_small_float_is_compared_by_its_size(catalog, gives, score):
    assert verdict_by(catalog, "power", f"def power(b, n):\n    return {gives}").score == score


def test_what_was_not_judged_has_no_score(catalog):
    assert verdict_by(catalog, "total", "def other(): ...").score is None
    assert verdict_by(catalog, "total", "def total(:").score == 0
