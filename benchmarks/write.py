"""Measures Write in a real page, beside `check` on the same programs."""

import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil
from playwright.sync_api import Page

from solver.teaching.exercises import exercises
from tests.support.page import Writer
from tests.support.programs import GOOD, PROGRAMS
from tests.support.running import Server, run

from .figures import Figure, seconds
from .pages import laptop

RUNS = 5
MANY_RUNS = 100
SUFFIXES = {"python": "py", "javascript": "js"}

# `once(test)` gives the time of the first frame at which the test holds.
ONCE = """
window.once = (test) => new Promise((resolve) => {
  const look = () => (test() ? resolve(performance.now()) : requestAnimationFrame(look));
  requestAnimationFrame(look);
});
window.editable = once(() => document.querySelector("#editor .cm-content"));
"""
READY = '() => once(() => document.querySelector("#runtime-progress").hidden)'
RUN = """async () => {
  const start = performance.now();
  document.querySelector("#run").click();
  const judged = await once(() => document.querySelector("#verdict").dataset.verdict);
  await once(() => !("running" in document.body.dataset));
  return (judged - start) / 1000;
}"""
RESIZE = """async (n) => {
  const size = document.querySelector("#size");
  const start = performance.now();
  size.value = n;
  size.dispatchEvent(new Event("change", { bubbles: true }));
  const judged = await once(() => document.querySelector("#verdict").dataset.verdict);
  const drawn = await once(() => document.querySelectorAll("#board [role=row]").length === n);
  return [(judged - start) / 1000, (drawn - start) / 1000];
}"""


def measure() -> Iterator[Figure]:
    with Server() as server, TemporaryDirectory() as folder:
        editable, ready = zip(*(_first_visit(server) for _ in range(RUNS)), strict=True)
        what = "The editor takes typing, from the request, with nothing cached"
        yield Figure(what, median(editable), "ms", under=1000)
        yield Figure("Python is ready behind it", median(ready) / 1000, "s")
        with laptop() as page:
            page.add_init_script(ONCE)
            tab = Writer(page, server).open("/write")
            tab.run()
            for language in SUFFIXES:
                yield from _exercises(tab, language, Path(folder))
            yield from _eight_queens(tab, Path(folder))
            yield from _squares_as_objects(tab)
            yield from _many_runs(tab)


def _first_visit(server: Server) -> tuple[float, float]:
    with laptop() as page:
        page.add_init_script(ONCE)
        page.goto(f"{server.url}/learn")  # a new browser's first page is slow, whichever it is
        page.goto(f"{server.url}/write?problem=subsets")
        return page.evaluate("editable"), page.evaluate(READY)


def verdict_after(tab: Writer) -> float:
    waited: float = tab.page.evaluate(RUN)
    if (verdict := tab("#verdict").get_attribute("data-verdict")) != "correct":
        raise RuntimeError(f"a right program was judged {verdict}")
    return waited


def _exercises(tab: Writer, language: str, folder: Path) -> Iterator[Figure]:
    native, in_page = {}, {}
    for problem, exercise in exercises().items():
        if language not in exercise:
            continue
        file = folder / f"solution.{SUFFIXES[language]}"
        file.write_text(exercise[language]["solution"], "utf-8")
        native[problem] = seconds(partial(run, "check", file, "--problem", problem, check=True))
        tab.choose(problem, language)
        tab.type(exercise[language]["solution"])
        in_page[problem] = median(verdict_after(tab) for _ in range(3))
    slowest = max(in_page, key=in_page.__getitem__)
    name = {"python": "Python", "javascript": "JavaScript"}[language]
    yield Figure(f"Baseline: `check` of an exercise in {name}", median(native.values()), "s")
    yield Figure("Run to the verdict", median(in_page.values()), "s", under=1.5)
    yield Figure(f"The same for the slowest, `{slowest}`", in_page[slowest], "s", under=1.5)


def _eight_queens(tab: Writer, folder: Path) -> Iterator[Figure]:
    file = folder / "growing_list.py"
    file.write_text(GOOD, "utf-8")
    tab.choose()
    tab.type(GOOD)
    rounds = []
    for _ in range(RUNS):
        checked = seconds(partial(run, "check", file, "--n", 8, check=True))
        verdict_after(tab)
        rounds.append((checked, _watched(file), *tab.page.evaluate(RESIZE, 8)))
    checked, watched, judged, drawn = map(median, zip(*rounds, strict=True))
    yield Figure("Baseline: `check growing_list.py --n 8`", checked, "s")
    yield Figure(f"Its verdict at n=8 in the page ({judged:.2f} s)", judged / checked, "×", under=2)
    yield Figure("Baseline: `watch` of it, until all its steps are ready", watched, "s")
    yield Figure(f"All its steps in the page ({drawn:.2f} s)", drawn / watched, "×", under=2)


def _squares_as_objects(tab: Writer) -> Iterator[Figure]:
    """Time a JavaScript search at n=8 on an array of 64 objects, the costliest kind to trace."""
    code = (PROGRAMS / "javascript/correct/squares_as_objects.js").read_text("utf-8")
    untraced = f"""() => {{
      const [console, start] = [{{ log() {{}} }}, performance.now()];
      {code};
      return performance.now() - start;
    }}"""
    waited = median(tab.page.evaluate(untraced) for _ in range(RUNS))
    yield Figure("Baseline: `squares_as_objects.js` at n=8, untraced in the page", waited, "ms")
    tab.choose("", "javascript")
    tab.type(code)
    yield Figure("Its verdict", median(verdict_after(tab) for _ in range(3)), "s", under=1.5)


def _watched(file: Path) -> float:
    start = time.perf_counter()
    with Server("watch", file, "--n", 8) as server, server.socket() as client:
        client.ask("overview", program="file")
        return time.perf_counter() - start


def _many_runs(tab: Writer) -> Iterator[Figure]:
    samples = []
    for number in range(MANY_RUNS + MANY_RUNS // 5):
        language = [*SUFFIXES][number % 2]
        tab.choose("subsets", language)
        tab.type(exercises()["subsets"][language]["solution"] + "\n" * number)
        verdict_after(tab)
        if number + 1 in (MANY_RUNS // 5, MANY_RUNS + MANY_RUNS // 5):
            samples.append(_renderers_megabytes(tab.page))
    early, late = samples
    yield Figure("Memory of the page and its sandbox, once warm", early, "MB")
    yield Figure(
        f"That after {MANY_RUNS} more runs, in both languages", late / early, "×", under=1.1
    )


def _renderers_megabytes(page: Page) -> float:
    page.context.new_cdp_session(page).send("HeapProfiler.collectGarbage")
    children = psutil.Process().children(recursive=True)
    renderers = (child for child in children if "--type=renderer" in " ".join(child.cmdline()))
    return sum(renderer.memory_full_info().uss for renderer in renderers) / 1e6
