"""Measures the player: the first step, a key press, and playing at top speed."""

from collections.abc import Iterator
from statistics import median

from solver.algorithms import ALGORITHMS
from tests.support.running import Server

from .figures import Figure, megabytes, percentile
from .pages import laptop, visit

TWO_FRAMES_MS = 33.4

PRESSES = """async ([key, from, by]) => {
  const times = [];
  for (let count = 1; count <= 100; count++)
    times.push(await timeTo(from + count * by, () => press(key)));
  return times;
}"""
PLAY_THROUGH = """async (last) => {
  let [before, longest, playing] = [performance.now(), 0, true];
  const watch = (now) => {
    [before, longest] = [now, Math.max(longest, now - before)];
    if (playing) requestAnimationFrame(watch);
  };
  requestAnimationFrame(watch);
  const time = await timeTo(last, () => press(" "));
  playing = false;
  return [time, longest];
}"""


def measure() -> Iterator[Figure]:
    with laptop() as page:
        firsts: dict[int, list[float]] = {4: [], 16: []}
        for n in [4, 16] * 7:
            with Server() as server:  # new each time, so that nothing has been counted
                firsts[n].append(visit(page, f"{server.url}/?n={n}&step=1"))
                page.goto("about:blank")
        small, large = median(firsts[4]), median(firsts[16])
        yield Figure("First step at n=4, from the request, on a new server (median)", small, "ms")
        yield Figure("The same at n=16, against n=4", large / small, "×", under=1.5)

        presses, plays, gaps = [], [], []
        with Server() as server, server.socket() as client:
            for algorithm in ALGORITHMS:
                # These cross from one batch of steps to the next.
                visit(page, f"{server.url}/?algorithm={algorithm}&n=12&step=950")
                times = page.evaluate(PRESSES, ["ArrowRight", 950, 1])
                times += page.evaluate(PRESSES, ["ArrowLeft", 1050, -1])
                presses.append(percentile(times, 95))
                visit(page, f"{server.url}/?algorithm={algorithm}&n=8")
                page.select_option("#speed", "Infinity")
                last = client.ask("overview", algorithm=algorithm, n=8)["overview"]["steps"]
                time, gap = page.evaluate(PLAY_THROUGH, last)
                plays.append(time / 1000)
                gaps.append(gap)
            what = "Step or Back to the painted frame, n=12, slowest algorithm (p95)"
            yield Figure(what, max(presses), "ms", under=TWO_FRAMES_MS)
            yield Figure("All of n=8 at top speed, slowest algorithm", max(plays), "s", under=3)
            yield Figure("Longest gap between frames meanwhile", max(gaps), "ms", under=100)
            visit(page, server.url)
            page.select_option("#speed", "auto")
            first = page.evaluate('timeTo(1427, () => press(" "))') / 1000
            yield Figure(
                "First solution of n=8 at Auto speed (30 s at least)", first, "s", under=50
            )
            yield Figure("Server memory after that", megabytes(server), "MB", under=100)
