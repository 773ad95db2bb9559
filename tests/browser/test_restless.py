"""A student who presses everything. After each move the page must equal the solver at its step."""

import random

import pytest
from playwright.sync_api import expect

from solver.algorithms import ALGORITHMS
from tests.support.running import Server

KEYS = ["ArrowRight"] * 4 + ["ArrowLeft"] * 3 + [" ", " ", "Shift+Space", "Home", "End"]
KEYS += [*"ouspb+-", "Shift+S", "Shift+P", "Shift+B"]
SPY = """window.sockets = [];
window.WebSocket = class extends WebSocket {
  constructor(...given) { super(...given); sockets.push(this); }
};"""


@pytest.mark.parametrize("seed", [1, 2])
def test_hundreds_of_random_moves(visit, seed):
    chance = random.Random(seed)
    with Server() as server:
        tab = visit("/", on=server, before=lambda page: page.add_init_script(SPY))

        def choose(select, options):
            tab(select).select_option(str(chance.choice(options)))

        def go_back():
            if tab.page.evaluate("navigation.canGoBack"):
                tab.page.evaluate("history.back()")

        def restart():
            server.stop()
            tab.press("End", "ArrowLeft")
            server.start()
            expect(tab("#notices")).to_be_empty()

        weights = {
            lambda: tab.press(*chance.choices(KEYS, k=chance.randint(1, 3))): 30,
            lambda: tab.go_to(chance.randrange(10 ** chance.randint(1, 6))): 6,
            lambda: choose("#size", range(1, 13)): 3,
            lambda: choose("#algorithm", list(ALGORITHMS)): 3,
            lambda: choose("#speed", ["auto", 8, 250, "Infinity"]): 2,
            lambda: tab.page.mouse.click(
                track["x"] + chance.random() * track["width"], timeline
            ): 3,
            lambda: tab.page.evaluate("sockets.at(-1).close()"): 1,
            go_back: 2,
        }
        tab.press("ArrowRight")  # which ends the welcome
        tab.reaches(1)
        track = tab("#timeline").bounding_box()
        timeline = track["y"] + 15
        moves = chance.choices(list(weights), list(weights.values()), k=150)
        moves.insert(75, restart)
        for move in moves:
            move()
            tab.agrees_with_solver()

        # It has not jammed: it comes to rest where it is sent, and the address says so.
        tab.go_to(5)
        algorithm, n = tab("#algorithm").input_value(), tab("#size").input_value()
        expect(tab.page).to_have_url(f"{server.url}/?algorithm={algorithm}&n={n}&step=5")
        tab.agrees_with_solver(algorithm, int(n))
