import re

import pytest
from playwright.sync_api import expect

from tests.support.delays import Delays
from tests.support.running import Server

pytestmark = pytest.mark.also_on_site


def test_a_newcomer_presses_play_and_pause_stops_on_the_step_shown(visit):
    tab = visit()
    expect(tab("#board [data-row]")).to_have_count(64)
    tab.click("Play")
    expect(tab("#board [data-queen]")).to_have_count(1)
    tab.click("Pause")
    step = tab.step
    expect(tab.page).to_have_url(re.compile(f"step={step}$"))
    tab.click("Step")
    tab.reaches(step + 1)
    tab.click("Back")
    tab.reaches(step)
    tab.click("Restart")
    tab.reaches(0)


@pytest.mark.parametrize("algorithm", ["marking", "matrix", "array", "diagonals"])
@pytest.mark.slow(but=["marking"])
def test_every_step_of_a_small_search_equals_the_solver(visit, algorithm):
    tab = visit(f"/?n=4&algorithm={algorithm}")
    for step in range(1, 70):
        tab.press("ArrowRight")
        tab.reaches(step)
        tab.agrees_with_solver(algorithm, 4)
        assert "{" not in tab("#sentence").inner_text()


def test_no_key_press_is_lost_across_a_chunk(visit):
    tab = visit("/?step=990")
    tab.press(*["ArrowRight"] * 20)
    tab.reaches(1010)
    tab.press("End")
    tab.reaches(26094)
    tab.says("92 solutions")
    tab.press("Home")
    tab.reaches(0)


def test_top_speed_plays_to_the_end(visit):
    tab = visit()
    tab("#speed").select_option("Infinity")
    tab.press("Space")
    tab.reaches(26094)
    expect(tab.button("Play")).to_be_visible()
    tab.agrees_with_solver("marking", 8)


def test_the_order_is_the_articles(visit):
    tab = visit("/?n=3&step=18")
    expect(tab("[data-order]")).to_have_count(11)
    labels = tab("[data-order]").evaluate_all("all => all.map((one) => one.dataset.order)")
    assert (
        " ".join(labels)
        == "1.if 1.1 1.2 1.recurse 2.if 2.1 2.2 2.recurse 3.if 2.backtrack 1.backtrack"
    )
    tab.click("中文")
    expect(tab("[data-order]").last).to_have_text("1.回溯")
    tab.click("English")
    tab('[data-order="2.2"]').hover()
    expect(tab("#tip")).to_contain_text("set_queen(1) marks")
    tab.press("End")
    tab.says("there is no solution")


def test_a_return_shows_the_caller_with_its_own_col(visit):
    tab = visit("/?step=40")
    tab.says("Back in set_queen(4), col is still 3")
    expect(tab("#stack .resumed")).to_contain_text("col is still 3")
    expect(tab("#stack .returned")).to_contain_text("set_queen(5)")
    expect(tab("#code [data-role=waiting]")).to_contain_text("set_queen(row + 1)")


def test_a_square_says_who_owns_it_and_who_else_attacks_it(visit):
    tab = visit("/?n=4&step=10")
    tab.square(2, 2).hover()
    expect(tab("#tip")).to_contain_text(
        "Queen 0 owns it: she marked it first. Queen 1 attacks it too."
    )
    expect(tab("[data-lit=sum]")).to_have_count(2)
    tab.square(0, 0).focus()
    tab.press("ArrowDown")
    expect(tab.square(1, 0)).to_be_focused()
    expect(tab("#tip")).to_contain_text("Row 1, column 0")
    assert tab.step == 10


def test_a_picked_square_puts_its_tip_away(visit):
    tab = visit("/try")
    tab.square(0, 0).click()
    expect(tab.square(0, 0)).to_have_attribute("data-queen", "0")
    tab.square(0, 0).hover(position={"x": 20, "y": 20})
    expect(tab("#tip")).to_be_hidden()
    tab.square(0, 1).hover()
    expect(tab("#tip")).to_contain_text("Queen 0 owns it")


def test_a_rejected_try_shows_the_line_to_its_queen(visit):
    expect(visit("/?n=4&step=7")(".overlay .attack")).to_have_count(1)


@pytest.mark.parametrize(
    ("labels", "text"), [("coordinates", "1,3"), ("sum", "4"), ("difference", "−2"), ("none", "")]
)
def test_labels(visit, labels, text):
    tab = visit("/?n=4&step=10")
    tab.menu("view")
    tab("#labels").select_option(labels)
    expect(tab.square(1, 3)).to_have_text(text)


def test_helpers_open_on_demand(visit):
    tab = visit("/?step=1")
    expect(tab("#code")).not_to_contain_text("def release")
    tab("#helpers").check()
    expect(tab("#code")).to_contain_text("def release")


def test_keys_leave_a_focused_control_alone(visit):
    tab = visit("/?step=5")
    tab("#step-number").focus()
    tab.press("ArrowLeft", "Home")
    tab.button("Step").focus()
    tab.press("Space")
    tab.reaches(6)
    expect(tab.button("Play")).to_be_visible()
    tab.press("?")
    expect(tab("#help")).to_contain_text("Play or pause")


def test_space_plays_after_a_click_on_a_button(visit):
    tab = visit()
    tab.click("Step")
    tab.press("Space")
    expect(tab.button("Pause")).to_be_visible()


def test_it_can_pause_at_each_solution(visit):
    tab = visit("/?n=4")
    tab.menu("more")
    tab("#pause-at-solutions").check()
    tab("#speed").select_option("Infinity")
    tab.click("Play")
    tab.says("Paused at a solution")
    assert tab.step == 60


def test_the_language_follows_the_browser_and_the_switch(visit):
    tab = visit("/?step=41", locale="zh-CN")
    tab.says("回溯")
    tab.click("English")
    tab.says("Backtrack")
    expect(tab.page).to_have_url(re.compile("lang=en"))


@pytest.mark.parametrize("query", ["n=99", "n=abc", "step=-1", "algorithm=<b>x</b>", "lang=fr"])
def test_a_bad_address_gives_a_working_page_and_a_notice(visit, query):
    tab = visit(f"/?{query}")
    expect(tab("#notices")).to_contain_text(query)
    tab.click("Step")
    tab.reaches(1)


def test_an_untidy_address_just_works(visit):
    tab = visit("/?N=6&step=1,234&algorithm=Matrix")
    tab.reaches(1234)
    tab.agrees_with_solver("matrix", 6)
    expect(tab("#notices")).to_be_empty()


def test_the_browsers_back_returns_to_the_last_size(visit):
    tab = visit("/?n=5&step=30")
    tab("#size").select_option("6")
    expect(tab.page).to_have_url(re.compile("n=6"))
    tab.page.go_back()
    tab.reaches(30)
    tab.agrees_with_solver("marking", 5)


@pytest.mark.needs_server
def test_it_goes_on_after_the_server_restarts(visit):
    with Server() as server:
        tab = visit("/?step=41", on=server)
        server.stop()
        expect(tab("#notices")).to_contain_text("Reconnecting")
        assert tab.step == 41
        tab.click("Next solution")
        server.start()
        tab.says("Solution 1")
        expect(tab("#notices")).to_be_empty()


@pytest.mark.needs_server
def test_a_silent_socket_is_replaced_as_after_a_laptop_sleeps(visit):
    routes = []

    def first_goes_deaf(page):
        page.clock.install()
        page.route_web_socket(
            "**/ws", lambda route: routes.append((route, route.connect_to_server()))
        )

    tab = visit("/?step=41", before=first_goes_deaf)
    routes[0][1].on_message(lambda message: None)
    tab.click("Next solution")
    tab.page.clock.run_for(20_000)
    tab.says("Solution 1")
    assert len(routes) > 1


@pytest.mark.needs_server
def test_a_late_reply_never_draws_over_a_newer_choice(visit):
    delays = Delays('"n":12')
    tab = visit(before=delays)
    tab("#size").select_option("12")
    tab("#size").select_option("4")
    expect(tab("#board [data-row]")).to_have_count(16)
    delays.release('"n":12')
    tab.click("Next solution")  # its reply comes after the late ones
    tab.reaches(60)
    tab.agrees_with_solver("marking", 4)


@pytest.mark.needs_server
def test_an_overtaken_address_is_not_said_to_be_past_the_end(visit):
    delays = Delays()
    tab = visit("/?n=8&step=5000", before=delays)
    tab("#size").select_option("4")
    expect(tab("#step-total")).to_have_text("of 144")
    delays.hold('"n":8')
    tab.page.go_back()
    expect(tab("#size")).to_have_value("8")
    tab("#size").select_option("5")
    expect(tab("#board [data-row]")).to_have_count(25)
    assert tab("#notices").text_content() == ""
