"""A student who presses everything. After each move the page must show what is true."""

import random
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from solver.algorithms import ALGORITHMS
from solver.problems.catalog import BUILT_IN
from solver.teaching.exercises import exercises
from tests.support.course import PUZZLES
from tests.support.facts import shipped
from tests.support.running import Server

KEYS = ["ArrowRight"] * 4 + ["ArrowLeft"] * 3 + [" ", " ", "Shift+Space", "Home", "End"]
KEYS += [*"ouspb+-", "Shift+S", "Shift+P", "Shift+B"]
STILL_KEYS = [key for key in KEYS if key not in (" ", "Shift+Space")]
SPY = """window.sockets = [];
window.WebSocket = class extends WebSocket {
  constructor(...given) { super(...given); sockets.push(this); }
};"""


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.slow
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


READ_PROGRAM = """() => ({
  code: [...document.querySelectorAll("#code code")].map((line) => line.textContent),
  step: Number(document.body.dataset.step),
  stack: [...document.querySelectorAll("#stack [data-index] .title")].map((one) => one.textContent),
  calls: Number(document.querySelector("[data-counter=calls]").textContent.replaceAll(",", "")),
})"""
WITH_PICTURES = ["remove-links", "tree-sum", "merge-sort", "binary-search", "knapsack", "snowflake"]
ODD_INPUTS = ["", " ", "0", "-1", "99", "１，２", "1,1", "[]", "2,3;5", "00,10", "<b>", "1" * 500]


@pytest.mark.slow
@pytest.mark.parametrize("names", [PUZZLES, WITH_PICTURES], ids=["puzzles", "files"])
def test_random_moves_through_the_problems_and_their_inputs(visit, names):
    chance, tab = random.Random(3), visit(f"/?problem={names[0]}&step=1")
    sources = {}  # by their code, which holds the input

    def comes_to_rest():
        """The address follows the step, once that has come."""
        tab.page.wait_for_function(
            """() => {
              const given = new URLSearchParams(location.search);
              return given.get("step") === document.body.dataset.step
                && given.get("problem") === document.querySelector("#problem").value;
            }"""
        )
        fields = dict(parse_qsl(urlsplit(tab.page.url).query))
        source = shipped(fields["problem"], fields.get("input"), fields["variant"])
        lines = ("".join(text for _, text in line) for line in source.describe()["code"])
        sources[tuple(lines)] = source

    def give_input():
        if not tab("#input").is_visible():  # a program to show has none
            return
        texts = BUILT_IN.texts[tab("#problem").input_value()]
        tab("#input").fill(chance.choice([*ODD_INPUTS, *texts.get("examples", []) * 4]))
        tab("#input").press("Enter")
        tab("#input").blur()

    def choose_version():
        versions = tab(".versions button:enabled")
        versions.evaluate_all("(all, at) => all[at % all.length]?.click()", chance.randrange(6))

    weights = {
        lambda: tab.press(*chance.choices(STILL_KEYS, k=3)): 10,
        lambda: tab.go_to(chance.randrange(10 ** chance.randint(1, 4))): 4,
        lambda: tab("#problem").select_option(chance.choice(names)): 3,
        give_input: 4,
        choose_version: 2,
    }
    seen = []
    for move in chance.choices(list(weights), list(weights.values()), k=120):
        move()
        comes_to_rest()
        seen.append(tab.page.evaluate(READ_PROGRAM))
    known = [shown for shown in seen if tuple(shown["code"]) in sources]
    assert len(known) > 100
    for shown in known:
        state = sources[tuple(shown["code"])].steps(shown["step"], 0, detail=True)["state"]
        # A frame names its arguments, so only its function reads as in the title.
        assert [one.partition("(")[0] for one in shown["stack"]] == [
            frame["title"].partition("(")[0] for frame in state["stack"][-40:]
        ]
        assert (shown["step"], shown["calls"]) == (state["step"], state["calls"])


@pytest.mark.slow
def test_random_edits_runs_and_stops_lose_no_code(visit):
    chance, tab = random.Random(4), visit("/write?problem=subsets&language=python")
    read = """() => [
      [...document.querySelectorAll(".cm-line")].map((line) => line.textContent).join("\\n"),
      ["code-language", "problem"].map((id) => document.getElementById(id).value).join(),
    ]"""
    texts = {}

    def edit():
        tab(".cm-content").focus()
        moves = ["ArrowUp", "ArrowDown", "End", "Home", "Backspace", "Enter", "Tab", "F9"]
        tab.press(*chance.choices([*moves, "ControlOrMeta+z", *"(:1x"], k=5))

    def solve():
        tab.from_menu(
            "Show our solution" if tab("#problem").input_value() else "Download this code"
        )

    def step():
        tab(".cm-content").blur()
        tab.press(*chance.choices(KEYS, k=3))

    def switch():
        tab.choose(
            chance.choice(["", "subsets", "factorial"]), chance.choice(["python", "javascript"])
        )
        text, name = tab.page.evaluate(read)
        assert texts.get(name, text) == text

    weights = {
        edit: 8,
        step: 4,
        switch: 3,
        solve: 3,
        tab.run: 4,
        lambda: tab.from_menu("Start again from the starter"): 1,
    }
    moves = chance.choices(list(weights), list(weights.values()), k=70)
    # Twice, it is not left to end.
    moves[20:20] = moves[50:50] = [lambda: tab("#run").click(), switch]
    for move in moves:
        move()
        text, name = tab.page.evaluate(read)
        texts[name] = text
    tab.choose("subsets")
    assert tab.run(exercises()["subsets"]["python"]["solution"]) == "correct"
