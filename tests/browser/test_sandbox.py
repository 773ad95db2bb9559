"""What a program in Write cannot do: go on for ever, spoil the next run, or reach outside."""

import http.server
import threading

import pytest
from playwright.sync_api import expect

from tests.support.programs import GOOD


@pytest.mark.parametrize(
    ("language", "code", "reason", "line"),
    [
        ("python", "a = 0\nwhile True:\n    a += 1", "time", 2),
        ("python", "a = 0\nsum(range(10**13))", "time", 2),
        ("python", "def f(n):\n    f(n + 1)\nf(0)", "recursion", 2),
        (
            "python",
            "from functools import cache\n@cache\ndef f(n):\n    return f(n + 1)\nf(0)",
            "recursion",
            4,
        ),
        ("python", "while True:\n    print('x' * 99)", "output", 2),
        ("python", "a = []\nwhile True: a.append(bytes(10**7))", "memory", 2),
        ("javascript", "let a = 'a'.repeat(60);\n/^(a+)+b/.test(a)", "time", 2),
        ("javascript", "function f() {\n  f()\n}\nf()", "recursion", 2),
        ("javascript", "const all = []\nfor (;;) all.push(Array(1e6).fill(0))", "memory", 2),
    ],
)
@pytest.mark.slow(but=["recursion-2"])
def test_a_bad_program_ends_with_its_cause_its_line_and_its_steps(
    writer, language, code, reason, line
):
    writer.choose("", language)
    writer.run(code)
    expect(writer("#program")).to_have_attribute("data-reason", reason)
    expect(writer("#verdict")).to_contain_text(f"See line {line}.")
    writer.click("Restart")  # a program that only prints opens at its end
    writer.click("Step")
    writer.click("Step")
    expect(writer("body")).to_have_attribute("data-step", "2")
    if "cache" in code:  # which overflows the browser's own stack, and Pyodide says so
        writer.problems.clear()


def test_stop_ends_a_run_and_the_next_is_clean(writer):
    writer.type("while True:\n    try:\n        sum(range(10**13))\n    except: pass")
    writer("#run").click()
    expect(writer("#run-status")).to_contain_text("Running")
    writer.click("Stop")
    expect(writer("#run-status")).to_contain_text("Stopped")
    assert writer.run(GOOD) == "correct"


def test_what_a_run_changes_is_gone_for_the_next(writer):
    writer.run(
        "import builtins, math, string, sys, os\nopen('left', 'w').close()\nos.close(1)\n"
        "math.pi = string.digits = builtins.abs = sys.stdout = 0\nsys.setrecursionlimit(90)"
    )
    writer.run("import math, os, string\nprint(abs(-math.pi) > 3, string.digits[9], os.listdir())")
    expect(writer.output_at_end()).to_have_text("True 9 ['program.py']")
    assert writer.run(GOOD) == "correct"
    writer.choose("", "javascript")
    writer.run("left = 1; Math.abs = JSON.parse = null; Array.prototype.mine = 1")
    writer.run("console.log(typeof left, Math.abs(-1), [].mine)")
    expect(writer.output_at_end()).to_have_text("undefined 1 undefined")


@pytest.fixture
def bystander():
    """A server of the test's own, which notes whatever reaches it."""
    reached = []

    class Noting(http.server.BaseHTTPRequestHandler):
        def handle(self):
            reached.append(self.client_address)

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Noting) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"127.0.0.1:{server.server_port}", reached
        server.shutdown()


REACH = """
const get = (url) => { const r = new XMLHttpRequest(); r.open("GET", url, false); r.send() }
const tries = {
  request: () => get("http://HOST/"),
  own: () => get("OWN/learn"),
  script: () => importScripts("http://HOST/a.js"),
  drafts: () => localStorage.length,
  secret: () => sessionStorage.length,
  database: () => indexedDB.open("a"),
  page: () => parent.document,
}
for (const [name, reach] of Object.entries(tries)) {
  try { console.log(name, "reached", reach()) } catch { console.log(name, "refused") }
}
const laters = ['fetch("http://HOST/")', 'import("http://HOST/")', 'new WebSocket("ws://HOST/")']
for (const later of laters) {
  try { eval(later).catch?.(() => {}) } catch {}
}
console.log(origin)
"""


def test_code_reaches_no_server_no_draft_and_no_secret(visit, classroom, bystander):
    host, reached = bystander
    tab = visit("/write?language=javascript", on=classroom)
    tab.open(classroom.teacher_url).open("/write?language=javascript")
    assert tab.page.evaluate("sessionStorage.getItem('queenstep.secret')")
    sent = []
    tab.page.on("request", lambda request: sent.append(request.post_data or request.url))
    tab.run(REACH.replace("HOST", host).replace("OWN", classroom.url))
    names = ["request", "own", "script", "drafts", "secret", "database", "page"]
    expect(tab.output_at_end()).to_have_text(" ".join(f"{one} refused" for one in names) + " null")
    tab.choose("", "python")
    tab.run(
        f"import js\nr = js.XMLHttpRequest.new()\nr.open('GET', 'http://{host}/', False)\nr.send()"
    )
    expect(tab("#verdict")).to_contain_text("NetworkError")
    assert reached == []
    assert not any("XMLHttpRequest" in one for one in sent if not one.startswith("data:"))
    assert all("Content Security Policy" in one or host in one for one in tab.problems)
    tab.problems.clear()
