import json
import os
import subprocess

import pytest

from solver.algorithms import ALGORITHMS
from tests.support.programs import PROGRAMS
from tests.support.reference import FOLDER, lines
from tests.support.running import COMMAND, run


def test_trace_prints_the_reference():
    assert run("trace", 4).stdout == (FOLDER / "marking-4.jsonl").read_text()


def test_trace_from_a_step():
    printed = run("trace", 4, "--algorithm", "array", "--from", 20, "--count", 3).stdout
    assert [json.loads(line) for line in printed.splitlines()] == lines("matrix-4.jsonl")[20:23]


def test_count():
    assert run("count", 13).stdout == "73712\n"


@pytest.mark.parametrize("name", ALGORITHMS)
def test_solve_prints_as_the_article_does_even_on_an_ascii_console(name):
    env = os.environ | {"PYTHONIOENCODING": "ascii"}
    printed = run("solve", 8, "--lang", "zh", "--algorithm", name, env=env, encoding=None).stdout
    assert printed == (FOLDER / "solve-8.txt").read_bytes()


def test_solve_options():
    assert len(json.loads(run("solve", 8, "--format", "json", "--distinct").stdout)) == 12
    assert json.loads(run("solve", 3, "--format", "json").stdout) == []
    assert run("solve", 8, "--first", "--format", "columns").stdout == "[0, 4, 7, 5, 2, 6, 1, 3]\n"
    assert run("solve", 2).stdout == "The 2-queens puzzle has 0 solutions\n"


@pytest.mark.parametrize("command", ["solve", "trace"])
def test_output_streams_and_a_closed_pipe_ends_quietly(command):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, command, "14"], **pipes) as process:
        assert process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""
        assert process.wait(30) == 0


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ("count 17", "17"),
        ("count -1", "-1"),
        ("trace abc", "abc"),
        ("trace 4 --algorithm magic", "magic"),
        ("trace 4 --from -3", "--from"),
        ("solve 4 --lang fr", "fr"),
        ("--port 70000", "70000"),
    ],
)
def test_a_wrong_argument_is_named(arguments, named):
    result = run(*arguments.split())
    assert (result.returncode, result.stdout) == (2, "")
    assert named in result.stderr
    assert "Traceback" not in result.stderr


def test_a_call_may_keep_the_single_quotes_that_cmd_exe_passes_on():
    file = PROGRAMS / "correct/solution_class_no_caller.py"
    assert run("check", file, "--call", "'Solution().solveNQueens(n)'").returncode == 0
