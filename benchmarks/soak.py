"""Plays for ten minutes at top speed, to show that memory stays flat in the server and the page."""

from collections.abc import Iterator

from tests.support.running import Server

from .figures import Figure, megabytes
from .pages import laptop, visit

MINUTES = 10


def measure() -> Iterator[Figure]:
    for n, minutes in ((12, 1), (14, MINUTES)):  # n=12 would end before ten minutes
        with Server() as server, laptop() as page:
            tools = page.context.new_cdp_session(page)
            visit(page, f"{server.url}/?n={n}")
            page.select_option("#speed", "Infinity")
            page.keyboard.press(" ")
            samples = []
            for share in (0.2, 0.8):
                page.wait_for_timeout(share * minutes * 60_000)
                tools.send("HeapProfiler.collectGarbage")
                heap = tools.send("Runtime.getHeapUsage")["usedSize"] / 1e6
                samples.append((megabytes(server), heap))
            (early_server, early_page), (late_server, late_page) = samples
            step = float(page.get_attribute("#board", "data-step") or 0)
            yield Figure(f"Steps played at n={n} in {minutes} min", step, "")
            yield Figure("Server memory at the end", late_server, "MB", under=100)
            yield Figure(
                "Its growth after the first fifth", late_server - early_server, "MB", under=5
            )
            yield Figure("The page's heap at the end", late_page, "MB")
            yield Figure("Its growth after the first fifth", late_page - early_page, "MB", under=2)
