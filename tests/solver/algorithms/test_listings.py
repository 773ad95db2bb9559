"""Each translation is compiled and run, and does what the Python does."""

import os
import re
import shutil
import subprocess
from itertools import product

import pytest

from solver.algorithms import ALGORITHMS
from solver.algorithms._translation import SUFFIXES, Translation
from solver.stepping.search import Search
from solver.stepping.source import AlgorithmSource

EVERY = list(product(ALGORITHMS, SUFFIXES))
SAY = {
    "javascript": 'console.log("{}");',
    "java": 'System.out.println("{}");',
    "cpp": 'cout << "{}\\n";',
}
LIST_SOLUTIONS = {
    "javascript": 'for (const one of solutions) console.log(one.join(" "));',
    "java": 'for (int[] one : solutions) { for (int col : one) System.out.print(col + " "); System.out.println(); }',
    "cpp": 'for (auto one : solutions) { for (int col : one) cout << col << " "; cout << endl; }',
}
TOOLS = {"javascript": "node", "java": "javac", "cpp": "g++"}
CPP_FLAGS = ["-std=c++11", "-Wall", "-Werror", "-fsanitize=undefined", "-fno-sanitize-recover"]


def output_of(text, language, folder):
    file = folder / f"Queens{SUFFIXES[language]}"
    file.write_text(text)
    command = {
        "javascript": ["node", file],
        "java": ["java", "-XX:TieredStopAtLevel=1", file],
        "cpp": [folder / "queens"],
    }[language]
    if not shutil.which(tool := TOOLS[language]):
        pytest.skip(f"it needs {tool}")
    if language == "cpp":
        subprocess.run(["g++", *CPP_FLAGS, file, "-o", *command], check=True)
    quiet = os.environ | {"NO_COLOR": "1"}
    return subprocess.run(command, check=True, capture_output=True, text=True, env=quiet).stdout


def reporting(translation, language, n):
    """The program, with each marked line saying its job as it runs, and its solutions listed."""
    lines = translation.text(n).splitlines()
    for job, number in translation.jobs.items():
        line, say = lines[number - 1], SAY[language].format(job)
        lines[number - 1] = line + say if job in ("call", "loop") else say + line
    text = "\n".join(lines)
    return re.sub(r"(?m)^.*solutions\.(size|length).*$", LIST_SOLUTIONS[language], text)


def report_of_python(algorithm, n):
    jobs, solutions = [], []
    for event in Search(algorithm, n):
        kind = event["type"]
        if kind == "call":
            jobs += ["recurse"] * (event["row"] > 0) + ["call", "base"]
        elif kind == "try":
            jobs += ["loop", *["prepare"] * ("prepare" in algorithm.listing.jobs), "try"]
        elif kind != "return" or event["row"] == n:
            jobs.append(kind)
        if kind == "solution":
            solutions.append(" ".join(map(str, event["queens"])))
    return jobs + solutions


@pytest.mark.slow(but=["marking-cpp-5", "marking-java-5", "marking-javascript-5"])
@pytest.mark.parametrize(
    ("name", "language", "n"), [(*one, n) for one in EVERY for n in range(1, 7)]
)
def test_marked_lines_run_in_the_pythons_order_to_the_same_solutions(name, language, n, tmp_path):
    algorithm = ALGORITHMS[name]
    said = output_of(reporting(algorithm.translations[language], language, n), language, tmp_path)
    assert [line.strip() for line in said.splitlines()] == report_of_python(algorithm, n)


@pytest.mark.slow(but=["marking"])
@pytest.mark.parametrize(("name", "language"), EVERY)
def test_the_shown_code_is_a_whole_program(name, language, tmp_path):
    code = AlgorithmSource(ALGORITHMS[name], 7).describe()["translations"][language]["code"]
    text = "\n".join("".join(piece for _, piece in line) for line in code)
    assert "//:" not in text
    assert output_of(text, language, tmp_path) == "40\n"


@pytest.mark.parametrize(("name", "language"), EVERY)
def test_the_function_fits_a_projector_and_each_statement_of_it_has_a_job(name, language):
    translation = ALGORITHMS[name].translations[language]
    lines = translation.text(8).splitlines()
    unmarked = {
        lines[n - 1].strip() for n in translation.main if n not in translation.jobs.values()
    }
    assert unmarked == {"}"}
    assert len(translation.main) <= 14
    assert max(len(lines[n - 1].strip()) for n in translation.main) <= 35


def test_a_helpers_line_stops_where_the_helper_is_called():
    translation = ALGORITHMS["marking"].translations["cpp"]
    line = translation.text(8).splitlines().index("    queens.pop_back();") + 1
    assert translation.stops()[line] == [translation.jobs["backtrack"]]


def test_the_pythons_names_and_lines_have_their_spellings():
    spellings = ALGORITHMS["diagonals"].translations["java"].spellings()
    assert spellings["is_free"] == "isFree"
    assert spellings["solutions.append(queens[:])"] == "solutions.add(queens.clone())"
    assert spellings["for col in range(n)"] == "for (int col = 0; col < n; col++)"


def test_a_translation_that_leaves_out_a_job_is_refused():
    with pytest.raises(ValueError, match="must mark these jobs"):
        Translation("function dfs(row) { //: call\n}\n", ALGORITHMS["array"].listing)
