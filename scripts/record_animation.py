"""Photographs the page at each step from the fourth queen to the first dead ends of n=8."""

import io

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.support.page import Tab
from tests.support.reference import ROOT
from tests.support.running import Server, launch_browser

STEPS = range(16, 62)
FILE = ROOT / "docs/queenstep.gif"
MOST_BYTES = 2_000_000
MILLISECONDS = {"try": 170, "call": 500, "return": 1300, "backtrack": 1300}


def main() -> None:
    frames, durations = [], []
    with Server() as server, server.socket() as client, sync_playwright() as playwright:
        window = {"width": 1280, "height": 720}
        page = launch_browser(playwright).new_page(viewport=window, reduced_motion="reduce")
        tab = Tab(page, server).open(f"/?step={STEPS[0] - 1}")
        for event in client.ask("steps", start=STEPS[0] - 1, count=len(STEPS))["events"]:
            tab.press("ArrowRight")
            tab.reaches(event["step"])
            page.wait_for_timeout(100)  # the tree follows two frames later
            frames.append(Image.open(io.BytesIO(page.screenshot())).convert("RGB"))
            durations.append(MILLISECONDS.get(event["type"], 700))
    # One palette for all, so that a frame stores only what has changed.
    sampler = Image.new("RGB", (1280, 3 * 720))
    for at, frame in enumerate(frames[10::14]):
        sampler.paste(frame, (0, at * 720))
    palette = sampler.quantize(255, Image.Quantize.FASTOCTREE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(FILE, save_all=True, append_images=rest, duration=durations, loop=0)
    if FILE.stat().st_size > MOST_BYTES:
        raise SystemExit(f"{FILE} is larger than {MOST_BYTES:,} bytes")


if __name__ == "__main__":
    main()
