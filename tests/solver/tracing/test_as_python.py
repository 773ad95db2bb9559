"""A program behaves as under `python FILE`, and none breaks the tool."""

import json
import os
import subprocess
import sys
import zipfile

import psutil
import pytest

from solver.errors import BadRequest, wait_for
from solver.judging.judges import judge
from solver.judging.options import ProgramOptions
from solver.messages import OfSource
from solver.service.offered import OfferedProgram
from solver.tracing import script
from solver.tracing.child_runner import run_in_child
from solver.tracing.runner import Interrupted
from tests.support.programs import GOOD, PROGRAMS, source_of, verdict_on, write
from tests.support.running import COMMAND, Server, run
from tests.support.waiting import until

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


@pytest.mark.parametrize(
    "text",
    [
        "sys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding='utf-8')\nprint('皇', 1)",
        "sys.stdout = io.TextIOWrapper(sys.stdout.detach(), encoding='utf-8')\nprint(1)",
        "sys.stdout = codecs.getwriter('utf-8')(sys.stdout.buffer)\nprint('皇')",
        "sys.stdout = open(sys.stdout.fileno(), 'w')\nprint(1)\nprint(2)",
        "with open(1, 'w') as out:\n    out.write('1')",
        "out = open(1, 'w', closefd=False)\nout.write('never flushed')",
        "sys.stdout = io.StringIO()\nprint('lost')\nsys.stdout = sys.__stdout__\nprint(1)",
        "sys.stdout.reconfigure(line_buffering=True)\nprint(1)\nos.write(1, b'2')\nprint(3)",
        "sys.stdin = io.TextIOWrapper(sys.stdin.detach())\nprint(input())",
        "sys.stdin = io.TextIOWrapper(sys.stdin.buffer)\nprint(input())",
        "sys.stdin = open(sys.stdin.fileno())\nprint(input())",
        "print(sys.__stdin__.readline(), end='')",
        "atexit.register(print, 'bye')\nprint(1)",
        "from concurrent.futures import *\npool = ThreadPoolExecutor()\npool.submit(print, 1)",
        "import subprocess\nsubprocess.run([sys.executable, '-c', 'print(1)'])",
        "print(" + " + ".join(["1"] * 340) + ")",
        "n = 1\nprint(" + " + ".join(["n"] * 900) + ")",
    ],
    ids=lambda text: text[:45],
)
def test_it_prints_what_python_would(tmp_path, text):
    file = write(tmp_path, "import atexit, codecs, io, os, sys\n" + text)
    plain = subprocess.run(
        [sys.executable, file], input="4\n", capture_output=True, encoding="utf-8"
    )
    source = source_of(file)
    printed = "".join(piece.text for piece in source._trace.printed if piece.site)
    assert (printed, source.describe()["run"]["failed"]) == (plain.stdout, False)
    assert verdict_on(file).reason == "not-queens"


def test_annotations_make_no_call(tmp_path):
    text = "import typing\ndef f(k: int) -> int:\n    return k\ntyping.get_type_hints(f)\nf(1)\n"
    assert source_of(write(tmp_path, text)).overview()["calls"] == 1


@pytest.mark.parametrize("method", ["spawn", "forkserver"])
@posix_only
def test_n_reaches_the_processes_that_a_program_starts(tmp_path, method):
    text = f"""import multiprocessing
N = 6
def count_queens(cols):
    if len(cols) == N:
        return 1
    safe = [c for c in range(N) if all(abs(c - q) not in (0, len(cols) - r) for r, q in enumerate(cols))]
    return sum(count_queens(cols + [c]) for c in safe)
if __name__ == "__main__":
    with multiprocessing.get_context("{method}").Pool(1) as pool:
        print("solutions:", sum(pool.map(count_queens, [[c] for c in range(N)])))
"""
    verdict = verdict_on(write(tmp_path, text), n=5)
    assert (verdict.verdict, "n = 5" in verdict.message()) == ("correct", True)


@pytest.mark.skipif(sys.platform != "linux", reason="the peak is inherited there")
def test_a_large_parent_does_not_count_against_the_child():
    start = "from tests.support.programs import *; kept = b'x' * 1_100_000_000"
    code = f"{start}; print(verdict_on(PROGRAMS / 'correct/marking.py', n=6).verdict)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "correct\n"


def test_a_time_out_names_the_option(tmp_path):
    assert "--limit" in verdict_on(write(tmp_path, "while True:\n    pass"), seconds=0.3).message()


@pytest.mark.parametrize(
    ("name", "text", "kind"),
    [
        ("Queens.java", "class Queens {}", "Java"),
        ("queens.cpp", "int main() {}", "C++"),
        ("queens.py", "#include <iostream>\nint main() { return 0; }", "C++"),
        ("queens.txt", "public class Queens {\n}", "Java"),
        ("queens.py", "function solve(n) {\n}", "JavaScript"),
    ],
)
def test_another_language_is_named(tmp_path, name, text, kind):
    verdict = verdict_on(write(tmp_path, text, name))
    assert (verdict.verdict, verdict.line) == ("unknown", None)
    rest = ", but it was given as one in another language."
    rest = rest if kind == "JavaScript" else ". Queenstep runs Python 3 and JavaScript."
    assert verdict.message() == f"This is a {kind} program{rest}"


def test_a_zip_is_named(tmp_path):
    with zipfile.ZipFile(tmp_path / "homework.zip", "w") as archive:
        archive.writestr("queens.py", GOOD)
    assert "zip archive" in verdict_on(tmp_path / "homework.zip").message()


@pytest.mark.parametrize("coding", ["klingon", "undefined", "hex", "utf-16", "idna", "rot13"])
@pytest.mark.slow(but=["utf-16"])
def test_an_odd_coding_line_is_passed_over(tmp_path, coding):
    odd = write(tmp_path, f"# coding: {coding}\nx = '皇'\n")
    assert script.read(odd).text.endswith("x = '皇'\n")


def test_an_internal_error_is_that_files_unknown(monkeypatch):
    from click.testing import CliRunner

    from app import main
    from solver.pictures.board import drawing

    real = drawing.survey
    monkeypatch.setattr(
        drawing, "survey", lambda trace: 1 / 0 if "bit" in trace.script.name else real(trace)
    )
    files = [str(PROGRAMS / f"correct/{name}.py") for name in ("bit_masks", "swaps")]
    first, second = (
        json.loads(CliRunner().invoke(main, ["check", file, "--json"]).output) for file in files
    )
    assert (first["verdict"], first["reason"], second["verdict"]) == (
        "unknown",
        "internal",
        "correct",
    )


@posix_only
def test_a_reader_that_leaves_does_not_turn_a_failure_into_success():
    files = [PROGRAMS / "wrong/one_diagonal.py", PROGRAMS / "correct/swaps.py"]
    with subprocess.Popen([*COMMAND, "check", *files], stdout=subprocess.PIPE) as check:
        check.stdout.readline()
        check.stdout.close()
    assert check.returncode == 1


def test_a_limit_that_is_no_number_is_refused():
    assert run("check", __file__, "--limit", "nan").returncode == 2


@posix_only
def test_a_terminated_check_leaves_no_file(tmp_path):
    (scratch := tmp_path / "scratch").mkdir()
    command = [*COMMAND, "check", write(tmp_path, "import time\ntime.sleep(99)")]
    with subprocess.Popen(command, env=os.environ | {"TMPDIR": str(scratch)}) as check:
        until(psutil.Process(check.pid).children)
        check.terminate()
    assert list(scratch.iterdir()) == []


def test_watch_prints_no_escape_code(tmp_path):
    name = "a.py" if sys.platform == "win32" else "\x1b[31m.py"  # Windows has no such names
    server = Server("watch", write(tmp_path, "print '\x1b[2J'", name))
    said = server.stop()
    assert ("Python 2" in said, "\x1b" in said) == (True, False)


def test_a_passing_failure_is_not_remembered():
    failures = [Interrupted("Too many open files")] * 2

    def runner(job, cancelled):
        if failures:
            raise failures.pop()
        return run_in_child(job, cancelled)

    program = OfferedProgram(
        lambda: script.parse("f.py", "print(1)"), ProgramOptions(runner=runner)
    )
    with pytest.raises(BadRequest, match="Too many open files"):
        wait_for(lambda: program.source(OfSource()))
    assert wait_for(lambda: program.source(OfSource())).overview()["steps"] == 2


@posix_only
def test_a_killed_child_is_run_again(tmp_path):
    text = "import os\nif not os.path.exists(__file__ + '1'):\n    open(__file__ + '1', 'w')\n    os.kill(os.getpid(), 9)\n"
    file = write(tmp_path, text)
    program = OfferedProgram(lambda: script.read(file), ProgramOptions())
    assert not wait_for(lambda: program.source(OfSource())).describe()["run"]["failed"]


def test_quick_saves_end_the_runs_that_they_replace(tmp_path):
    file = write(tmp_path, "while True:\n    pass\n")
    with Server("watch", file, "--limit", 600) as server, server.socket() as client:
        for save in range(12):
            file.write_text(f"while True:\n    x = {save}\n")
            revision = client.ask("revision", program="file")["revision"]
            client.send("verdict", program="file", revision=revision)
            client.ask("ping")
        file.write_text(GOOD)
        revision = client.ask("revision", program="file")["revision"]
        assert (
            client.ask("verdict", program="file", revision=revision)["verdict"]["verdict"]
            == "correct"
        )
        until(lambda: not server.python.children())


def test_a_mended_helper_is_run_again(tmp_path):
    helper = write(tmp_path, "LIMIT = 1\n", "settings.py")
    write(tmp_path, "from settings import LIMIT\n", "helper.py")
    file = write(tmp_path, "import os, helper\nprint(helper.LIMIT)\n")
    program = OfferedProgram(lambda: script.read(file), ProgramOptions())
    for limit in (1, 2):
        helper.write_text(f"LIMIT = {limit}\n")
        request = OfSource(revision=program.revision())
        source = wait_for(lambda request=request: program.source(request))
        assert source.steps(99, 0, True)["state"]["output"] == f"{limit}\n"


def test_a_runner_can_be_replaced():
    jobs = []

    def runner(job, cancelled):
        jobs.append(job.arguments)
        return run_in_child(job, cancelled)

    assert (
        judge(script.parse("queens.py", GOOD), ProgramOptions(runner=runner)).verdict == "correct"
    )
    assert jobs == [("4",), ("5",), ("6",)]
