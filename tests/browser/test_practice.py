"""Plan it first, exam practice on screen and on paper, and what counts as done."""

import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from solver.algorithms import ALGORITHMS
from solver.stepping.source import AlgorithmSource
from solver.teaching.questions import KINDS as SEARCH_KINDS
from solver.teaching.quiz import ALL_KINDS, nearest
from tests.support.delays import Delays
from tests.support.facts import shipped
from tests.support.page import Writer

pytestmark = pytest.mark.also_on_site


def answer(field, text):
    field.fill(text)
    field.press("Enter")


def test_an_exam_is_marked_at_once_and_a_wrong_answer_leads_to_its_step(visit):
    tab = visit("/practice?problem=factorial&input=2")
    fields = tab("[data-blank] input")
    expect(fields).to_have_count(6, timeout=60_000)
    for at, text in enumerate([" ２", "2", "1", "1", "0", "0"]):
        answer(fields.nth(at), text)
    expect(tab("#score")).to_have_text("5 of 6 right")
    expect(tab(".why:visible")).to_have_attribute("href", re.compile("input=2.*step=12"))
    tab.passes_axe()
    tab.click("Another input")
    expect(tab(".listing")).not_to_contain_text("factorial(2)")


def test_a_problems_worksheet_has_blanks_and_a_key(visit):
    tab = visit("/print?kind=worksheet&problem=there-and-back&input=2")
    expect(tab(".paper:not(.key) [data-blank]")).to_have_text([""] * 3, timeout=60_000)
    expect(tab(".key .gap")).to_have_text(["2 1 1 2", "1", "0"])


def test_the_plan_asks_one_question_at_a_time(writer):
    writer.choose("power")
    for count, text in enumerate(["1", "4", "8"], 1):
        expect(writer("#plan li")).to_have_count(count)
        answer(writer("#plan input"), "77")
        expect(writer("#plan .sign")).to_contain_text("Not yet")
        answer(writer("#plan input"), text)
    expect(writer("#plan .known")).to_have_count(3)


@pytest.mark.needs_server
def test_a_late_plan_leaves_what_was_typed(visit):
    first_request = '"op":"plan","problem":"power","id":1}'
    delays = Delays(first_request)
    tab = visit("/write?problem=power", before=delays)
    tab("#code-language").select_option("javascript")  # which asks for the plan again
    tab("#plan input").fill("77")
    delays.release(first_request)
    assert tab.run() != "correct"  # the late reply comes long before a verdict
    expect(tab("#plan input")).to_have_value("77")


def test_our_solution_counts_only_when_it_is_typed(writer):
    def done():
        return "problem=power" in writer.page.evaluate(
            "JSON.parse(localStorage['queenstep.progress']).done.join()"
        )

    writer.choose("power")
    writer.from_menu("Show our solution")
    writer.page.reload()
    assert (writer.run(), done()) == ("correct", False)
    expect(writer("#not-yours")).to_be_visible()
    assert (writer.run(writer.code), done()) == ("correct", True)


def test_a_covered_call_has_no_name_and_back_shows_how_the_run_got_there(visit):
    tab = visit("/?problem=factorial&input=5&step=20&ask=in-caller")
    expect(tab(".check-answer")).to_be_visible(timeout=60_000)
    expect(tab("#tree .node.open").first).to_be_attached()
    assert re.findall(r"factorial\((\d)", tab("#tree").inner_html()) in (["0"] * 2, ["0"] * 3)
    tab.click("Back")
    tab.reaches(19)
    tab.click("Step")
    tab.reaches(20)
    expect(tab.button("Step")).to_have_attribute("aria-disabled", "true")


def test_between_questions_the_tree_names_no_call_to_come(visit):
    tab = visit("/?problem=fibonacci&input=5&step=3&predict=1&from=20")
    expect(tab("#tree .node.later").first).to_be_attached(timeout=60_000)
    assert {*re.findall(r"fib\((\d)", tab("#tree").inner_html())} == {"5"}


def test_a_double_click_turns_one_page_and_a_wrong_answer_is_told_the_right_one(visit):
    tab = visit("/lessons/call-waits")
    tab("#next-page").dblclick()
    expect(tab("#lesson .progress")).to_have_text("2 / 7")
    tab.answer("choice", 1)
    tab.click("Check")
    expect(tab(".ask .verdict")).to_contain_text("The answer is: 2.")


# All that can be seen, pointed at or heard outside the question's card, and all of the stack.
PERCEIVABLE = """() => {
  const isOut = (node) => node.closest("#predict, script, header, dialog, [data-pane=code]");
  const shows = (node) => node.closest("#stack") || node.checkVisibility({ visibilityProperty: true });
  const nodes = [...document.querySelectorAll("main *")].filter((node) => !isOut(node) && shows(node));
  const own = (node) => (node.matches(".frame") || !node.childElementCount ? node.textContent : "");
  return nodes.flatMap((node) => [own(node), node.ariaLabel, node.dataset.tip]).filter(Boolean).join("\\n");
}"""
# What would give each kind away, in the values of its verdict.
GIVEAWAYS = {
    "own-col": r"{caller_}.*col={col}|still {col}",
    "next-line": r"[Ll]ine {line}\b|waits at",
    "next-square": r"goes on with|tried and rejected",
    "still-there": r"Back in|leaves|takes queen",
    "how-many-go": r"not reached|Backtracks|\.backtrack",
    "after-solution": r"Back in|waits at|not over|goes on",
    "depth": r"set_queen\(\d\) ?row|Calls\n",
    "solvable": r"★|not reached|Solutions\n",
    "freed": r"frees|freed",
    "returns": r"{call_} (returned|gave)|→ {value_}$",
    "next-call": r"{next_}",
    "in-caller": r"{caller_}|\b{name}={value_}\b",
    "line-after": r"[Ll]ine {line}\b|waits at|then ",
    "list-after": r"Back in|is still",
    "stack-depth": r"\(n=\d",
}


@pytest.mark.slow(but=["depth", "freed", "next-line"])
@pytest.mark.needs_server
@pytest.mark.parametrize("kind", ALL_KINDS)
def test_nothing_on_the_page_holds_an_open_questions_answer(visit, kind):
    which = {"problem": {"list-after": "subsets", "line-after": "factorial"}.get(kind, "fibonacci")}
    which = {"n": 4} if kind in SEARCH_KINDS else which
    source = (
        shipped(which["problem"])
        if "problem" in which
        else AlgorithmSource(ALGORITHMS["marking"], 4)
    )
    # The first of a kind: no earlier call has done the same, to be read off the tree.
    asked = next(one for step in range(1, 99) for one in nearest(source, step) if one.kind == kind)
    values = asked.verdict(None)["values"]
    escaped = {f"{name}_": re.escape(str(value)) for name, value in values.items()}
    tab = visit(f"/?{urlencode(which | {'step': asked.step, 'ask': kind})}")
    tab.is_asked(kind)
    tab.settles()
    page = tab.page.evaluate(PERCEIVABLE)
    assert "Predict." in page
    assert re.findall(GIVEAWAYS[kind].format(**values, **escaped), page, re.M) == []
    expect(tab("#code [data-flag], #board [data-badge], #board [data-wave=freed]")).to_have_count(
        tab("#board [data-wave=freed]").count() if kind == "next-square" else 0
    )


@pytest.mark.slow
def test_a_copy_of_another_version_of_ours_earns_no_tick(visit):
    tab = visit("/?problem=subset-sum&variant=unpruned")
    expect(tab("#edit-copy")).to_have_attribute("href", re.compile("problem="), timeout=60_000)
    tab("#edit-copy").click()
    writer = Writer(tab.page, tab.server)
    expect(writer("#editor")).to_contain_text("def subset_sum")
    assert writer.run() == "correct"
    expect(writer("#not-yours")).to_be_visible()


def test_a_lesson_steps_one_by_one_whatever_stride_was_chosen(visit):
    script = "if (self === top) localStorage.setItem('queenstep.stride', 'changes')"
    tab = visit("/lessons/call-waits", before=lambda page: page.add_init_script(script))
    tab.click("Step")
    tab.click("Step")
    tab.reaches(5)


def test_back_from_write_shows_a_bug_as_it_was_answered(visit):
    tab = visit("/bugs/11")
    tab("[data-choice]").first.click()
    tab.click("Check")
    tab("[data-line='3']").click()
    tab.click("Check")
    tab.page.get_by_role("link", name="Mend it in Write").click()
    expect(tab("#editor .cm-content")).to_be_visible()
    tab.page.go_back()
    expect(tab(".fix")).to_be_visible()


def test_try_it_yourself_leads_on_and_a_worksheet_needs_a_step(visit):
    tab = visit("/try")
    tab.page.get_by_role("link", name="Next lesson").click()
    expect(tab.page).to_have_url(re.compile("/lessons/marking"))
    tab.open("/print?kind=worksheet&n=4&from=5&to=5")
    expect(tab("#pages")).to_have_text("A worksheet needs at least one step after its first.")


def test_a_shared_list_may_be_answered_by_its_value_or_by_its_name(visit):
    tab = visit("/practice?problem=can-pay&input=[5, 1], 9")
    field = tab.page.get_by_label("arguments of call 2")
    for text, outcome in (("[5, 1], 4", "right"), ("[5, 1], 8", "wrong"), ("coins, 4", "right")):
        expect(field).to_be_visible(timeout=60_000)
        answer(field, text)
        expect(field.locator("..")).to_have_attribute("data-outcome", outcome)
