"""Nothing of a homework's solution, its runs, its `cases` or its `accepts` leaves the server."""

import gzip
import json
import re
import shutil
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest

from solver.libraries import solver_as_zip
from solver.messages import OPS
from tests.support.course import COURSE
from tests.support.marking import laid_out
from tests.support.running import Server, run

SECRET = re.compile(rb"secret_(helper|left|case|rule|script|comment)|pay\(977|\b31337\b", re.I)
FAILING = 'HOMEWORK = True\ndef f():\n    """\n    >>> f()\n    1\n    """\n    return 31337\n'


def fetch(server, path):
    try:
        return urlopen(server.url + path).read()
    except HTTPError as error:
        return error.read()


def pages_of(server):
    paths = ["/", "/write", "/learn", "/teach", "/join", "/print", "/saved", "/lessons/vowels"]
    found = {path: fetch(server, f"{path}?problem=coins") for path in paths}
    files = json.loads(fetch(server, "/runtime.json"))["files"]
    return found | {"problems": fetch(server, files["problems.json"]["path"])}


def replies_of(client, **which):
    fields = {"kind": "returns", "move": "over", "queens": [], **which}
    return {op: json.dumps(client.ask(op, **fields)).encode() for op in OPS if op != "cancel"}


def leaks(found):
    return [name for name, data in found.items() if SECRET.search(data)]


def test_no_page_and_no_reply_holds_it(tmp_path):
    shutil.copytree(COURSE, tmp_path, dirs_exist_ok=True)
    (tmp_path / "problems/failing.py").write_text(FAILING)
    with Server("--classroom", "--host", "127.0.0.1", "--lessons", tmp_path) as server:
        pages = pages_of(server)
        assert b"Pay with coins" in pages["/write"] and b"Pay with coins" in pages["problems"]
        assert b"failing.py: line 4" in pages["/teach"]
        with server.teacher() as teacher:
            replies = replies_of(teacher, problem="coins")
            replies["vote"] = json.dumps(
                teacher.ask("ask", problem="coins", kind="returns")
            ).encode()
        assert b"is homework" in replies["steps"]
        assert leaks(pages | replies) == []
    assert leaks({"file": (COURSE / "problems/coins.py").read_bytes()}) == ["file"]


def test_watch_goes_by_the_examples_alone(tmp_path):
    (mine := tmp_path / "mine.py").write_text(
        "def pay(n):\n    return None if n % 3 else [3] * (n // 3)\n"
    )
    with (
        Server("watch", mine, "--problem", COURSE / "problems/coins.py") as server,
        server.socket() as client,
    ):
        assert client.ask("verdict", program="file")["verdict"]["verdict"] == "correct"
        assert leaks(pages_of(server) | replies_of(client, program="file", case=3)) == []


@pytest.mark.slow
def test_no_export_holds_it_and_a_broken_problem_stops_one(tmp_path):
    shutil.copytree(COURSE, course := tmp_path / "course")
    assert run("site", tmp_path / "site", "--lessons", course).returncode == 0
    files = {one: one.read_bytes() for one in (tmp_path / "site").rglob("*") if one.is_file()}
    plain = {
        name: gzip.decompress(data) if name.suffix == ".bin" else data
        for name, data in files.items()
    }
    assert any(b"count_vowels" in data for name, data in plain.items() if "steps" in name.name)
    assert leaks({name: data for name, data in plain.items() if "pyodide" not in name.name}) == []
    (course / "problems/failing.py").write_text(FAILING)
    refused = run("site", tmp_path / "site", "--lessons", course)
    assert (refused.returncode, "failing.py: line 4" in refused.stderr) == (1, True)
    assert all(one.read_bytes() == data for one, data in files.items())


@pytest.mark.slow(but=["server"])
@pytest.mark.parametrize("where", ["server", "site"])
def test_a_homework_takes_our_problem_of_its_name_out(tmp_path, where):
    mine = 'HOMEWORK = True\ndef f():\n    """\n    >>> f()\n    1\n    """\n    return 1\n'
    course = laid_out(
        tmp_path / "course", {"problems/hanoi.py": mine, "problems/tree_sum.py": mine}
    )
    ours = re.compile(rb"hanoi\(n - 1|tree_sum\(tree\.left\)")
    if where == "site":
        told = run("site", tmp_path / "site", "--lessons", course).stderr
        files = (file for file in (tmp_path / "site").rglob("*") if file.is_file())
        found = {
            file: gzip.decompress(file.read_bytes()) if file.suffix == ".bin" else file.read_bytes()
            for file in files
        }
    else:
        server = Server("--lessons", course)
        paths = ["/", "/learn", "/write", "/practice", "/bugs", "/bugs/12", "/lessons/trust"]
        paths += (
            file["path"] for file in json.loads(fetch(server, "/runtime.json"))["files"].values()
        )
        found = {path: fetch(server, path) for path in paths}
        with server.socket() as client:
            for which in (
                {"problem": "hanoi.queenstep"},
                {"problem": "tree-sum.queenstep"},
                {"program": "bug-12"},
            ):
                assert "is homework" in client.ask("describe", **which)["error"]["message"]
        told = server.stop()
        assert (b"/lessons/trust" in found["/learn"], b"/lessons/copy" in found["/learn"]) == (
            False,
            True,
        )
    assert [name for name, data in found.items() if ours.search(data)] == []
    assert re.search("our own hanoi is taken out.*lesson recursion, lesson trust, bug 12", told)
    assert len({*ours.findall(solver_as_zip())}) == 2
