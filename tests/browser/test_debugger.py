import pytest
from playwright.sync_api import expect

from tests.support.running import Server

pytestmark = pytest.mark.also_on_site

PANES = "#board, #stack, #code, #order, #counters, #tree .canvas svg, .list, #sentence .said"


def test_the_moves_and_their_keys(visit):
    tab = visit("/?n=4&step=9")
    tab.click("Step over")
    tab.reaches(16)
    tab.says("Skipped 7 steps: 1 call and 0 solutions")
    tab.click("Step out")
    tab.reaches(37)
    tab.click("Next solution")
    tab.reaches(60)
    for key, step in [("Shift+P", 57), ("b", 62), ("Shift+S", 60), ("Shift+B", 38)]:
        tab.press(key)
        tab.reaches(step)


def test_the_stride_can_pass_over_steps_that_change_nothing(visit):
    tab = visit("/?n=4&step=4")
    tab.menu("more")
    tab("#stride").select_option("changes")
    tab.click("Step")
    tab.reaches(9)
    tab.click("Back")
    tab.reaches(4)


def test_playing_backwards_crosses_chunks(visit):
    tab = visit("/?step=2800")
    tab("#speed").select_option("Infinity")
    tab.press("Shift+Space")
    tab.reaches(0)


@pytest.mark.parametrize("algorithm", ["marking", "array"])
def test_a_jump_shows_all_that_playing_there_shows(visit, algorithm):
    played = visit(f"/?algorithm={algorithm}&step=200")
    played.square(0, 1).click()
    played("#speed").select_option("Infinity")
    played.click("Play")
    played.says("Stopped at a breakpoint")
    played.square(0, 1).click()
    played("#sentence").hover()
    jumped = visit(f"/?algorithm={algorithm}&step={played.step}")
    expect(jumped("#tree .fold")).to_have_count(1)
    texts = [tab(PANES).all_text_contents() for tab in (played, jumped)]
    assert texts[0] == texts[1]


def test_scrubbing_ends_on_the_step_released_at_and_never_goes_back(visit):
    tab = visit("/?n=12&step=99999")  # so that all is counted before the drag
    expect(tab("#step-total")).to_contain_text("14,399,010")
    tab.press("Home")
    tab.reaches(0)
    tab.page.evaluate("""() => { window.seen = []; const board = document.querySelector("#board");
        new MutationObserver(() => seen.push(Number(board.dataset.step)))
          .observe(board, {attributeFilter: ["data-step"]}); }""")
    box = tab("#timeline").bounding_box()
    tab.page.mouse.move(box["x"] + 20, box["y"] + 15)
    tab.page.mouse.down()
    tab.page.mouse.move(box["x"] + box["width"] + 10, box["y"] + 15, steps=60)
    tab.page.mouse.up()
    tab.reaches(14_399_010)
    seen = tab.page.evaluate("seen")
    assert len(seen) > 2
    assert seen == sorted(seen)


def test_a_step_or_a_solution_can_be_typed(visit):
    tab = visit()
    tab.go_to("12,345")
    tab.reaches(12345)
    tab.menu("more")
    tab("#solution-number").fill("92")
    tab.press("Enter")
    tab.says("Solution 92")
    tab.menu("more")
    tab("#solution-number").fill("93")
    tab.press("Enter")
    tab.says("no solution number 93")


def test_breakpoints(visit):
    tab = visit("/?n=4")
    tab('#code [data-line="10"]').click()
    tab.press("r")
    tab.reaches(17)
    tab('#code [data-line="10"]').click()
    tab.square(3, 0).click()
    tab.press("r")
    tab.says("never reaches a breakpoint")
    assert tab.step == 17


@pytest.mark.needs_server
def test_a_far_search_shows_progress_and_can_be_cancelled(visit):
    with Server() as server:
        tab = visit("/?n=16&step=3", on=server)
        tab.square(0, 15).click()
        tab.press("r")
        expect(tab("#waiting progress")).to_be_visible()
        tab.click("Cancel")
        expect(tab("#waiting")).to_be_hidden()
        tab.click("Step")
        tab.reaches(4)


def test_a_call_shows_the_board_that_it_found(visit):
    tab = visit("/?step=41")
    tab('#stack [data-index="2"]').click()
    tab.says("set_queen(2) is at line 9")
    expect(tab("#board [data-queen]")).to_have_count(2)
    tab('#stack [data-index="2"]').click()
    expect(tab("#board [data-queen]")).to_have_count(4)


def test_the_tree_unfolds_and_its_nodes_go_to_their_calls(visit):
    tab = visit("/?step=26094")
    tab("#tree-full").click()
    expect(tab("#tree .fold")).to_have_count(8)
    tab("#tree .fold").first.click()
    expect(tab("#tree .fold")).to_have_count(13)
    tab("#tree .node.done").first.click()
    tab.reaches(5)
    tab("#tree .node.ahead").last.click()
    expect(tab.square(0, 7)).to_have_attribute("data-queen", "0")
    tab.says("Call.")


def test_all_of_a_small_tree_shows(visit):
    tab = visit("/?n=6&step=1660")
    tab("#tree-full").click()
    expect(tab("#tree .node")).to_have_count(153)
    expect(tab("#tree .node.solution")).to_have_count(4)


def test_solutions_are_paged_and_grouped(visit):
    tab = visit("/?step=5000")
    tab("#solutions-tab").click()
    expect(tab(".small")).to_have_count(int(tab("[data-counter=solutions]").inner_text()))
    tab("#all-solutions").check()
    expect(tab(".small")).to_have_count(24)
    tab("#later-page").click()
    tab.page.get_by_role("button", name="Solution 25,").click()
    tab.says("Solution 25")
    tab("#families").check()
    expect(tab("#solutions .summary")).to_contain_text("92 in 12 families")
    expect(tab(".family")).to_have_count(12)
