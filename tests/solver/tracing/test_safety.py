"""Programs that misbehave, and files that are odd."""

import codecs
import subprocess
import sys

import psutil
import pytest

from solver.judging.judges import judge
from solver.judging.options import ProgramOptions
from solver.tracing.script import of_text
from tests.support.programs import GOOD, verdict_on
from tests.support.running import COMMAND
from tests.support.waiting import until

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX limits and signals")
CHINESE = "# 皇后\n" + GOOD


def gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.slow(but=["def f(k)", "abort", "sys.exit"])
@pytest.mark.parametrize(
    ("text", "verdict", "cause", "line"),
    [
        ("x = 0\nwhile True:\n    x += 1", "timeout", "time limit", 2),
        ("import time\ntime.sleep(99)", "timeout", "time limit", 2),
        ("import re\nre.match('(a+)+b', 'a' * 99)", "timeout", "time limit", 2),
        (
            "while 1:\n    try:\n        while 1: pass\n    except BaseException: pass",
            "timeout",
            "time",
            3,
        ),
        ("def f(k):\n    return f(k + 1)\nf(0)", "crashed", "RecursionError", 2),
        ("while True:\n    print('x' * 9999)", "unknown", "output", 2),
        pytest.param("x = 1\nx = bytearray(2**40)", "crashed", "memory", 2, marks=posix_only),
        ("import sys\nsys.exit('bad n')", "crashed", "sys.exit: bad n", 2),
        ("import sys\nsys.exit()", "unknown", "sys.exit", 2),
        ("x = {}\nx['<b>']", "crashed", "KeyError: '<b>'", 2),
        ("n = input()\nm = input()", "unknown", "more input", 2),
        ("import os\nos.abort()", "crashed", "killed", 2),
        ("x = 1\nif x\n", "crashed", "syntax error", 2),
        ("x = 1\nprint 'x'", "crashed", "Python 2", 2),
        ("x = 1\nxrange(x)", "crashed", "Python 2", 2),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_bad_ending_names_its_cause_and_its_line(tmp_path, text, verdict, cause, line):
    file = tmp_path / "bad 程序.py"
    file.write_text(text)
    judged = verdict_on(file, seconds=1.5 if verdict == "timeout" else 30)
    assert (judged.verdict, judged.line) == (verdict, line), judged.message()
    assert cause in judged.message()


@posix_only
def test_a_program_that_grows_without_end_is_stopped(tmp_path):
    file = tmp_path / "hog.py"
    file.write_text("kept = []\nwhile True:\n    kept.append('x' * 10**7 + str(len(kept)))\n")
    assert verdict_on(file, seconds=60).reason == "memory"


@pytest.mark.parametrize(
    "data",
    [
        codecs.BOM_UTF8 + CHINESE.encode(),
        GOOD.replace("\n", "\r\n").encode(),
        GOOD.replace("    ", "\t").encode(),
        ("# -*- coding: gbk -*- 皇后\n" + CHINESE).encode("gbk"),
        CHINESE.encode("gbk"),
        CHINESE.encode("utf-16"),
    ],
    ids=["bom", "crlf", "tabs", "coding-line", "gbk", "utf-16"],
)
def test_files_as_editors_save_them_run(tmp_path, data):
    file = tmp_path / "我的 作业.py"
    file.write_bytes(data)
    assert verdict_on(file).verdict == "correct"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (bytes(9), "not text"),
        (b"", "empty"),
        (b"# to do\n", "empty"),
        (b'{\n "cells": []}', "notebook"),
        (b"x = 1\n" * 50_000, "larger than"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_run_says_why(tmp_path, data, cause):
    file = tmp_path / "odd.py"
    file.write_bytes(data)
    assert cause in verdict_on(file).message()


def test_it_runs_as_python_would_run_it(tmp_path):
    (tmp_path / "solver.py").write_text(GOOD)
    file = tmp_path / "main.py"
    file.write_text(
        "import sys, solver\nassert __name__ == '__main__'\nprint(solver.queens(int(sys.argv[1])))"
    )
    assert verdict_on(file).verdict == "correct"


def spawner(tmp_path, then):
    """A program that starts a process, and writes down both ids."""
    file = tmp_path / "spawner.py"
    file.write_text(
        "import os, subprocess, sys, time\n"
        "child = subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(99)'])\n"
        "open(__file__ + '.new', 'w').write(f'{os.getpid()} {child.pid}')\n"
        f"os.rename(__file__ + '.new', __file__ + '.ids')\n{then}\n"
    )
    return file, tmp_path / "spawner.py.ids"


@posix_only
def test_no_process_outlives_a_run(tmp_path):
    file, ids = spawner(tmp_path, "pass")
    verdict_on(file)
    until(lambda: all(gone(int(pid)) for pid in ids.read_text().split()))


@posix_only
def test_no_process_outlives_a_killed_parent(tmp_path):
    file, ids = spawner(tmp_path, "time.sleep(99)")
    with subprocess.Popen([*COMMAND, "check", file, "--limit", "99"]) as parent:
        until(ids.exists)
        parent.kill()
    until(lambda: all(gone(int(pid)) for pid in ids.read_text().split()))


def test_no_message_can_name_a_file(client):
    for name in ("file", __file__):
        assert "program must be one of" in client.ask("describe", program=name)["error"]["message"]


@pytest.mark.parametrize("suffix", ["py", "js"])
@pytest.mark.parametrize(
    ("text", "said"),
    [
        (">>> f(1)\n1\n", "with its prompts"),
        ("1 a = 1\n2 f(a)\n3\n", "with its line numbers"),
        ("  9:  a = 1\n 10:  f(a)\n", "with its line numbers"),
        ("```\nf(1)\n```\n", "Markdown fences"),
        ("Here it is, at last:\n```text\nf(1)\n```\n", "Markdown fences"),
        ('{\n "cells": [{"source": null}]}', "Jupyter notebook"),
    ],
)
def test_what_came_along_with_pasted_code_is_named(suffix, text, said):
    assert said in judge(of_text(f"a.{suffix}", text), ProgramOptions()).message()


def test_a_docstrings_prompts_are_not_blamed_for_a_syntax_error():
    text = 'def f():\n    """\n    >>> f()\n    """\n    return (\n'
    assert "syntax error" in judge(of_text("a.py", text), ProgramOptions()).message()
