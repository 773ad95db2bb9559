from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.page import Tab, Writer
from tests.support.programs import PROGRAMS
from tests.support.running import Server, launch_browser

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch_browser(playwright, light=True)


def pytest_generate_tests(metafunc):
    """A test that is marked `also_on_site` runs against the server, and then the exported site."""
    marked = metafunc.definition.get_closest_marker
    if marked("also_on_site") and not marked("needs_server") and "host" in metafunc.fixturenames:
        hosts = ["server", pytest.param("site", marks=pytest.mark.slow)]
        metafunc.parametrize("host", hosts, indirect=True, scope="module")


@pytest.fixture(scope="module")
def host(request):
    return request.getfixturevalue(getattr(request, "param", "server"))


@pytest.fixture
def visit(browser, host):
    """Opens an address in a fresh browser profile. Any console error fails the test."""
    tabs = []

    def open_tab(path="/", on=host, before=None, **options):
        context = browser.new_context(**{"viewport": {"width": 1366, "height": 768}} | options)
        tab = (Writer if "/write" in path else Tab)(context.new_page(), on)
        tabs.append(tab)
        if before:
            before(tab.page)
        return tab.open(path)

    yield open_tab
    for tab in tabs:
        tab.page.context.close()
    assert [problem for tab in tabs for problem in tab.problems] == []


@pytest.fixture(scope="module")
def warm_writer(browser, host):
    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        yield Writer(context.new_page(), host).open("/write")


@pytest.fixture
def writer(warm_writer):
    """Write, on any Python program. The tests of a file share it: Python takes seconds to start."""
    warm_writer.choose("factorial")  # a change of task forgets the last run and its input
    warm_writer.choose()
    yield warm_writer
    problems, warm_writer.problems[:] = warm_writer.problems[:], []
    assert problems == []


@pytest.fixture
def watch(visit, tmp_path):
    """Starts `watch` on a copy of one of the programs, or on a text."""
    with ExitStack() as servers:

        def start(name, *options, **how):
            file = tmp_path / "我的 queens.py"
            file.write_text((PROGRAMS / name).read_text() if name.endswith(".py") else name)
            server = servers.enter_context(Server("watch", file, *options))
            tab = visit("/", on=server, **how)
            servers.callback(tab.page.close)
            return tab, file

        yield start
