import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.also_on_site


def test_switching_algorithm_keeps_the_place(visit):
    tab = visit("/?n=4&step=10")  # marks the second queen
    tab("#algorithm").select_option("matrix")
    tab.reaches(8)
    tab.says("grid[1][2] = 1")
    tab("#algorithm").select_option("marking")
    tab.reaches(9)


def test_matrix_shows_its_values_and_the_test_that_failed(visit):
    tab = visit("/?n=4&algorithm=matrix&step=11")
    tab.says("queen 1 is on the same row + col diagonal, since 1 + 2 == 2 + 1")
    expect(tab.square(1, 2)).to_have_text("1")
    expect(tab.square(3, 3)).to_have_text("0")
    expect(tab('[data-order="1.1"]')).to_have_count(1)
    expect(tab('[data-order="1.2"]')).to_have_count(0)


def test_array_draws_stale_entries_in_the_list_and_never_as_queens(visit):
    tab = visit("/?n=4&algorithm=array&step=15")
    tab.says("No code undoes anything")
    expect(tab(".list .stale")).to_have_text(["2", "3"])
    expect(tab("#board [data-queen]")).to_have_count(1)


def test_diagonals_shows_the_entries_that_a_try_reads(visit):
    tab = visit("/?n=4&algorithm=diagonals&step=11")
    tab.says("sums[3] is True")
    expect(tab("#tables [data-use=read]")).to_have_text(["1", "3"])


def test_compare_steps_two_algorithms_at_one_place(visit):
    tab = visit("/compare?algorithm=array&against=marking&n=8&step=41")
    expect(tab("#left .sentence")).to_contain_text("No code undoes anything")
    expect(tab("#right .sentence")).to_contain_text("frees the 5 squares")
    tab.click("Next solution")
    for side in ("#left", "#right"):
        expect(tab(f"{side} [data-queen]")).to_have_count(8)
    expect(tab("#growth [aria-current] td")).to_have_text(
        ["16,777,216", "40,320", "15,720", "2,057"]
    )
    expect(tab("#chart polyline")).to_have_count(4)
