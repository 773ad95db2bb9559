"""Whatever the address says, the page works."""

from urllib.parse import urlencode

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from playwright.sync_api import expect

NAMES = {
    "/": ["algorithm", "n", "N", "step", "lang", "predict", "from", "ask", "panes", "labels"],
    "/try": ["n", "queens", "lang"],
    "/lessons/marking": ["page", "lang"],
}
values = (
    st.integers(-2, 12).map(str)
    | st.sampled_from(
        ["1e3", "1,234", "４", "9" * 400, "<img src=x>", "ARRAY", "zh-CN", "0.0-1.2", "depth"]
    )
    | st.sampled_from(["__proto__", "constructor", "{n}", "**", "%", " ", ",", "code,tabs", "sum"])
    | st.text(max_size=6)
)


@pytest.mark.parametrize("path", NAMES)
@pytest.mark.slow(but=["/try"])
def test_any_parameters(visit, path):
    tab = visit(path)

    @settings(
        max_examples=25 if path == "/" else 8,
        deadline=None,
        derandomize=True,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(st.dictionaries(st.sampled_from(NAMES[path]), values, min_size=1, max_size=4))
    def opens(parameters):
        tab.open(f"{path}?{urlencode(parameters)}")
        expect(tab("#sentence .said")).not_to_be_empty()
        expect(tab("img, [data-topic=error]")).to_have_count(0)
        assert tab.problems == []

    opens()
