"""The classroom's rules, on real sockets."""

import json
import re
import urllib.error
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from types import SimpleNamespace

import ifaddr
import pytest
from websockets.exceptions import ConnectionClosed

from app import create_app
from server.classroom import network
from server.classroom.room import MOST_STUDENTS

OWN_COL = {"algorithm": "marking", "n": 4, "start": 15, "kind": "own-col"}


def fetch(url):
    try:
        return urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url)
    except urllib.error.HTTPError as refusal:
        return refusal


def test_it_prints_both_addresses_and_only_one_has_the_secret(classroom):
    secret = classroom.teacher_url.partition("#")[2]
    assert len(secret) == 32
    assert classroom.printed.count(secret) == 1
    assert re.search(f"^Students: {classroom.url}/join$", classroom.printed, re.M)
    with classroom.teacher() as teacher:
        assert secret not in json.dumps(teacher.ask("addresses"))
    assert secret not in fetch(f"{classroom.url}/teach").read().decode()


def test_without_the_flag_none_of_it_exists(client):
    assert "unknown op" in client.ask("join", voter="a")["error"]["message"]
    assert [create_app().test_client().get(path).status_code for path in ("/teach", "/join")] == [
        404,
        404,
    ]


@pytest.mark.parametrize("protocols", [None, ["queenstep", "0" * 32]])
def test_only_the_teacher_can_drive_ask_or_reveal(classroom, protocols):
    with classroom.teacher() as teacher, classroom.student("a", subprotocols=protocols) as student:
        teacher.ask("ask", **OWN_COL)
        for op in ("drive", "ask", "close", "again", "reveal", "dismiss", "addresses"):
            assert student.ask(op, **OWN_COL)["error"]["message"] == f"only the teacher can {op}"
        assert student.latest("poll")["phase"] == "open"


def test_the_answer_stays_on_the_server_until_it_is_revealed(classroom):
    with classroom.teacher() as teacher, classroom.student("a") as student:
        teacher.ask("ask", **OWN_COL)
        teacher.ask("drive", n=4, step=16)
        assert "error" in student.ask("answer", **OWN_COL)
        teacher.ask("close")
        assert student.latest("view")["step"] == 15
        assert "right" not in json.dumps(student.pushed)
        teacher.ask("reveal")
        assert (student.latest("poll")["verdict"]["right"], student.latest("view")["step"]) == (
            2,
            16,
        )


def test_a_browser_has_one_vote_which_it_can_change_until_the_close(classroom):
    with (
        classroom.teacher() as teacher,
        classroom.student("a") as one,
        classroom.student("a") as tab,
    ):
        teacher.ask("ask", **OWN_COL)
        poll = one.latest("poll")["number"]
        one.ask("join", voter="b")
        one.ask("vote", poll=poll, answer=3)
        tab.ask("vote", poll=poll, answer=2)
        for bad in (9, "2", True, [[0, 0]], {}):
            assert "no answer" in one.ask("vote", poll=poll, answer=bad)["error"]["message"]
        assert teacher.latest("counts") == {"joined": 1, "answered": 1}
        teacher.ask("close")
        teacher.ask("again")
        assert "closed" in one.ask("vote", poll=poll, answer=0)["error"]["message"]
        teacher.ask("close")
        assert teacher.latest("poll")["spreads"] == [
            {"voters": 1, "counts": {"2": 1}},
            {"voters": 0, "counts": {}},
        ]


def test_votes_at_once_are_each_counted_once(classroom):
    with classroom.teacher() as teacher, ExitStack() as room:
        students = [room.enter_context(classroom.student(str(number))) for number in range(40)]
        teacher.ask("ask", **OWN_COL)
        poll = teacher.latest("poll")["number"]

        def vote(number):
            for answer in (0, number % 4):
                students[number].ask("vote", poll=poll, answer=answer)

        with ThreadPoolExecutor(40) as threads:
            list(threads.map(vote, range(40)))
        teacher.ask("close")
        assert teacher.latest("poll")["spreads"] == [
            {"voters": 40, "counts": dict.fromkeys("0123", 10)}
        ]


def test_a_bad_message_from_the_teacher_is_named(classroom):
    with classroom.teacher() as teacher:
        assert "n must be" in teacher.ask("drive", n=99)["error"]["message"]
        assert "no question" in teacher.ask("ask", **OWN_COL | {"start": 2})["error"]["message"]
        assert "no question" in teacher.ask("reveal")["error"]["message"]


def test_a_full_class_says_so_and_the_teacher_still_gets_in(classroom):
    with ExitStack() as room:
        for number in range(MOST_STUDENTS):
            room.enter_context(classroom.student(str(number)))
        page = fetch(f"{classroom.url}/join")
        assert (page.status, b"error.full" in page.read()) == (503, True)
        with classroom.socket() as late, pytest.raises(ConnectionClosed) as closed:
            late.receive()
        assert closed.value.rcvd.code == 1013
        with classroom.teacher() as teacher:
            assert teacher.latest("counts")["joined"] == MOST_STUDENTS


def test_saved_pages_are_rationed(classroom):
    statuses = [fetch(f"{classroom.url}/saved?n=1").status for _ in range(8)]
    assert (statuses[0], statuses[-1]) == (200, 429)


@pytest.mark.parametrize(
    ("adapters", "hosts"),
    [
        (
            {"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "10.1.2.3"},
            ["10.1.2.3", "172.17.0.1"],
        ),
        (
            {"Wi-Fi": "10.1.2.3", "Unplugged": "10.0.0.9", "Direct Virtual": "192.168.137.1"},
            ["192.168.137.1", "10.1.2.3"],
        ),
        ({"lo": "127.0.0.1", "eth0": "169.254.0.9"}, ["127.0.0.1"]),
    ],
)
def test_the_likeliest_network_comes_first_and_none_is_said(monkeypatch, adapters, hosts):
    fakes = [
        SimpleNamespace(nice_name=name, ips=[ifaddr.IP(ip, 24, name)])
        for name, ip in adapters.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: fakes)
    monkeypatch.setattr(network, "can_bind", lambda ip: ip != "10.0.0.9")
    found = network.addresses("0.0.0.0", 8008)
    assert [one["url"] for one in found] == [f"http://{host}:8008/join" for host in hosts]
    assert found[0]["local"] == (hosts == ["127.0.0.1"])


def test_an_address_that_this_computer_lacks_cannot_be_bound():
    assert (network.can_bind("127.0.0.1"), network.can_bind("192.0.2.1")) == (True, False)


def test_a_voter_who_drops_off_stays_counted_and_rounds_are_numbered(classroom):
    with classroom.teacher() as teacher, classroom.student("a"):
        teacher.ask("ask", **OWN_COL)
        with classroom.student("b") as leaver:
            leaver.ask("vote", poll=leaver.latest("poll")["number"], answer=1)
        with classroom.student("c"):
            assert teacher.latest("counts") == {"joined": 3, "answered": 1}
        for op in ("close", "again", "close", "again", "close"):
            teacher.ask(op)
        assert teacher.latest("poll")["round"] == 3


def test_a_student_past_their_allowance_is_told_and_still_votes_and_follows(classroom):
    with classroom.teacher() as teacher, classroom.student("a") as student:
        teacher.ask("ask", **OWN_COL)
        student.ask("families", n=10)
        assert "families" in student.ask("families", n=4)
        assert student.progress == []  # the first to ask has not paid for everyone
        greedy = [student.send("steps", start=at, count=5000, detail=True) for at in range(40)]
        poll = teacher.latest("poll")["number"]
        batch = {"algorithm": "marking", "n": 4, "start": 0, "count": 250, "detail": True}
        needed = {student.send("vote", poll=poll, answer=2), student.send("steps", **batch)}
        told, answered = set(), set()
        while not needed <= answered:
            message = student.receive()
            (told if "progress" in message else answered).add(message.get("id"))
        assert greedy[-1] in told - answered
        assert teacher.latest("counts")["answered"] == 1


def test_the_teacher_sees_how_many_have_an_exercise_correct_and_no_more(classroom):
    exercise = "/write?problem=hanoi"
    with classroom.teacher() as teacher, classroom.student("a") as a, classroom.student("b") as b:
        teacher.ask("drive", open=exercise)
        for student, address in ((a, exercise), (a, exercise), (b, "/write?problem=maze")):
            student.ask("solved", open=address)
        assert teacher.latest("counts") == {"joined": 2, "answered": 0, "correct": 1}
        assert "open" in teacher.ask("drive", open="//elsewhere/write")["error"]["message"]
