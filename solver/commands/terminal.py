"""Provides the commands with their shared arguments, UTF-8 output and a progress bar."""

import errno
import io
import os
import sys
from collections.abc import Callable, Iterable
from typing import TypeVar

import click

from ..algorithms import ALGORITHMS, DEFAULT_ALGORITHM
from ..errors import BadRequest, NotReady, wait_for
from ..position import MAX_N

T = TypeVar("T")

SIZE = click.IntRange(1, MAX_N)
# So that `count -1` is told the range of N, and not that there is no option -1.
NEGATIVE_ARGUMENTS = {"ignore_unknown_options": True}

algorithm_option = click.option(
    "--algorithm",
    type=click.Choice(list(ALGORITHMS), case_sensitive=False),
    default=DEFAULT_ALGORITHM,
    show_default=True,
)
language_option = click.option(
    "--lang", type=click.Choice(["en", "zh"], case_sensitive=False), default="en", show_default=True
)


class Refusal(click.ClickException):
    """Ends a command with one line, and the exit code of a bad argument."""

    exit_code = 2  # 1 would say that a submission is wrong

    def format_message(self) -> str:
        return "".join(letter if letter.isprintable() else " " for letter in self.message)


def emit(pieces: Iterable[str], *, flush: bool = False) -> None:
    """Write UTF-8 whatever the console's encoding. It stops quietly when the reader has left."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace", newline="\n")
    try:
        for piece in pieces:
            sys.stdout.write(piece)
            if flush:
                sys.stdout.flush()
        sys.stdout.flush()
    except OSError as error:
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # the second is Windows' word for it
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def when_counted(work: Callable[[], T]) -> T:
    """Do `work`, after waiting with a progress bar for any count that it needs."""
    try:
        return work()
    except NotReady:
        hidden = not sys.stderr.isatty()
    with click.progressbar(length=1000, label="Counting", file=sys.stderr, hidden=hidden) as bar:
        try:
            result = wait_for(work, lambda done: bar.update(int(done * 1000) - bar.pos))
        except BadRequest as error:
            raise click.ClickException(str(error)) from None
        bar.update(1000 - bar.pos)
    return result
