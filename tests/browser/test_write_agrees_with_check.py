"""The page's Python is the project's own, so it gives the verdicts of `check`."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.programs import PROGRAMS, verdict_on

# The page has no NumPy, and no files beside the program.
FILES = [
    file
    for file in sorted(PROGRAMS.glob("*/*.py"))
    if not re.search("numpy|from nodes ", file.read_text("utf-8"))
]


@pytest.mark.parametrize("file", FILES, ids=lambda file: f"{file.parent.name}/{file.stem}")
@pytest.mark.slow(but=["growing_list", "one_diagonal", "merge_sort", "count_of_one", "best_score"])
def test_the_same_verdict(writer, file):
    writer.type(file.read_text("utf-8"))
    writer("#run").click()
    native = verdict_on(file, seconds=5)
    writer("#verdict[data-verdict]").wait_for(state="attached", timeout=90_000)
    if writer("#program").get_attribute("data-reason") == "input" != native.reason:
        writer("#typed").fill("4")  # which `check` tries, as it has no field to type in
        writer.run()
    assert writer("#verdict").get_attribute("data-verdict") == native.verdict
    assert writer("#program").get_attribute("data-reason") == native.reason
    expect(writer("#stop")).to_be_hidden(timeout=90_000)
