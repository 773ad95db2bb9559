"""Opens a real page in Chromium, and times it from inside."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from tests.support.running import Server, launch_browser

from .figures import percentile

# `drawn(step)` gives the time just after the frame that shows that step has been painted.
PROBE = """
window.drawn = (step) => new Promise((resolve) => {
  const look = () => {
    const shown = document.querySelector("#board")?.dataset.step;
    if (shown !== `${step}`) return requestAnimationFrame(look);
    const channel = new MessageChannel();
    channel.port1.onmessage = () => resolve(performance.now());
    channel.port2.postMessage(0);
  };
  requestAnimationFrame(look);
});
window.timeTo = async (step, act) => {
  await new Promise((resolve) => setTimeout(resolve, 120 + Math.random() * 17)); // as a quick hand
  const start = performance.now();
  act();
  return (await drawn(step)) - start;
};
window.press = (key) =>
  document.body.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
window.jump = (step) => timeTo(step, () => {
  document.querySelector("#step-number").value = step;
  document.querySelector("#step-form").requestSubmit();
});
window.opened = drawn(new URLSearchParams(location.search).get("step") ?? 0);
"""


@contextmanager
def laptop() -> Iterator[Page]:
    with sync_playwright() as playwright:
        page = launch_browser(playwright).new_page(viewport={"width": 1366, "height": 768})
        page.add_init_script(PROBE)
        yield page


def visit(page: Page, url: str) -> float:
    """Open an address, and return the milliseconds from the request to the drawn step."""
    page.goto(url)
    return float(page.evaluate("opened"))


def jumps(page: Page, steps: list[int]) -> list[float]:
    return [page.evaluate("jump", step) for step in steps]


def watched_jump(file: Path, *options: object, count: int) -> float:
    """Run `watch`, jump to `count` random steps, and return the 95th percentile in milliseconds."""
    with Server("watch", file, *options) as server, server.socket() as client, laptop() as page:
        steps = client.ask("overview", program="file")["overview"]["steps"]
        visit(page, server.url)
        return percentile(jumps(page, random.Random(1).sample(range(steps), count)), 95)
