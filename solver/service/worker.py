"""Answers the protocol inside the page's worker, where it can also be given a program."""

import importlib
from collections.abc import Callable
from functools import partial

import msgspec

from ..aliases import Json
from ..highlight import highlight
from ..judging.options import Options, OutputOptions, ProblemOptions, ProgramOptions
from ..languages.known import LANGUAGES
from ..messages import Range, convert
from ..problems.catalog import Catalog
from ..problems.record import ProblemFile
from ..teaching import recording
from ..tracing import script
from ..tracing.inline.runner import InlineRunner
from .answers import Answerer
from .offered import OfferedProgram, offered_bugs
from .session import Session, guarded
from .shipped import ShippedRuns

SECONDS = 5.0  # for one run


def warm_up() -> None:
    """Import what is loaded only for a problem. The build compiles all that this imports."""
    importlib.import_module("doctest")


class Worker:
    def __init__(self, send: Callable[[str], None], problems: str = "[]") -> None:
        """Start with the teacher's problem files, which `problems` has as JSON."""
        self._catalog = Catalog(msgspec.json.decode(problems, type=list[ProblemFile]))
        self._send_text = send
        self._programs = offered_bugs(InlineRunner())
        shipped = ShippedRuns(InlineRunner())
        self._answerer = Answerer(
            self._programs, shipped, lambda: True, None, lambda: self._catalog
        )
        self._session = Session(self._send, self._answerer)
        highlight("")  # so that the first Run does not pay for it
        warm_up()

    def receive(self, text: str) -> None:
        message = msgspec.json.decode(text)
        if own := {"load": self._load, "record": self._record}.get(message["op"]):
            guarded(self._send, message["id"], partial(own, message))
        else:
            self._session.receive(message["id"], message)

    def _send(self, message: Json) -> None:
        self._send_text(msgspec.json.encode(message).decode())

    def _load(self, message: Json) -> None:
        """Offer the message's `text` as the program named `file`."""
        problem, given, prints = map(message.get, ("problem", "input", "prints"))
        common: Json = {"seconds": SECONDS, "runner": InlineRunner(), "input": given or None}
        options: Options = ProgramOptions(**common)
        if prints is not None:
            options = OutputOptions(**common, problem=str(problem), prints=prints)
        elif problem:
            if given:
                self._catalog.find(problem).read(given)  # which refuses a bad one at once
            options = ProblemOptions(**common, problem=problem, catalog=self._catalog)
        program = script.of_text(
            "program" + LANGUAGES[message["language"]].suffixes[0], message["text"]
        )
        self._programs["file"] = OfferedProgram(lambda: program, options)
        self._send({"id": message["id"]})

    def _record(self, message: Json) -> None:
        """Reply with a recording of steps for a saved page, as the server would make it."""
        wanted = convert(message, Range)
        made = recording.record(self._answerer.source(wanted), wanted)
        self._send({"id": message["id"], "recording": made, "name": recording.file_name(wanted)})
