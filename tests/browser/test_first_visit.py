"""A first visit, and Auto speed. The page's clock is a fake one, so nothing here is timed."""

import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.also_on_site

CONTROLS = "a[href], button, select, summary, input, [role=slider]"
# When each step was first drawn, in the page's own time.
RECORD = """() => {
  window.drawnAt = {};
  const start = performance.now();
  const board = document.querySelector("#board");
  new MutationObserver(() => { drawnAt[board.dataset.step] ??= performance.now() - start; })
    .observe(board, {attributeFilter: ["data-step"]});
}"""


def test_a_first_visit_says_what_this_is_and_offers_one_action(visit):
    tab = visit("/")
    expect(tab("#welcome")).to_contain_text("calling itself")
    expect(tab("#pictures svg")).to_have_count(4)
    expect(tab("#invitation")).to_have_attribute("href", re.compile("/lessons/puzzle/?$"))
    assert tab(CONTROLS).locator("visible=true").count() <= 24
    for name in ("Play", "Step", "Back", "Restart", "Step over", "Step out", "Next solution"):
        expect(tab.button(name)).to_be_visible()
    tab.click("Start the search")
    expect(tab("#board [data-queen]")).to_have_count(1)
    for pane in ("#stack", "#tree", "#order"):
        expect(tab(pane)).to_be_visible()
    expect(tab.open("/")("#welcome")).to_be_hidden()


def play(visit, path, until):
    """Gives the seconds at which each step came."""
    tab = visit(path, before=lambda page: page.clock.install(time=0), reduced_motion="reduce")
    expect(tab("#step-total")).to_contain_text("of")
    tab.page.clock.pause_at(3600)
    tab.page.evaluate(RECORD)
    tab.press("Space")
    for _ in range(200):
        tab.page.clock.run_for(500)
        if tab.step > until:
            break
    return tab, {int(step): ms / 1000 for step, ms in tab.page.evaluate("drawnAt").items()}


def stay(times, step):
    return min(time for later, time in times.items() if later > step) - times[step]


@pytest.mark.slow
def test_auto_lingers_on_what_is_new_and_rests_on_the_first_solution(visit):
    tab, times = play(visit, "/", until=1440)
    assert tab("#speed").input_value() == "auto"
    assert 30 <= times[1427] <= 50
    first_place, first_mark, first_dead_end, first_backtrack = 3, 4, 40, 41
    for step in (first_place, first_mark, first_dead_end, first_backtrack):
        assert stay(times, step) > 1.5
    assert stay(times, 1427) > 3
    tab.says("Searching.")
    tab.press("Space")
    expect(tab("#sentence")).not_to_contain_text("Searching.")
    tab.agrees_with_solver()


def test_auto_does_not_hurry_a_short_search(visit):
    _, times = play(visit, "/?n=4", until=60)
    assert set(times) >= set(range(1, 61))
    assert times[60] > 15


def test_a_chosen_speed_stays(visit):
    chosen = "localStorage.getItem('queenstep.speed') ?? localStorage.setItem('queenstep.speed', 2)"
    tab = visit("/", before=lambda page: page.add_init_script(f"if (top === self) {chosen}"))
    expect(tab("#speed")).to_have_value("2")
    tab.press("-", "-", "-")
    expect(tab.open("/")("#speed")).to_have_value("0.5")


def test_the_tree_shows_rejected_tries_and_each_goes_to_its_step(visit):
    tab = visit("/?step=41")
    expect(tab("#tree g.pruned")).to_have_count(2 + 4 + 1 + 3)
    for path in ("/?step=41", "/?n=4&step=144"):
        tab.open(path)
        cross = tab("#tree g.pruned").nth(6)
        square = re.search(r"Row \d, column \d", cross.get_attribute("aria-label"))[0]
        cross.click()
        tab.says(f"{square} is taken")
