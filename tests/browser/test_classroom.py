"""One teacher and two students, in real browsers."""

import re

import pytest
from playwright.sync_api import expect

BLOCKED = """for (const name of ["localStorage", "sessionStorage"])
  Object.defineProperty(window, name, {get() { throw new Error("blocked") }})"""
PLAIN_HTTP = "delete Navigator.prototype.clipboard; delete Crypto.prototype.randomUUID"


@pytest.fixture
def people(classroom, visit):
    def enter(path, script, **options):
        return visit(
            path, on=classroom, before=lambda page: page.add_init_script(script), **options
        )

    teacher = enter(classroom.teacher_url, BLOCKED)
    expect(teacher("#invite")).to_be_visible()
    teacher.click("Close")
    teacher("#size").select_option("4")
    teacher.says("put 4 queens")
    phone = enter("/join", PLAIN_HTTP, viewport={"width": 390, "height": 844})
    return teacher, phone, enter("/join", BLOCKED)


def test_the_invitation_has_the_students_address_and_no_secret(classroom, people):
    teacher, *_ = people
    teacher("#show-invite").click()
    expect(teacher("#address")).to_have_text(f"{classroom.url}/join")
    expect(teacher("#invite .joined")).to_have_text("2 joined")
    expect(teacher("#no-network")).to_be_visible()
    assert teacher("#qr").bounding_box()["height"] > 600
    assert "#" not in teacher.page.url
    teacher.passes_axe()


def test_students_follow_break_away_and_come_back(people):
    teacher, ann, bo = people
    teacher.go_to(16)
    ann.reaches(16)
    ann.click("Step")
    expect(ann("#class")).to_contain_text("On your own")
    teacher("#algorithm").select_option("array")
    bo.says("dfs(2) returns")
    teacher.click("Play")
    expect(bo("#class")).to_contain_text("who is playing")
    teacher.click("Pause")
    expect(bo("#class .status")).to_have_text("Following the teacher")
    bo.reaches(teacher.step)
    bo.agrees_with_solver("array", 4)
    assert ann.step == 17
    ann.click("Back to the teacher")
    expect(ann("#code")).to_contain_text("def dfs")
    ann.reaches(teacher.step)


def test_after_a_reload_each_is_who_they_were(people):
    teacher, ann, _ = people
    teacher.go_to(40)
    ann.reaches(40)
    expect(teacher.page).to_have_url(re.compile("step=40"))
    for tab in (teacher, ann):
        tab.page.reload()
        tab.reaches(40)
    expect(teacher("#class .joined")).to_have_text("2 joined")
    teacher.click("Step")
    ann.reaches(41)


def test_a_phone_that_slept_lands_on_the_teachers_step(classroom, people, visit):
    teacher, *_ = people
    routes = []

    def tap(route):
        routes.append(route)
        route.connect_to_server()

    sleeper = visit("/join", on=classroom, before=lambda page: page.route_web_socket("**/ws", tap))
    routes[0].close()
    teacher.go_to(60)
    sleeper.reaches(60)


def test_the_class_votes_votes_again_and_sees_the_step(people):
    teacher, ann, bo = people
    teacher.go_to(13)
    ann.reaches(13)
    ann.click("Back")
    teacher.click("Ask the class")
    teacher("#class .offered button").first.click()
    for student in (ann, bo):
        student.is_asked("own-col")
        student.reaches(15)
        student.answer("choice", 0)
        student.answer("choice", 3)
        student.press("ArrowRight")
        expect(student("#class .status")).to_contain_text("Sent")
    expect(teacher(".answered")).to_have_text("2 of 2 answered")
    for tab in people:
        tab.page.reload()
        tab.is_asked("own-col")
        tab.reaches(15)
    expect(bo('[data-choice="3"]')).to_have_attribute("aria-pressed", "true")
    teacher.click("Close the vote and show the spread")
    expect(teacher(".bars dd")).to_have_text(["0", "0", "0", "2"])
    expect(ann('[data-choice="2"]')).to_be_disabled()
    teacher.click("Ask again")
    ann.answer("choice", 2)
    bo.answer("choice", 3)
    expect(teacher(".answered")).to_have_text("2 of 2 answered")
    teacher.click("Close the vote and show the spread")
    expect(teacher(".bars dd span")).to_have_text(["0", "0", "0", "0", "0", "1", "2", "1"])
    teacher.click("Reveal the step")
    for tab, outcome in zip(people, ("The answer.", "Right.", "Not quite"), strict=True):
        expect(tab(".verdict")).to_contain_text(outcome)
        tab.reaches(16)
        tab.passes_axe()
    teacher.click("Step")
    bo.reaches(17)


def test_votes_for_squares_are_heat_on_the_board(people):
    teacher, ann, bo = people
    teacher.go_to(17)
    teacher.reaches(17)
    teacher.click("Ask the class")
    for student in (ann, bo):
        student.is_asked("next-square")
        student.square(1, 0).click()
    expect(teacher(".answered")).to_have_text("2 of 2 answered")
    teacher.click("Close the vote and show the spread")
    expect(teacher.square(1, 0)).to_have_attribute("data-badge-text", "2")


def test_a_student_on_the_teachers_page_drives_nobody(classroom, people, visit):
    teacher, ann, _ = people
    pretender = visit(f"/teach?n=4#{'0' * 32}", on=classroom)
    expect(pretender("#not-teacher")).to_be_visible()
    pretender.click("Next solution")
    pretender.reaches(60)
    with classroom.student("x") as forger:
        assert "error" in forger.ask("drive", n=8, step=99)
    teacher.click("Step")
    ann.reaches(1)
    ann.agrees_with_solver("marking", 4)


@pytest.mark.slow
def test_a_projected_vote_keeps_all_of_its_code_in_sight(people):
    teacher, ann, _ = people
    teacher.page.set_viewport_size({"width": 1280, "height": 720})
    teacher.go_to(16)
    teacher.reaches(16)
    teacher.press("f")
    teacher.click("Ask the class")
    teacher("#class .offered button").first.click()
    ann.is_asked("next-line")
    ann.answer("line", 10)
    expect(teacher(".answered")).to_contain_text("1 of")
    for button in ("Close the vote and show the spread", "Reveal the step"):
        teacher.click(button)
        for line in (1, 10):
            expect(teacher(f"[data-line='{line}']")).to_be_in_viewport(ratio=0.9)
    expect(ann(".verdict")).to_be_in_viewport()
