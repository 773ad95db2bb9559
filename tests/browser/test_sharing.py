"""Links, images, slides, worksheets and the saved page."""

import re
import shutil
import struct
import subprocess
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from app import create_app
from tests.support.reference import lines
from tests.support.running import Server


def download(tab, *buttons):
    with tab.page.expect_download() as started:
        for name in buttons:
            tab.click(name)
    return started.value


@pytest.mark.parametrize("plain_http", [False, True])
def test_a_link_is_copied(visit, plain_http):
    tab = visit("/?n=5&step=12", permissions=["clipboard-read", "clipboard-write"])
    tab.page.evaluate("window.board_ = navigator.clipboard")
    if plain_http:
        tab.page.evaluate("delete Navigator.prototype.clipboard")
    tab.menu("share")
    tab.click("Copy a link to this step")
    expect(tab("#notices")).to_contain_text("copied")
    assert tab.page.evaluate("board_.readText()") == f"{tab.url}/?algorithm=marking&n=5&step=12"


def test_the_board_is_saved_as_svg_and_png(visit):
    tab = visit("/?step=40")
    tab.menu("share")
    image = ElementTree.parse(download(tab, "Picture as SVG").path())
    assert len(image.findall(".//{*}g/{*}path")) == 5
    tab.menu("share")
    saved = download(tab, "Picture as PNG")
    assert saved.suggested_filename == "queenstep-marking-8-step-40.png"
    data = saved.path().read_bytes()
    assert (data[1:4], struct.unpack(">I", data[16:20])) == (b"PNG", (1600,))
    assert len(data) > 50_000  # a blank one is a tenth of that


def pages_of_pdf(tab):
    if not shutil.which("pdftotext"):
        pytest.skip("needs pdftotext, from poppler-utils")
    pdf = tab.page.pdf(prefer_css_page_size=True)
    text = subprocess.run(["pdftotext", "-", "-"], input=pdf, capture_output=True).stdout
    return text.decode().split("\f")[:-1]


def test_slides_have_one_step_on_each_page(visit):
    tab = visit("/?n=4&step=14")
    tab.menu("share")
    tab.click("Slides…")
    tab("#range-last").fill("17")
    with tab.page.expect_popup() as opened:
        tab.click("Open")
    slides = visit(opened.value.url)
    expect(slides(".slide")).to_have_count(4)
    pages = pages_of_pdf(slides)
    assert [re.search(r"step (\d+)", page)[1] for page in pages] == ["14", "15", "16", "17"]
    assert "Dead end" in pages[2]
    slides("#changes-only").check()
    expect(slides(".slide")).to_have_count(2)


def test_a_worksheet_is_blank_and_its_key_is_the_trace(visit):
    tab = visit("/print?kind=worksheet&n=4&from=10&to=30")
    kinds = [event["type"] for event in lines("marking-4.jsonl")[10:30]]
    expect(tab(".key tbody td:nth-child(2)")).to_have_text(kinds)
    expect(tab(".leaf:not(.key) tbody td:nth-child(2)")).to_have_text(kinds[:2] + [""] * 18)
    assert ["Answer key" in page for page in pages_of_pdf(tab)] == [False, True]


def test_a_range_that_is_too_long_is_refused_with_the_largest_that_fits(visit):
    tab = visit("/?n=10&step=100")
    tab.menu("share")
    tab.click("Page that plays offline…")
    tab("#range-last").fill("60,000")
    tab.click("Download")
    expect(tab("#range .problem")).to_contain_text("ends at step 50,100")
    expect(visit("/print?to=500")(".problem")).to_contain_text("ends at step 199")
    refused = create_app().test_client().get("/saved?n=10&from=100&to=60000")
    assert (refused.status_code, "ends at step 50100" in refused.text) == (400, True)


def test_a_saved_page_plays_with_the_server_off(visit, tmp_path):
    file = tmp_path / "all of 8.html"
    with Server() as server:
        tab = visit("/", on=server)
        expect(tab("#step-total")).to_contain_text("26,094")
        tab.menu("share")
        download(tab, "Page that plays offline…", "Download").save_as(file)
        tab.page.close()
    assert file.stat().st_size < 5e6
    saved = visit(f"{file.as_uri()}?step=41", offline=True)
    saved.agrees_with_solver("marking", 8)
    saved.press("ArrowLeft")
    saved.says("Dead end")
    expect(saved("#order .label").first).to_be_visible()
    for absent in ("Step over", "Next solution", "Predict"):
        expect(saved.button(absent)).to_have_count(0)
    saved("#timeline").click()
    saved.reaches(re.compile(r"1[23]\d\d\d"))
    saved.agrees_with_solver("marking", 8)
    saved("#speed").select_option("Infinity")
    saved.click("Play")
    saved.says("92 solutions")


def test_a_saved_range_stays_inside_its_ends(visit, tmp_path):
    file = tmp_path / "range.html"
    page = create_app().test_client().get("/saved?algorithm=array&n=9&from=5000&to=5600&lang=zh")
    file.write_bytes(page.data)
    tab = visit(file.as_uri())
    tab.press("ArrowLeft", "End")
    tab.reaches(5600)
    tab.click("重来")
    tab.reaches(5000)
    tab.click("English")
    tab.agrees_with_solver("array", 9)


def test_an_image_is_of_the_board_that_is_shown(visit):
    tab = visit("/?step=41")
    tab('#stack [data-index="2"]').click()
    expect(tab("#board [data-queen]")).to_have_count(2)
    tab.menu("share")
    saved = download(tab, "Picture as SVG")
    assert saved.suggested_filename == "queenstep-marking-8-step-11.svg"
    assert len(ElementTree.parse(saved.path()).findall(".//{*}g/{*}path")) == 2


def test_a_saved_range_has_the_boards_of_calls_that_began_before_it(visit, tmp_path):
    file = tmp_path / "range.html"
    file.write_bytes(create_app().test_client().get("/saved?from=700&to=900").data)
    tab = visit(file.as_uri())
    for index in (1, 3):
        tab(f'#stack [data-index="{index}"]').click()
        expect(tab("#board [data-queen]")).to_have_count(index)
        tab.says(f"at step {tab.step}")


@pytest.mark.parametrize("n", [4, 10, 16])
def test_no_text_of_an_image_is_cut(visit, n):
    tab = visit(f"/print?algorithm=array&n={n}&from=50&to=50")
    outside = """(image) => {
      const right = ({x, width}) => x + width;
      const texts = [...image.querySelectorAll("text")];
      return texts.filter((text) => right(text.getBBox()) > right(image.viewBox.baseVal)).length;
    }"""
    assert tab(".slide svg").evaluate(outside) == 0
