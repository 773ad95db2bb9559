"""The web app: its pages and its socket. The only file that knows both `solver` and `server`."""

import contextlib
import os
from collections.abc import Iterable, Sequence
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from flask import Flask, Response, abort, render_template, request
from flask_sock import Sock

# A checkout has the two packages at the top level; an installation has them inside `queenstep`.
if TYPE_CHECKING or not (__spec__ and __spec__.parent):
    from server import bundles, channel, conversation, guards, pacing, startup
    from server.classroom import member, network
    from server.classroom.room import Room, Subject
    from solver import algorithms, answers, errors, messages, position, session, shared_replies
    from solver.teaching import bugs, course, questions, recording, voting
    from solver.tracing import script
    from solver.tracing.exhibit import Exhibit, Options, judge
else:
    from .server import bundles, channel, conversation, guards, pacing, startup
    from .server.classroom import member, network
    from .server.classroom.room import Room, Subject
    from .solver import algorithms, answers, errors, messages, position, session, shared_replies
    from .solver.teaching import bugs, course, questions, recording, voting
    from .solver.tracing import script
    from .solver.tracing.exhibit import Exhibit, Options, judge

ROOT = Path(__file__).resolve().parent
LOOPBACK = "127.0.0.1"
MOST_CONNECTIONS = 1000
SECTIONS = {
    "watch": "/",
    "lessons": "/lessons",
    "try": "/try",
    "compare": "/compare",
    "bugs": "/bugs",
}


def create_app(
    hosts: Sequence[str] = (), *, program: Exhibit | None = None, room: Room | None = None
) -> Flask:
    """`hosts` are served besides loopback and those in QUEENSTEP_HOSTS."""
    app = Flask("queenstep", root_path=str(ROOT))
    app.url_map.strict_slashes = False
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    first = {"program": "/", "watch": "/?algorithm=marking"} if program else {}
    first |= {"class": f"/{network.PATH}"} if room else {}
    app.jinja_env.globals |= {
        "algorithms": list(algorithms.ALGORITHMS),
        "marking": [name for name, one in algorithms.ALGORITHMS.items() if one.marks],
        "icon": (ROOT / "static/icon.svg").read_text("utf-8"),
        "max_n": position.MAX_N,
        "most_saved": recording.MOST_STEPS,
        "questions": list(questions.KINDS),
        "sections": first | SECTIONS | first,
    }
    guards.install(app, [*hosts, *os.environ.get("QUEENSTEP_HOSTS", "").replace(",", " ").split()])

    @app.get("/")
    def home() -> str:
        searching = "algorithm" in request.args or not program
        return render_template("watch.html" if searching else "program.html")

    add_pages(app)
    add_socket(app, program, room)
    if room:
        add_classroom(app, room)
    return app


def add_socket(app: Flask, program: Exhibit | None, room: Room | None) -> None:
    app.config["SOCK_SERVER_OPTIONS"] = channel.LIBRARY_OPTIONS
    seats = conversation.Seats(MOST_CONNECTIONS)
    offered = bugs.exhibits() | ({"file": program} if program else {})
    shared = shared_replies.SharedReplies() if room else None

    def start(send: conversation.Send) -> session.Session:
        return session.Session(send, answers.Answerer(offered, shared))

    def talk(ws: Any) -> None:
        if room:
            member.attend(ws, room, start)
        else:
            conversation.converse(ws, start, seats, pacing.Allowance())

    Sock(app).route("/ws")(talk)


def add_classroom(app: Flask, room: Room) -> None:
    app.add_url_rule("/teach", "teach", partial(render_template, "teach.html"))
    join_page = cache(partial(render_template, "join.html"))  # a whole class asks at once
    saving = pacing.Bucket(rate=1 / 10, capacity=5)  # each takes up to a second from the class

    @app.get(f"/{network.PATH}")
    def join() -> tuple[str, int]:
        if room.students.full:
            return render_template("problem.html", kind="full"), 503
        return join_page(), 200

    @app.before_request
    def ration_saved_pages() -> tuple[str, int] | None:
        if request.endpoint == "saved" and not saving.take(1):
            return render_template("problem.html", kind="busy"), 429
        return None


def add_pages(app: Flask) -> None:
    assets = bundles.Bundles(ROOT / "static")
    app.add_url_rule("/assets/<name>", "asset", assets.respond)
    for name in ("compare", "try", "print"):
        app.add_url_rule(f"/{name}", name, partial(render_template, f"{name}.html"))

    @app.get("/lessons")
    def lessons() -> str:
        return render_template("lessons.html", lessons=course.lessons())

    @app.get("/lessons/<name>")
    def lesson(name: str) -> str:
        found = course.lessons().get(name) or abort(404)
        return render_template("lesson.html", lesson=found, **place_in(course.lessons(), name))

    @app.get("/bugs")
    def all_bugs() -> str:
        return render_template("bugs.html", bugs=bugs.bugs())

    @app.get("/bugs/<name>")
    def bug(name: str) -> str:
        found = bugs.bugs().get(name) or abort(404)
        return render_template("bug.html", bug=found, **place_in(bugs.bugs(), name))

    @app.get("/saved")
    def saved() -> Response:
        wanted = messages.convert(request.args.to_dict(), messages.Range, from_text=True)
        page = render_template(
            "saved.html",
            algorithm=wanted.algorithm,
            n=wanted.n,
            language=request.args.get("lang", ""),
            recording=recording.record(wanted),
            inlined=assets.inline("saved.js"),
        )
        name = f"queenstep-{wanted.algorithm}-{wanted.n}.html"
        return Response(page, headers={"Content-Disposition": f"attachment; filename={name}"})

    @app.errorhandler(errors.BadRequest)
    def refused(error: errors.BadRequest) -> tuple[str, int]:
        return render_template("problem.html", kind="refused", detail=str(error)), 400

    @app.errorhandler(404)
    def missing(error: Exception) -> tuple[str, int]:
        return render_template("problem.html", kind="missing"), 404


def place_in(series: Iterable[str], name: str) -> dict[str, Any]:
    names = [*series, None]
    return {"number": names.index(name) + 1, "following": names[names.index(name) + 1]}


def serve(host: str | None, port: int | None, browse: bool, classroom: bool) -> None:
    host = host or ("0.0.0.0" if classroom else LOOPBACK)
    listener = startup.listen(host, port)
    port = listener.getsockname()[1]
    address = first_page = startup.address(host, port)
    room = None
    if classroom:
        subject = Subject(voting.view, voting.ClassQuestion)
        room = Room(subject, partial(network.addresses, host, port))
        first_page = f"{address}teach#{room.secret}"
        students = room.addresses()[0]
        click.echo(f"Teacher: {first_page}\nStudents: {students['url']}")
        if students["local"]:
            click.echo("No network is being served, so only this computer can join.", err=True)
    app = create_app([guards.ANY_ADDRESS if host in startup.WILDCARDS else host], room=room)
    startup.run(app, listener, address, first_page if browse else None)


def serve_program(
    file: Path, n: int | None, call: str | None, seconds: float, port: int | None, browse: bool
) -> None:
    """A file that cannot run is served too, since saving it again may mend it."""
    listener = startup.listen(LOOPBACK, port)
    options = Options(n, call, seconds)
    if (first := script.read(file)).problem:
        click.echo(f"{click.format_filename(file)}: {judge(first, options).message()}", err=True)
    program = Exhibit(partial(script.read, file), options)
    with contextlib.suppress(errors.NotReady):  # it runs while the browser opens
        program.source("", None, None, None)
    address = startup.address(LOOPBACK, listener.getsockname()[1])
    startup.run(create_app(program=program), listener, address, address if browse else None)
