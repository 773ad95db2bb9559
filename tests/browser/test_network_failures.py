"""Write and an exercise in class, where a file does not arrive or Python does not start."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.page import PHONE

DEEP = "def down(n):\n    return n and 1 + down(n - 1)\nprint(down(900))\n"
# It stands before the worker's own script, and notes each small WebAssembly module that is compiled.
SPY = """globalThis.small = 0;
const { Module, compile } = WebAssembly;
WebAssembly.compile = (bytes) => (small++, compile(bytes));
WebAssembly.Module = new Proxy(Module, { construct: (_, [bytes]) => ((small += bytes.byteLength < 1000 && new Uint8Array(bytes).includes(0xfb)), new Module(bytes)) });
"""


def failing(pattern, times=1, **reply):
    """The first requests for what matches are lost, or get this reply."""

    def handle(route):
        return route.fulfill(**reply) if reply else route.abort()

    return lambda page: page.context.route(re.compile(pattern), handle, times=times)


def with_worker(change):
    """Serves the worker's script with a line before it, and the page with its new size."""

    def script(route):
        route.fulfill(body=change + route.fetch().text())

    def write(route):
        def larger(found):
            return f"{found[1]}{int(found[2]) + len(change)}{found[3]}"

        page = route.fetch()
        route.fulfill(
            response=page,
            body=re.sub(r'("bytes": )(\d+)(, "path": "/runtime/worker)', larger, page.text()),
        )

    def install(page):
        page.context.route("**/runtime/worker*", script)
        page.context.route("**/write", write)

    return install


@pytest.mark.slow(but=["/sandbox"])
@pytest.mark.parametrize(
    "lost",
    [
        failing("/sandbox"),
        failing("/runtime/editor"),
        failing("asm-.*wasm", 2),
        failing("solver-", body="<p>Sign in"),
    ],
    ids=["/sandbox", "editor", "wasm", "sign-in-page"],
)
def test_write_gets_over_a_file_that_did_not_arrive(visit, lost):
    tab = visit("/write", before=lost)
    assert tab.run("print(6 * 7)") == "unknown"
    expect(tab.output_at_end()).to_have_text("42")
    tab.problems.clear()


def test_a_runtime_that_cannot_start_says_why(visit):
    refusal = (
        "WebAssembly.instantiateStreaming = () => Promise.reject(new RangeError('no memory'));"
    )
    tab = visit("/write", before=with_worker(refusal))
    expect(tab("#run-status")).to_contain_text("could not be loaded (RangeError: no memory)")
    tab("#run").click()
    expect(tab("#stop")).to_be_hidden()
    expect(tab("#run-status")).to_contain_text("no memory")


@pytest.mark.slow(but=["ipad"])
@pytest.mark.parametrize(
    ("device", "touch", "avoids"),
    [
        ("(iPhone; CPU iPhone OS 18_3)", True, True),
        ("(Macintosh)", True, True),
        ("(Macintosh)", False, False),
    ],
    ids=["iphone", "ipad", "mac"],
)
def test_python_avoids_wasm_gc_where_ios_crashes_on_it(visit, device, touch, avoids):
    def prepare(page):
        with_worker(SPY + "Object.defineProperty(navigator, 'platform', { value: 'MacIntel' });")(
            page
        )
        page.add_init_script(
            f"Object.defineProperty(navigator, 'maxTouchPoints', {{ value: {5 * touch} }})"
        )

    tab = visit("/write", before=prepare, user_agent=f"Mozilla/5.0 {device} Safari/605.1.15")
    tab.run(DEEP + "import js\nprint(js.small == 0)")
    expect(tab.output_at_end()).to_have_text(f"900 {avoids}")


@pytest.mark.slow(but=["page"])
@pytest.mark.parametrize(
    "lost", [r"/write\?", r"/write\.js", r"/app\.css"], ids=["page", "script", "styles"]
)
def test_an_exercise_comes_after_a_break_in_the_network(visit, classroom, lost):
    phone = visit("/join", on=classroom, **PHONE)
    failing(lost)(phone.page)
    with classroom.teacher() as teacher:
        teacher.ask("drive", open="/write?problem=hanoi")
        expect(phone("#notices")).to_contain_text("Trying again")
        expect(phone.page.frame_locator("#activity").locator("#editor")).to_contain_text(
            "def hanoi"
        )
        expect(phone("#notices")).to_be_empty()
        teacher.ask("drive", n=4, step=7)
        phone.reaches(7)
    phone.problems.clear()
