"""A program is about queens only on its own evidence, and is then judged and drawn truly."""

import random

import pytest

from solver.algorithms import ALGORITHMS
from solver.errors import BadRequest, wait_for
from solver.judging.options import ProgramOptions
from solver.messages import OfSource
from solver.service.offered import OfferedProgram
from solver.stepping.source import AlgorithmSource
from solver.tracing.script import parse
from tests.support.programs import GOOD, PROGRAMS, source_of, verdict_on, write

SORT = """def sort(values):
    if len(values) > 1:
        low, high = values[:len(values) // 2], values[len(values) // 2:]
        sort(low)
        sort(high)
        for at in range(len(values)):
            values[at] = (low if not high or (low and low[0] <= high[0]) else high).pop(0)
numbers = %s
sort(numbers)
print(numbers)
"""
OTHERS = {
    **{f"sort-{seed}": SORT % random.Random(seed).sample(range(8), 6) for seed in range(6)},
    "a-size": "def fact(n):\n    return n * fact(n - 1) if n else 1\nprint(fact(13))\n",
    "two-sizes": "def gcd(a, b):\n    return gcd(b, a % b) if b else a\nprint(gcd(48, 16))\n",
    "a-count-by-chance": "def f(n):\n    return 4 + f(n - 1) if n else 60\nprint('Total', f(8))\n",
    "two-solutions-by-chance": "def back(a, n):\n    return back(a[1:], n) + a[:1] if a else []\nn = 4\nprint([1, 3, 0, 2])\nprint(back([1, 3, 0, 2], n))\n",
    "sums-of-diagonals": "a, b = {}, {}\nfor r in range(4):\n    for c in range(4):\n        a[r + c] = a.get(r + c, 0) + r\n        b[r - c] = b.get(r - c, 0) + c\nprint(a, b)\n",
    "sums-by-recursion": "def add(g, i, j, a, b):\n    if i == 3: return\n    if j == 3: return add(g, i + 1, 0, a, b)\n    a[i + j] += g[i][j]\n    b[i - j] += g[i][j]\n    add(g, i, j + 1, a, b)\nd, u = [0] * 5, [0] * 5\nadd([[1, 2, 3], [4, 5, 6], [7, 8, 9]], 0, 0, d, u)\nprint(max(d + u))\n",
    "nearest": "def near(a, x):\n    b = near(a[1:], x) if a[1:] else 0\n    return min(a[0], b) if abs(a[0] - x) == abs(b - x) else b\nprint(near([1, 7, 3], 4))\n",
    "bees": "def queen(k):\n    return 1 if k < 2 else queen(k - 1) + queen(k - 2)\nprint(queen(6))\n",
    "alike-at-four": "def seat(n, row):\n    if len(row) == n:\n        print(row)\n    for p in range(n):\n        if p not in row and not (row and abs(row[-1] - p) == 1):\n            seat(n, row + [p])\nseat(4, [])\n",
    "plus-or-minus": """seen = {}
def ways(at, total):
    if at == 4:
        return int(total == 0)
    for step in range(4):
        up, down = total + step, total - step
        seen[up] = ways(at + 1, up)
        seen[down] = ways(at + 1, down)
    return 0
ways(0, 0)
""",
    "steps-of-one": """def grow(path, n, k):
    if len(path) == n:
        return print(path)
    for digit in range(n):
        if not path or abs(digit - path[-1]) == k:
            grow(path + [digit], n, k)
grow([], 5, 1)
""",
}  # fmt: skip
# No word of the puzzle, and no test of diagonals that could be read from the text.
SILENT = """def fits(done, c):
    left = right = c
    for other in reversed(done):
        left -= 1
        right += 1
        if other in (left, c, right):
            return False
    return True
def grow(done, n):
    if len(done) == n:
        print(done)
    for c in range(n):
        if fits(done, c):
            grow(done + [c], n)
grow([], %s)
"""
MARKING = PROGRAMS / "javascript/correct/squares_as_objects.js"


def offered(code, **options):
    program = OfferedProgram(lambda: parse("mine.py", code), ProgramOptions(**options))

    def ask(**fields):
        request = OfSource(program="file", **fields)
        return wait_for(lambda: (program.source(request), program.verdict(request)))

    return ask


@pytest.mark.parametrize("name", OTHERS)
def test_another_program_meets_nothing_of_the_queens(name):
    source, verdict = offered(OTHERS[name])()
    about = source.describe()
    assert (about["n"], about["run"]["size"], about["run"]["launch"]) == (0, None, None)
    assert (verdict.reason, verdict.message()) == ("not-queens", "It ran to its end.")


@pytest.mark.parametrize("size", ["4", "8", "int(input())"])
def test_real_solutions_are_evidence_enough(size):
    source, verdict = offered(SILENT % size)()
    assert (source.describe()["run"]["board"], verdict.verdict) == ("done", "correct")


def test_the_user_has_the_last_word():
    source, verdict = offered(GOOD)(as_queens=False)
    assert (source.describe()["n"], verdict.verdict) == (0, "unknown")
    lax = (SILENT % 4).replace("(left, c, right)", "(c,)")
    assert offered(lax)()[1].reason == "not-queens"
    source, verdict = offered(lax)(as_queens=True)
    assert (source.describe()["n"], verdict.reason) == (4, "attack")


def test_another_program_reads_what_is_typed_and_nothing_else():
    ask = offered("a = input()\nb = input()\nprint(a * int(b))\n")
    source, verdict = ask()
    assert (source.describe()["run"]["asksInput"], verdict.reason, verdict.line) == (
        True,
        "input",
        1,
    )
    source, verdict = ask(input="ab\n2")
    assert source.steps(99, 0, True)["state"]["output"].endswith("abab\n")


def test_typed_text_never_reaches_a_program_that_could_run_it():
    ask = offered("print(eval(input()))\n")
    assert ask(input="12")[1].reason == "not-queens"
    with pytest.raises(BadRequest, match="only numbers"):
        ask(input="__import__('os')")


@pytest.mark.parametrize(
    "reading", ["import sys\nloud = sys.argv[1:] == ['loud']", "name = input('Your name? ')"]
)
def test_what_a_program_reads_need_not_be_its_size(reading):
    code = f"# queens\n{reading}\n" + (SILENT % "2 + 3").replace("len(done) == n", "len(done) == 5")
    source, verdict = offered(code)()
    assert (verdict.verdict, source.describe()["n"]) == ("correct", 5), verdict.message()
    assert offered(code.replace("left, c,", "c,"))()[1].verdict != "correct"


@pytest.mark.parametrize("n", [None, 4, 6])
def test_a_count_of_one_is_no_solution(tmp_path, n):
    code = (
        (PROGRAMS / "subtle/count_of_one.py")
        .read_text()
        .replace('"Total number of solutions:", ', "")
    )
    assert verdict_on(write(tmp_path, code), n=n).verdict == "wrong"


def test_one_solution_may_be_printed_in_two_layouts(tmp_path):
    code = (SILENT % "int(input())").replace("print(done)", "found.append(done)")
    code = f"found = []  # queens\n{code}print(*found[0])\nfor c in found[0]:\n    print(*[int(k == c) for k in range(len(found[0]))])\n"
    assert "one valid solution" in verdict_on(write(tmp_path, code)).message()


@pytest.mark.needs_deno
def test_a_running_count_is_a_count(tmp_path):
    assert [verdict_on(MARKING, n=n).verdict for n in (4, 8)] == ["correct"] * 2
    lax = MARKING.read_text().replace(" || there.row + there.col == here.row + here.col", "")
    assert "it reports 7 solutions" in verdict_on(write(tmp_path, lax, "a.js"), n=4).message()


@pytest.mark.parametrize("file", [MARKING, PROGRAMS / "correct/marking.py"], ids=["js", "py"])
def test_marks_have_the_owners_that_the_marking_search_gives_them(file):
    source, search = source_of(file, 5), AlgorithmSource(ALGORITHMS["marking"], 5)

    def at_calls(source, is_call):
        steps = [one["step"] for one in source.steps(0, 5000, True)["events"] if is_call(one)]
        return [source.steps(step, 0, True)["state"] for step in steps[1:9]]

    drawn = at_calls(source, lambda one: one["type"] == "call" and not one["helper"])
    real = at_calls(search, lambda one: one["type"] == "call")
    assert len(drawn) == 8
    assert [[*map(list, one["scene"]["owners"])] for one in drawn] == [
        one["owners"] for one in real
    ]
    assert [[*map(list, one["squares"])] for one in drawn] == [one["squares"] for one in real]


@pytest.mark.needs_deno
def test_no_mark_is_drawn_without_its_queen():
    source = source_of(MARKING, 4)
    queens = []
    for event in source.steps(0, 5000, True)["events"]:
        queens = event.get("squares", queens)
        owners = {one for row in event.get("scene", {}).get("owners", ()) for one in row}
        assert owners <= {-1, *(order for _, _, order in queens)}, event["step"]
    assert source.overview()["solutions"] == 2


def test_a_test_of_diagonals_and_the_right_count_need_no_board():
    code = "def f(k, a, b, c):\n    return sum(f(k + 1, a | {x}, b | {k + x}, c | {k - x}) for x in range(n) if x not in a and k + x not in b and k - x not in c) if k < n else 1\nn = 8\nprint(f(0, set(), set(), set()))\n"
    assert offered(code)()[1].verdict == "correct"


def test_a_queens_program_with_its_own_size_can_be_given_what_else_it_reads():
    ask = offered("# 5 queens\n" + SILENT % "5" + "input('Again? ')\ninput('Sure? ')\n")
    assert ask()[0].describe()["run"]["asksInput"]
    assert ask(input="no\nyes")[0].describe()["run"]["failed"] is False


def test_a_limit_on_what_it_prints_is_not_called_a_missing_solution():
    code = "import sys\nleft = [int(sys.argv[1])]  # queens\n" + (SILENT % "5 + 3").replace(
        "len(done) == n", "len(done) == 8 and left[0]"
    ).replace("print(done)", "left[0] -= 1; print(done)")
    verdict = offered(code)()[1]
    assert (verdict.verdict, verdict.n) == ("unknown", 8), verdict.message()
