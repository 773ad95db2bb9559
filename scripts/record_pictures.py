"""Photographs the README's three pictures: a worked step, a drawn tree and a diagnosis."""

from playwright.sync_api import sync_playwright

from tests.support.page import Tab, Writer
from tests.support.reference import ROOT
from tests.support.running import Server, launch_browser

STEPS = {
    "worked-step": "/?problem=factorial&input=4&step=22",
    "drawn-tree": "/?problem=tree-sum&step=44",
}
MISTAKE = """def count_routes(down, right):
    if down == 0 or right == 0:
        return 1
    return count_routes(down - 1, right) * count_routes(down, right - 1)
"""
SETTLING_MS = 1000


def photograph(tab: Tab, name: str) -> None:
    tab.page.mouse.move(0, 0)
    tab.page.wait_for_timeout(SETTLING_MS)
    tab.page.screenshot(path=ROOT / f"docs/{name}.png")


def main() -> None:
    with Server() as server, sync_playwright() as playwright:
        page = launch_browser(playwright).new_page(viewport={"width": 1366, "height": 860})
        for name, address in STEPS.items():
            photograph(Tab(page, server).open(address), name)
        writer = Writer(page, server).open("/write?problem=count-routes")
        writer.run(MISTAKE)
        writer.click("Show that step")
        writer.click("Show a fix")
        photograph(writer, "diagnosis")


if __name__ == "__main__":
    main()
