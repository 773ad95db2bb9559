"""Photographs a first visit: one press, and Auto speed up to the first solution of n=8."""

import io

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.support.page import Tab
from tests.support.reference import ROOT
from tests.support.running import Server, launch_browser

FILE = ROOT / "docs/queenstep.gif"
MOST_BYTES = 3_000_000
WIDTH, HEIGHT = 1280, 720
FIRST_SOLUTION = 1427
TICK_MS = 100
# The part that repeats is shown as a time-lapse, or the file would be ten times as large.
REPEATS_FROM, LAPSE_STEPS, LAPSE_MS = 62, 45, 200
ENDS_MS = 3000


def main() -> None:
    frames, durations = [], []
    with Server() as server, sync_playwright() as playwright:
        window = {"width": WIDTH, "height": HEIGHT}
        page = launch_browser(playwright).new_page(viewport=window, reduced_motion="reduce")
        page.clock.install(time=0)
        tab = Tab(page, server).open("/")
        tab("#pictures svg").nth(3).wait_for()
        tab("#timeline .ticks").wait_for(state="attached")
        page.clock.pause_at(3600)

        def photograph(milliseconds: int) -> int:
            frames.append(Image.open(io.BytesIO(page.screenshot())).convert("RGB"))
            durations.append(milliseconds)
            return int(tab.step)

        shown = photograph(ENDS_MS)
        tab.press("Space")
        while shown < FIRST_SOLUTION:
            page.clock.run_for(TICK_MS)
            if tab.step == FIRST_SOLUTION:
                shown = photograph(ENDS_MS)
            elif tab.step >= REPEATS_FROM:
                shown = photograph(LAPSE_MS) if tab.step - shown >= LAPSE_STEPS else shown
            elif tab.step > shown:
                shown = photograph(TICK_MS)
            else:
                durations[-1] += TICK_MS
    # One palette for all, so that a frame stores only what has changed.
    samples = [*frames[:: len(frames) // 4], frames[-1]]
    sampler = Image.new("RGB", (WIDTH, len(samples) * HEIGHT))
    for at, frame in enumerate(samples):
        sampler.paste(frame, (0, at * HEIGHT))
    palette = sampler.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(FILE, save_all=True, append_images=rest, duration=durations, loop=0)
    if FILE.stat().st_size > MOST_BYTES:
        raise SystemExit(f"{FILE} is larger than {MOST_BYTES:,} bytes")


if __name__ == "__main__":
    main()
