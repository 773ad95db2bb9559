"""Any kind of answer is judged by a problem file, and a slip is named."""

import pytest

from solver.judging.diagnosis import diagnose
from solver.judging.judges import judge_for
from solver.judging.options import ProblemOptions
from solver.problems.catalog import BUILT_IN
from solver.teaching.exercises import exercises
from solver.tracing.script import parse
from tests.support.course import PUZZLES, catalog_of, verdict_by

LINK = "class Link:\n    def __init__(self, first, rest=None):\n        self.first, self.rest = first, rest\n"
# By name: what stands above the function, its examples, and its body.
PROBLEMS = {
    "flag": ("", ">>> f(1)\nTrue", "return x == 1"),
    "text": ("", ">>> f(1)\n'1'", "return str(x)"),
    "real": ("", ">>> f(3)\n0.30000000000000004", "return 0.1 * x"),
    "large": ("", ">>> f(30)\n1000000000000000000000000000001", "return 10**x + 1"),
    "table": ("", ">>> f(1)\n{1: [1], 2: (2,)}", "return {x: [1], 2: (2,)}"),
    "bag": ("", ">>> f(1)\n{2, 1}", "return {x, 2}"),
    "pair": ("", ">>> f(1)\n[(1, 2)]", "return [(x, 2)]"),
    "orders": ("ANY_ORDER = True", ">>> print(f(1))\n[[1, 2], [2, 1]]", "return [[2, x], [x, 2]]"),
    "chain": (LINK + "def cases(random):\n    yield (3000,)", ">>> f(1).first\n0", "c = None\nfor k in range(x):\n    c = Link(k, c)\nreturn c"),
    "ring": (LINK + "def cases(random):\n    yield (1,)", ">>> f(1).rest.first\n1", "c = Link(x)\nc.rest = c\nreturn c"),
    "in_place": ("def cases(random):\n    yield ([1, 2, 3],)", ">>> xs = [1, 2]\n>>> f(xs)\n>>> xs\n[2, 1]", "x.reverse()"),
    "lines": ("", ">>> f(1)\n1\n<BLANKLINE>\n2\n>>> f(0)", "if x:\n    print(x, '')\n    print('\\n2')"),
    "both": ("", ">>> f(1)\nhello\n2", "print('hello')\nreturn x + 1"),
    "printed": ("", ">>> print(f('a'))\na!", "return x + '!'"),
    "maker": ("", ">>> g = f(1)\n>>> g(2)\n3\n>>> g(3)\n4", "return lambda y: x + y"),
    "raising": ("", ">>> f(-1)\nTraceback (most recent call last):\n  ...\nValueError: negative", "raise ValueError('negative')"),
    "dots": ("", ">>> f(9)  # doctest: +ELLIPSIS\n0\n...\n8\n>>> f(None)  # doctest: +SKIP", "print(*range(x), sep='\\n')"),
    "lazy": ("def cases(random):\n    yield (4,)", ">>> list(f(2))\n[0, 1]", "yield from range(x)"),
    "given": ("def twice(y):\n    return 2 * y", ">>> f(twice)\n6", "return x(3)"),
    "kind": ("", ">>> type(f(1))\n<class 'generator'>", "yield x"),
    "unchanged": ("", ">>> xs = [2, 1]\n>>> f(xs)\n[1, 2]\n>>> xs\n[2, 1]", "return sorted(x)"),
    "repeat": ("REQUIRE = 'recursion'", ">>> f(2)(0)\n2", "return lambda y: y if x == 0 else 1 + f(x - 1)(y)"),
    "factor": ("def accepts(result, x):\n    return 1 < result < x and x % result == 0", ">>> f(6)\n2", "return 2"),
}  # fmt: skip
# The problem, the student's body, the verdict, and words of its message.
ANSWERS = [
    ("flag", "return 1", "wrong", "a int where it should have a bool"),
    ("text", "return x", "wrong", "gives 1, but it should give '1'"),
    ("text", "print(x)", "wrong", "printing is not returning"),
    ("text", "print('debug')\nreturn '1'", "correct", ""),
    ("real", "return x / 10", "correct", ""),
    ("real", "return 0.3001", "wrong", ""),
    ("large", "return 1e30", "wrong", ""),
    ("table", "return {2: (2,), 1: [1]}", "correct", ""),
    ("table", "return {1: [1]}", "wrong", ""),
    ("bag", "return frozenset([2, 1])", "correct", ""),
    ("bag", "return [1, 2]", "wrong", "a list where it should have a set"),
    ("bag", "return {1}", "wrong", "2 is missing"),
    ("pair", "return [[1, 2]]", "wrong", "a list where it should have a tuple"),
    ("orders", "return [[2, 1], [1, 2]]", "correct", ""),
    ("orders", "return [[1, 2], [1, 2], [2, 1]]", "wrong", "[1, 2] comes twice"),
    ("orders", "return [[1, 2]]", "wrong", "[2, 1] is missing"),
    ("chain", "c = None\nfor k in range(x):\n    c = Link(k, c)\nreturn c", "correct", ""),
    ("chain", "c = None\nfor k in range(x):\n    c = Link(k if k != 7 else 0, c)\nreturn c", "wrong", "f(3000) gives Link(2999, Link(2998"),
    ("ring", "c = Link(x, Link(x))\nc.rest.rest = c\nreturn c", "correct", ""),
    ("ring", "return Link(x, Link(x))", "wrong", ""),
    ("in_place", "x[:] = x[::-1]", "correct", ""),
    ("in_place", "x = x[::-1]", "wrong", "xs gives [1, 2], but it should give [2, 1]"),
    ("in_place", "x[0], x[1] = x[1], x[0]", "wrong", "x = [1, 2, 3]; f(x); x gives [2, 1, 3]"),
    ("lines", "if x:\n    print('1\\n\\n2  ')", "correct", ""),
    ("lines", "print('1\\n\\n2')", "wrong", "f(0) prints 1 ⏎  ⏎ 2, but it should print nothing"),
    ("lines", "return x or None", "wrong", "returning is not printing"),
    ("both", "print('hello')\nprint(2)", "wrong", "gives None"),
    ("both", "return 2", "wrong", "prints nothing"),
    ("printed", "print('debug')\nreturn 'a!'", "correct", ""),
    ("printed", "print('a!')", "wrong", "printing is not returning"),
    ("maker", "return lambda y: y + 1", "correct", ""),
    ("maker", "return 1 / 0", "crashed", "ZeroDivisionError"),
    ("raising", "raise ValueError('negative')", "correct", ""),
    ("raising", "return 0", "wrong", "it should raise ValueError: negative"),
    ("raising", "raise KeyError(x)", "wrong", "raises KeyError"),
    ("dots", "print('0\\nany\\n8')", "correct", ""),
    ("lazy", "return iter(range(min(x, 3)))", "wrong", "f(4)"),
    ("given", "return x(3)\ndef twice(y):\n    return 0", "correct", ""),
    ("given", "return twice(3)", "correct", ""),
    ("kind", "return [x]", "wrong", ""),
    ("unchanged", "x.sort()\nreturn x", "wrong", "After xs = [2, 1]; f(xs): xs gives [1, 2]"),
    ("repeat", "return lambda y: y if x == 0 else 1 + f(x - 1)(y)", "correct", ""),
    ("repeat", "return lambda y: x + y", "wrong", "recursion is required"),
    ("factor", "return 3", "correct", ""),
    ("factor", "return 4", "wrong", ""),
    ("factor", "return 'two'", "wrong", ""),
]  # fmt: skip


def function(body):
    own, mark, rest = body.partition("\ndef ")
    return "def f(x):\n    " + own.replace("\n", "\n    ") + mark + rest + "\n"


@pytest.fixture(scope="module")
def kinds(tmp_path_factory):
    folder = tmp_path_factory.mktemp("problems")
    for name, (above, examples, body) in PROBLEMS.items():
        (folder / f"{name}.py").write_text(above + "\n" + function(f'"""\n{examples}\n"""\n{body}'))
    return catalog_of(folder)


@pytest.mark.parametrize(("name", "body", "wanted", "said"), ANSWERS)
@pytest.mark.slow(but=["real-return 0.3001-wrong-", "both-return 2-wrong-prints nothing"])
def test_any_kind_of_answer_is_judged(kinds, name, body, wanted, said):
    verdict = verdict_by(kinds, name.replace("_", "-"), function(body))
    assert (verdict.verdict, said in verdict.message()) == (wanted, True), verdict.message()


def test_javascript_is_offered_where_the_cases_are_plain_data(kinds):
    python_only = {name for name, one in exercises(kinds).items() if "javascript" not in one}
    assert python_only & kinds.files.keys() == {
        "chain",
        "ring",
        "maker",
        "raising",
        "lazy",
        "given",
        "kind",
        "repeat",
    }
    assert "only in Python" in verdict_by(kinds, "maker", "function f(x) {}", "a.js").message()


@pytest.mark.parametrize(
    ("name", "right", "wrong"),
    [
        ("flag", "return true", "return 1"),
        ("table", "return new Map([[2, [2]], [1, [1]]])", "return {1: [1]}"),
        ("bag", "return new Set([2, 1])", "return [1, 1, 2]"),
        ("large", "return 1e30", "return 2e30"),
        ("in-place", "x.reverse()", "[x[0], x[1]] = [x[1], x[0]]"),
        ("lines", "if (x) console.log('1\\n\\n2')", "console.log('1\\n\\n2')"),
        ("printed", "return 'a!'", "console.log('a!')"),
        ("factor", "return 3", "return 5"),
    ],
)
def test_javascript_is_judged_by_the_same_file(kinds, name, right, wrong):
    verdicts = [
        verdict_by(kinds, name, f"function f(x) {{ {one} }}", "a.js") for one in (right, wrong)
    ]
    assert [one.verdict for one in verdicts] == ["correct", "wrong"], [
        one.message() for one in verdicts
    ]


@pytest.mark.parametrize(
    "own", ["", "    def size(self):\n        return 1\n"], ids=["same", "more"]
)
def test_a_student_may_define_the_given_class_again(own):
    given = exercises(catalog_of())["mirror"]["python"]["given"]
    code = (
        "\n".join("".join(text for _, text in line) for line in given).split("def labels")[0] + own
    )
    code += "def mirror(t):\n    if isinstance(t, Tree):\n        return Tree(t.label, mirror(t.right), mirror(t.left))\n"
    assert verdict_by(catalog_of(), "mirror", code).verdict == "correct"


def test_each_function_with_examples_is_asked_for(tmp_path):
    even = 'def even(n):\n    """\n    >>> even(2)\n    True\n    """\n    return n == 0 or odd(n - 1)\n'
    odd = 'def odd(n):\n    """\n    >>> odd(2)\n    False\n    """\n    return n != 0 and even(n - 1)\n'
    (tmp_path / "both.py").write_text(even + odd)
    catalog = catalog_of(tmp_path)
    assert verdict_by(catalog, "both", even + odd).verdict == "correct"
    half = verdict_by(catalog, "both", "def odd(n):\n    return n % 2 == 1\n")
    assert (half.message(), half.passed) == ("The file must define even(n).", 1)


def test_every_case_is_run_after_one_that_fails_in_any_way():
    for slip in (
        "return word[0]",
        "return count_vowels(word)",
        "while True: pass",
        "raise SystemExit",
    ):
        code = f"def count_vowels(word):\n    if not word:\n        {slip}\n    return sum(c in 'aeiou' for c in word)\n"
        options = ProblemOptions(problem="count-vowels", catalog=catalog_of(), seconds=1)
        verdict = judge_for(parse("a.py", code), options).verdict()
        assert [row["passed"] is True for row in verdict.table] == [True, False, True], slip
        assert (verdict.passed, verdict.tried) == (8, 9)
        assert "Only the empty input is missing" in verdict.message()


def test_a_file_can_require_recursion_and_finds_state_that_is_left():
    catalog = catalog_of()
    loop = "def count_vowels(word):\n    return sum(c in 'aeiou' for c in word)\n"
    assert verdict_by(catalog, "count-vowels", loop).reason == "require-recursion"
    kept = "def count_vowels(word, found=[]):\n    found += [c for c in word[:1] if c in 'aeiou']\n    return count_vowels(word[1:]) if word else len(found)\n"
    assert verdict_by(catalog, "count-vowels", kept).reason == "state-left"


@pytest.mark.usefixtures("patient_search")
def test_a_fix_is_found_by_her_cases():
    code = exercises(catalog_of())["count-vowels"]["python"]["solution"].replace(
        "return 0", "return 1"
    )
    judge = judge_for(
        parse("a.py", code), ProblemOptions(problem="count-vowels", catalog=catalog_of())
    )
    assert diagnose(judge, judge.verdict()).changes[-1] == ("+", 3, "        return 0")


def solution(problem, *changes, language="python"):
    code = exercises()[problem][language]["solution"]
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in code
        code = code.replace(old, new)
    return code


@pytest.mark.parametrize(
    ("problem", "code", "wanted", "said"),
    [
        ("factorial", solution("factorial", "n == 0", "n == 1"), "crashed", "Only the empty input is missing"),
        ("subsets", "def subsets(a):\n    return [[], a] if len(a) == 1 else [s + t for s in subsets(a[1:]) for t in ([], a[:1])]", "crashed", "as in subsets([])"),
        ("hanoi", solution("hanoi", "moves.append([source, target])", "print(source, target)", "return moves", "pass"), "wrong", "printing is not returning"),
        ("hanoi", solution("hanoi", "def hanoi(n, source, target, spare)", "def hanoi(n, source, spare, target)"), "wrong", "in another order"),
        ("subset-sum", solution("subset-sum", "subset_sum(items, target)", "subset_sum(target, items)"), "crashed", "in another order"),
        ("hanoi", solution("hanoi", "[source, target])", "f'{source}->{target}')"), "wrong", "in another form"),
        ("factorial", solution("factorial", "def factorial(n)", "def factorial(n, so_far)"), "crashed", "has 2 parameters"),
        ("sudoku", solution("sudoku", "len(grid)", "9"), "crashed", "the length 9"),
        ("fibonacci", solution("fibonacci", "fib(", "fibonacci("), "unknown", "only has to be called fib"),
        ("fibonacci", "def fibo(n):\n    return 1\n", "unknown", "called fibo, and not fib"),
    ],
)  # fmt: skip
def test_a_slip_is_named_and_the_verdict_stays(problem, code, wanted, said):
    verdict = verdict_by(BUILT_IN, problem, code)
    assert (verdict.verdict, said in verdict.message()) == (wanted, True), verdict.message()


@pytest.mark.parametrize("problem", PUZZLES)
def test_a_stub_is_told_of_no_slip(problem):
    verdict = verdict_by(BUILT_IN, problem, exercises()[problem]["python"]["starter"]["en"])
    assert len(verdict.table) >= 3
    assert not any(
        word in verdict.message() for word in ("It is right", "would be right", "as many")
    )


def test_lists_that_were_emptied_are_not_said_to_be_in_another_form():
    assert (
        "another form"
        not in verdict_by(BUILT_IN, "subsets", solution("subsets", "chosen[:]", "chosen")).message()
    )
