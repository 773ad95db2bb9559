"""Queenstep: the web app and the command. The only file that knows both `solver` and `server`."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from flask import Flask, render_template
from flask_sock import Sock

# A checkout has the two packages at the top level; an installation has them inside `queenstep`.
if TYPE_CHECKING or not (__spec__ and __spec__.parent):
    from server import bundles, channel, conversation, guards, pacing, startup
    from solver import algorithms, position, session
    from solver.commands import search as search_commands
else:
    from .server import bundles, channel, conversation, guards, pacing, startup
    from .solver import algorithms, position, session
    from .solver.commands import search as search_commands

ROOT = Path(__file__).resolve().parent
MOST_CONNECTIONS = 1000
SECTIONS = [
    ("watch", "/"),
    ("lessons", "/lessons"),
    ("try", "/try"),
    ("compare", "/compare"),
    ("bugs", "/bugs"),
]


def create_app(hosts: Sequence[str] = ()) -> Flask:
    """`hosts` are served besides loopback and those in QUEENSTEP_HOSTS."""
    app = Flask("queenstep", root_path=str(ROOT))
    app.config["SOCK_SERVER_OPTIONS"] = channel.LIBRARY_OPTIONS
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals |= {
        "algorithms": list(algorithms.ALGORITHMS),
        "marking": [name for name, one in algorithms.ALGORITHMS.items() if one.marks],
        "max_n": position.MAX_N,
        "sections": SECTIONS,
    }
    guards.install(app, [*hosts, *os.environ.get("QUEENSTEP_HOSTS", "").replace(",", " ").split()])
    assets = bundles.Bundles(ROOT / "static")
    app.add_url_rule("/assets/<name>", "asset", assets.respond)
    seats = conversation.Seats(MOST_CONNECTIONS)

    @app.get("/")
    def watch() -> str:
        return render_template("watch.html")

    @app.get("/compare")
    def compare() -> str:
        return render_template("compare.html")

    def socket(ws: Any) -> None:
        conversation.converse(ws, session.Session, seats, pacing.Allowance())

    Sock(app).route("/ws")(socket)
    return app


def serving_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        click.option("--no-browser", is_flag=True, help="Do not open the browser."),
        click.option(
            "--port",
            type=click.IntRange(0, 65535),
            help=f"[default: {startup.DEFAULT_PORT}, or the next free one]",
        ),
        click.option("--host", help="The address to listen on.  [default: 127.0.0.1]"),
    ):
        command = option(command)
    return command


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@serving_options
@click.pass_context
def main(context: click.Context, host: str | None, port: int | None, no_browser: bool) -> None:
    """Watch the N-Queens search, step by step. With no command, serves the page and opens it."""
    if context.invoked_subcommand:
        return
    host = host or "127.0.0.1"
    listener = startup.listen(host, port)
    app = create_app([guards.ANY_ADDRESS if host in startup.WILDCARDS else host])
    address = startup.address(host, listener.getsockname()[1])
    click.echo(f"Queenstep is at {address}  (Ctrl-C stops it)")
    startup.run(app, listener, None if no_browser else address)


for _command in (search_commands.trace, search_commands.count, search_commands.solve):
    main.add_command(_command)

if __name__ == "__main__":
    main()
