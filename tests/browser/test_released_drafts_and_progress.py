"""What people stored, wrote and linked to with the second release, dd738d6."""

import json

import pytest
from playwright.sync_api import expect

DRAFT = {"version": 1, "text": "def fib(n):\n    return n  # 我的\n", "earlier": ["older = 1\n"]}
PROGRESS = {
    "version": 1,
    "done": ["/lessons/order", "/write?problem=maze", "/bugs/11"],
    "last": {"path": "/lessons/pruning", "page": 2},
}
LINKS = {
    "/?problem=subsets&input=1,2,3&step=20": 'body[data-step="20"]',
    "/?problem=queens&variant=first&input=4&step=60&ask=line-after": "[data-asking=line-after]",
    "/?problem=fibonacci&variant=memo&input=5&step=43": 'body[data-step="43"]',
    "/lessons/call-waits?page=5": "[data-asking=in-caller]",
    "/lessons/recursion?page=2": "#lesson[data-lecture]",
    "/bugs/14": "#bug",
    "/write?bug=4": "#editor .cm-line",
    "/write?language=javascript#code=Y29uc29sZS5sb2coNDIp": ".cm-line:has-text('console.log(42)')",
    "/print?kind=slides&problem=hanoi&input=2&from=5&to=8": ".slide",
}


def shows_all_the_work(tab):
    expect(tab.open("/learn")("[data-done]")).to_have_count(len(PROGRESS["done"]))
    expect(tab("#resume")).to_have_attribute("href", f"{tab.url}/lessons/pruning?page=2")
    tab.open("/write?problem=fibonacci&language=python")
    assert tab.code == DRAFT["text"]
    tab.from_menu("Bring back earlier code")
    assert tab.code == DRAFT["earlier"][0]
    expect(tab("#notices")).not_to_contain_text("aside")


def test_its_drafts_and_progress_open_whole(visit):
    tab = visit("/write")
    stored = {"queenstep.draft.python.fibonacci": DRAFT, "queenstep.progress": PROGRESS}
    tab.page.evaluate(
        "(all) => Object.assign(localStorage, all)", {k: json.dumps(v) for k, v in stored.items()}
    )
    shows_all_the_work(tab)


def test_its_file_of_saved_work_opens_whole(visit, tmp_path):
    work = {"format": "queenstep-work", "version": 1, "drafts": {"python.fibonacci": DRAFT}}
    (file := tmp_path / "queenstep-work.json").write_text(json.dumps(work | {"progress": PROGRESS}))
    tab = visit("/write").open("/learn")
    with tab.page.expect_file_chooser() as chooser:
        tab("#read-work").click()
    chooser.value.set_files(file)
    expect(tab("[data-done]")).to_have_count(len(PROGRESS["done"]))
    shows_all_the_work(tab)


@pytest.mark.slow(but=["subsets"])
@pytest.mark.parametrize("link", LINKS)
def test_its_links_lead_where_they_did(visit, link):
    tab = visit(link)
    expect(tab(LINKS[link]).first).to_be_visible()
    expect(tab("#notices")).to_be_empty()
