"""JavaScript under the same tracer's records, judge and diagnosis as Python."""

import json
import subprocess
import tomllib

import pytest

from solver import libraries
from solver.errors import wait_for
from solver.judging.diagnosis import diagnose
from solver.judging.judges import judge, judge_for
from solver.judging.options import ProblemOptions, ProgramOptions
from solver.messages import OfSource
from solver.service.offered import OfferedProgram
from solver.teaching.exercises import exercises
from solver.tracing.child_runner import run_in_child
from solver.tracing.runner import ProgramJob
from solver.tracing.script import parse
from tests.support.course import PUZZLES
from tests.support.facts import shipped
from tests.support.programs import PROGRAMS, source_of, verdict_on, write
from tests.support.reference import ROOT
from tests.support.running import run

FOLDER = PROGRAMS / "javascript"
FEATURES = tomllib.loads((FOLDER / "features.toml").read_text("utf-8"))
# As a browser runs a script, with only the layout of values borrowed from the tracer.
UNTRACED = """
import { format } from %s;
const { log } = console;
const { map, push, at, every } = Array.prototype;
console.log = (...values) => {
  Object.assign(Array.prototype, { map, push, at, every });
  log("%%s", format(values));
};
(0, eval)(%s);
"""


def events_of(text, **options):
    kind = ProblemOptions if "problem" in options else ProgramOptions
    program = OfferedProgram(lambda: parse("program.js", text), kind(**options))
    source = wait_for(lambda: program.source(OfSource()))
    return source, source.steps(0, 5000, True)["events"]


@pytest.mark.parametrize("name", FEATURES)
@pytest.mark.slow(but=["objects", "mutual"])
def test_it_prints_the_same_traced_as_untraced(name, tmp_path):
    formatter = (ROOT / "static/js/runner/javascript/format.js").as_uri()
    file = write(tmp_path, UNTRACED % (json.dumps(formatter), json.dumps(FEATURES[name])), "a.js")
    plain = subprocess.run([libraries.deno(), "run", file], capture_output=True, encoding="utf-8")
    trace = run_in_child(ProgramJob("program.js", FEATURES[name], 20))
    assert (trace.ending.cause, plain.stderr) == ("done", "")
    assert "".join(piece.text for piece in trace.printed) == plain.stdout != ""
    source, _ = events_of(FEATURES[name])
    assert source.steps(10**9, 0, True)["state"]["output"] == plain.stdout


@pytest.mark.parametrize("file", sorted(FOLDER.glob("correct/*.js")), ids=lambda file: file.stem)
@pytest.mark.slow(but=["bare_function", "generator_exported"])
def test_a_right_program_is_correct_and_drawn(file):
    assert verdict_on(file).verdict == "correct"
    boards = [one["queens"] for one in source_of(file, 4).solutions(1, 5)]
    assert boards == [[1, 3, 0, 2], [2, 0, 3, 1]]


@pytest.mark.slow
def test_a_fragment_is_told_what_it_lacks_and_is_drawn_once_it_has_it(tmp_path):
    fragment = FOLDER / "marking_fragment.js"
    assert "arr is not defined. See line 5." in verdict_on(fragment).message()
    made = "var arr = Array.from({ length: n * n }, () => ({ owner: -1 }))\n// arr"
    whole = fragment.read_text().replace("// arr", made) + "setQueen(0)\n"
    [first] = source_of(write(tmp_path, whole, "a.js")).solutions(1, 1)
    assert first["queens"] == [0, 4, 7, 5, 2, 6, 1, 3]


@pytest.mark.parametrize("problem", PUZZLES)
@pytest.mark.slow(but=["factorial", "queens"])
def test_each_exercise_has_a_right_solution_and_a_starter_that_runs(problem):
    for language, name in {"python": "a.py", "javascript": "a.js"}.items():
        code, options = exercises()[problem][language], ProblemOptions(problem=problem)
        assert judge(parse(name, code["solution"]), options).verdict == "correct"
        assert judge(parse(name, code["starter"]["zh"]), options).verdict == "wrong"


@pytest.mark.parametrize("problem", PUZZLES)
def test_a_solution_has_the_tree_and_the_scene_of_its_twin_in_python(problem):
    def shape(branch):
        return branch["caption"].get("choice"), [*map(shape, branch["children"])]

    def seen(source):
        about, last = source.describe(), source.steps(10**9, 0, True)["state"]
        return [*map(shape, about["calls"]["whole"])], about["scene"], last["solutions"]

    source, _ = events_of(exercises()[problem]["javascript"]["solution"], problem=problem)
    assert seen(source) == seen(shipped(problem, exercises()[problem]["input"]))


def test_steps_follow_the_lines_and_values_keep_their_spelling():
    text = """const seen = [null, undefined]
function mark(left, note) {
  for (const one of [true]) {
    seen.push({ one })
  }
  if (left) mark(left - 1)
}
mark(1, null)"""
    _, events = events_of(text)
    assert [event.get("line") for event in events] == [1, 8, 2, 3, 4, 6, 2, 3, 4, 6, 6, 6, None]
    assert [one["title"] for one in events if "title" in one] == [
        "mark(1, null)",
        "mark(0, undefined)",
    ]
    assert events[5]["outer"] == {0: {"seen": "[null, undefined, {one: true}]"}}
    assert (events[-2]["value"], "gave" in events[-2]) == ("undefined", False)


@pytest.mark.parametrize(
    ("problem", "right", "wrong", "kind"),
    [
        ("queens", "let col", "col", "shared"),
        ("queens", "Math.abs(c - col)", "c - col", "test"),
        ("queens", "col < n", "col <= n", "choices"),
        ("subsets", "[...chosen]", "chosen", "copy"),
        ("subsets", "\n      chosen.pop();", "", "undo"),
        ("subsets", "extend(i + 1)", "extend(start + 1)", "call"),
        ("permutations", "!chosen", "chosen", "test"),
        ("factorial", "return 1", "return 0", "base"),
        ("fibonacci", "return fib", "fib", "dropped"),
        ("subset-sum", "continue", "break", "loop"),
        ("sudoku", "\n        grid[row][col] = 0;", "", "undo"),
        ("maze", "\n        path.pop();", "", "undo"),
    ],
)
@pytest.mark.slow(but=["queens-let col-col-shared", "factorial-return 1-return 0-base"])
def test_a_mistake_gets_its_line_and_a_fix_in_javascript(
    patient_search, problem, right, wrong, kind
):
    solution = exercises()[problem]["javascript"]["solution"]
    script, options = parse("a.js", solution.replace(right, wrong)), ProblemOptions(problem=problem)
    found = diagnose(judge_for(script, options), judge(script, options))
    assert (found.kind, found.line) == (kind, solution[: solution.index(right)].count("\n") + 1)
    assert found.after == solution or wrong == "chosen"


@pytest.mark.slow(but=["async", "require", "console.log"])
@pytest.mark.parametrize(
    ("text", "verdict", "words", "line"),
    [
        ("let a = 1\nwhile (a) {\n  a++\n}", "timeout", "time limit", 2),
        ("for (;;) try { for (;;); } catch {}", "timeout", "time limit", 1),
        ("let a = 'a'.repeat(60);\n/^(a+)+b/.test(a)", "timeout", "time limit", 2),
        ("function f(n) {\n  n++\n  f(n)\n}\nf(0)", "crashed", "RangeError", 3),
        ("\nfor (;;) console.log('x'.repeat(999))", "unknown", "characters", 2),
        ("const all = []\nfor (;;) all.push(Array(1e6).fill(0))", "crashed", "memory", 2),
        ("let a = null\na.b = 1", "crashed", "TypeError", 2),
        ("\nconst fs = require('fs')", "unknown", "module fs", 2),
        ("import fs from 'fs'", "unknown", "module fs", 1),
        ("\nasync function f() {}", "unknown", "async", 2),
        ("f(1，2)", "crashed", "FULLWIDTH COMMA: type a plain ,", 1),
        ("def f(n):\n    return n", "unknown", "This is a Python program", None),
        ("\nDeno.readTextFileSync('a.js')", "crashed", "Requires read access", 2),
    ],
)
def test_a_bad_ending_names_its_cause_and_its_line(tmp_path, text, verdict, words, line):
    found = verdict_on(write(tmp_path, text, "a.js"), seconds=1 if verdict == "timeout" else 20)
    assert (found.verdict, found.line) == (verdict, line)
    assert words in found.message()


def test_a_program_has_the_hosts_names_that_the_manual_lists():
    text = """export function f() { alert("a") }
    setTimeout(() => console.log("late"), 60000)
    setTimeout(() => process.stdout.write("soon "), 1)
    module.exports = { f }
    f()"""
    trace = run_in_child(ProgramJob("program.js", text, 20))
    assert "".join(piece.text for piece in trace.printed) == "a\nsoon late\n"


def test_check_takes_a_file_as_windows_saves_it(tmp_path):
    text = (FOLDER / "correct/bare_function.js").read_text()
    (tmp_path / "皇后.JS").write_text(text, "utf-8-sig", newline="\r\n")
    done = run("check", tmp_path, "--json")
    assert (done.returncode, json.loads(done.stdout)["verdict"]) == (0, "correct")


def test_the_rest_of_the_console_and_of_process_is_there():
    text = """console.groupCollapsed("g"); console.count(); console.count(); console.trace("t")
    console.assert(0, "a"); console.timeLog(); process.stderr.write(`${process.env.DEBUG}`)"""
    printed = "".join(
        piece.text for piece in run_in_child(ProgramJob("program.js", text, 20)).printed
    )
    assert printed == "g\ndefault: 1\ndefault: 2\nTrace: t\nAssertion failed: a\nundefined"


def test_a_function_is_judged_with_the_programs_own_methods():
    text = "Array.prototype.map = function () { return 1 }\nconst factorial = (n) => n ? n * factorial(n - 1) : [].map()"
    assert judge(parse("a.js", text), ProblemOptions(problem="factorial")).verdict == "correct"
