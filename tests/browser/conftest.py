import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.page import Tab
from tests.support.running import launch_browser

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch_browser(playwright, light=True)


@pytest.fixture
def visit(browser, server):
    """Opens an address in a fresh browser profile. Any console error fails the test."""
    tabs = []

    def open_tab(path="/", on=server, before=None, **options):
        context = browser.new_context(**{"viewport": {"width": 1366, "height": 768}} | options)
        tab = Tab(context.new_page(), on)
        tabs.append(tab)
        if before:
            before(tab.page)
        return tab.open(path)

    yield open_tab
    for tab in tabs:
        tab.page.context.close()
    assert [problem for tab in tabs for problem in tab.problems] == []
