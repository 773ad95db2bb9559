"""A browser tab, in the words that the tests use."""

import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from solver.algorithms import ALGORITHMS
from solver.commands.terminal import when_counted
from solver.stepping.inspector import detailed_events, detailed_state
from solver.stepping.search import Search

PHONE = {"viewport": {"width": 390, "height": 750}, "has_touch": True, "is_mobile": True}
READ = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const number = (node) => Number(node.textContent.replaceAll(",", ""));
  return {
    algorithm: document.body.dataset.algorithm,
    n: all("#board [role=row]").length,
    step: Number(document.querySelector("#board").dataset.step),
    queens: all("#board [data-queen]").map((square) => Number(square.dataset.col)),
    owners: all("#board [data-owner]").map((square) => Number(square.dataset.owner)),
    stack: all("#stack [data-index] .vars").map((vars) => vars.textContent.trim()),
    waits: all("#stack .waiting .status").map((status) => Number(status.textContent.match(/\\d+/))),
    line: Number(document.querySelector("#code [aria-current]")?.dataset.line ?? 0),
    counters: Object.fromEntries(all("[data-counter]").map((n) => [n.dataset.counter, number(n)])),
  };
}"""

PASTE = """(node, text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  node.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""


class Tab:
    def __init__(self, page, server):
        self.page = page
        self.server = server
        self.url = server.url
        self.problems = []
        page.on("console", self._console)
        page.on("pageerror", lambda error: self.problems.append(error.stack))
        page.on("request", self._request)

    def _console(self, message):
        refused = self.server.has_stopped and re.search("WebSocket|net::ERR_", message.text)
        if message.type == "error" and not refused:
            self.problems.append(message.text)

    def _request(self, request):
        if not request.url.startswith((self.url, "data:", "blob:", "file:")):
            self.problems.append(f"a request left the server: {request.url}")

    def __call__(self, selector):
        return self.page.locator(selector)

    def open(self, path):
        self.page.goto(path if "://" in path else self.url + path)
        expect(self("html")).to_have_attribute("data-ready", "")
        if self("#editor").count():
            expect(self("#editor .cm-content")).to_be_visible()
        elif self("#board").count():
            expect(self("#board")).to_have_attribute("aria-label", re.compile("."))
        return self

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def click(self, name):
        self.button(name).click()

    def menu(self, name):
        self(f"#{name}-menu summary").click()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def square(self, row, col, board="#board"):
        return self(f'{board} [data-row="{row}"][data-col="{col}"]')

    def go_to(self, step):
        self("#step-number").fill(str(step))
        self("#step-number").press("Enter")

    @property
    def step(self):
        return int(self("#board").get_attribute("data-step"))

    def output_at_end(self):
        expect(self("body")).not_to_have_attribute("data-running", "", timeout=90_000)
        self.go_to(10**9)
        return self("#output")

    def reaches(self, step):
        wanted = step if isinstance(step, re.Pattern) else str(step)
        expect(self("#board")).to_have_attribute("data-step", wanted)

    def settles(self):
        """The tree, the order strip and the address follow a few frames after the rest."""
        self.page.evaluate(
            "async () => { for (const _ of '12345') await new Promise(requestAnimationFrame) }"
        )

    def is_asked(self, kind):
        expect(self("body")).to_have_attribute("data-asking", kind)
        expect(self(".prompt")).to_be_visible()

    def answer(self, form, answer):
        if form.startswith("square"):
            for square in answer:
                self.square(*square).click()
        else:
            attribute = {"choice": "choice", "value": "choice", "line": "line", "frame": "index"}[
                form
            ]
            self(f'[data-{attribute}="{answer}"]').click()

    def has_in_view(self, selector):
        """All of it, and clear of the bar of buttons that a phone has at its foot."""
        self.page.wait_for_function(
            """(selector) => {
              const { top, bottom } = document.querySelector(selector).getBoundingClientRect();
              const bar = document.querySelector("#transport .chief").getBoundingClientRect();
              return bottom > top && top >= -1 && bottom <= (bar.top || innerHeight) + 1;
            }""",
            arg=selector,
            timeout=10_000,
        )

    def passes_axe(self):
        results = Axe().run(self.page)
        assert results.violations_count == 0, results.generate_report()

    def says(self, text):
        expect(self("#sentence")).to_contain_text(text)

    def agrees_with_solver(self, algorithm=None, n=None):
        """Board, stack, line and counters, read in one go so that it holds while playing too."""
        shown = self.page.evaluate(READ)
        step, algorithm, n = shown["step"], algorithm or shown["algorithm"], n or shown["n"]
        search = when_counted(lambda: Search(ALGORITHMS[algorithm], n).seek(max(0, step - 1)))
        event = next(detailed_events(search)) if step else {"line": 0}
        state = detailed_state(search)
        assert shown == {
            "algorithm": algorithm,
            "n": n,
            "step": step,
            "queens": state["queens"],
            "owners": [owner for row in state.get("owners", []) for owner in row],
            "stack": [
                " ".join(f"{k}={v}" for k, v in call["vars"].items()) for call in state["stack"]
            ],
            "waits": [call["line"] for call in state["stack"][:-1]],
            "line": event["line"],
            "counters": {
                name: state[name] for name in ("calls", "tries", "backtracks", "solutions")
            },
        }


class Writer(Tab):
    """A tab on Write."""

    def choose(self, problem="", language="python"):
        self("#problem").select_option(problem)
        # An exercise that is only in Python has no choice of language.
        if language != "python" or self("#code-language").is_visible():
            self("#code-language").select_option(language)

    def type(self, code):
        self("#editor .cm-content").focus()
        self.press("ControlOrMeta+a")
        self("#editor .cm-content").evaluate(PASTE, code)

    @property
    def code(self):
        self.menu("file")
        with self.page.expect_download() as download:
            self.click("Download this code")
        return download.value.path().read_text("utf-8")

    def from_menu(self, name):
        self.menu("file")
        self.click(name)

    def run(self, code=None):
        """Gives the verdict, once the steps have come too."""
        if code is not None:
            self.type(code)
        self("#run").click()
        expect(self("body")).not_to_have_attribute("data-running", "", timeout=90_000)
        return self("#verdict").get_attribute("data-verdict")
