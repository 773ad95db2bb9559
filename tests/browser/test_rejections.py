"""Any search shows its rejected tries on the page: in the tree, the code, the data and the words."""

from playwright.sync_api import expect

ORDERS = """used = [False, False]
def is_free(i):
    return not used[i]
def order(chosen):
    for i in range(2):
        if is_free(i):
            used[i] = True
            order(chosen + [i])
            used[i] = False
order([])
"""


def test_a_rejection_has_its_cross_its_line_and_its_count(visit):
    tab = visit("/?problem=subset-sum")
    expect(tab("#tree [data-rejected]")).to_have_count(0)
    tab.menu("more")
    tab.click("Next rejection")
    tab.says("Rejected: i = 2. total + items[i] > target is 8 > 5, which is true. items[2] is 4.")
    expect(tab("#code [data-deciding]")).to_contain_text("total + items[i] > target")
    expect(tab("#tree [data-rejected]")).to_have_text(["i=2"])
    first = tab.step
    tab.press("Escape", "End")
    expect(tab("#tree [data-rejected]")).to_have_count(5)
    tab.passes_axe()
    tab(f"#tree [data-rejected][data-step='{first}']").click()
    tab.reaches(first)
    expect(tab("[data-counter=rejected]")).to_have_text("1")


def test_one_try_is_a_stride(visit):
    tab = visit("/?problem=sudoku")
    tab.menu("more")
    tab("#stride").select_option(label="One try")
    tab.press("Escape")
    for tries in ("1", "2", "3"):
        tab.click("Step")
        expect(tab("[data-counter=tries]")).to_have_text(tries)


def test_in_write_the_culprit_is_lit_and_the_helpers_line_is_marked(writer):
    writer.run(ORDERS)
    writer.menu("more")
    writer.click("Next rejection")
    writer.says("Rejected: i = 0. used[0] is true. order([]) put that there, 1 call up.")
    expect(writer("[data-name=used] [data-culprit]")).to_have_text(["True"])
    expect(writer("#editor [data-deciding]")).to_contain_text("return not used[i]")


def test_recursion_that_is_no_search_has_no_word_of_tries(visit):
    tab = visit("/?problem=fibonacci&step=40")
    for counter in ("tries", "rejected"):
        expect(tab(f"[data-counter={counter}]:visible")).to_have_count(0)
