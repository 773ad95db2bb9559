"""One client's conversation: it answers requests, and parks those that must wait for a count."""

import logging
from collections.abc import Callable
from dataclasses import dataclass

from .. import messages as m
from ..aliases import Json
from ..errors import BadRequest, NotReady
from .answers import Answerer

MOST_PARKED = 16

log = logging.getLogger(__name__)


@dataclass
class Parked:
    id: m.Id
    request: m.Request
    poll: Callable[[], float]
    reported: float = -1


def guarded(send: Callable[[Json], None], id: m.Id, work: Callable[[], None]) -> None:
    """Do `work`, and answer with an error if it fails."""
    try:
        work()
    except BadRequest as error:
        phrases = {"phrases": error.phrases} if error.phrases else {}
        send({"id": id, "error": {"message": str(error), **phrases, **error.fields}})
    except Exception:
        log.exception("a request failed")
        send({"id": id, "error": {"message": "the server failed; its log says why"}})


class Session:
    def __init__(self, send: Callable[[Json], None], answerer: Answerer) -> None:
        self._send = send
        self._answerer = answerer
        self._parked: list[Parked] = []

    @property
    def busy(self) -> bool:
        return bool(self._parked)

    def receive(self, id: m.Id, message: Json) -> None:
        guarded(self._send, id, lambda: self._attempt(id, m.parse(message)))

    def tick(self) -> None:
        """Report the progress of waiting requests, and answer the requests that are ready."""
        waiting, self._parked = self._parked, []
        for parked in waiting:
            guarded(self._send, parked.id, lambda parked=parked: self._resume(parked))  # type: ignore[misc]

    def close(self) -> None:
        self._parked.clear()

    def _resume(self, parked: Parked) -> None:
        done = parked.poll()
        if done >= 1:
            self._attempt(parked.id, parked.request)
            return
        self._parked.append(parked)
        if done != parked.reported:
            parked.reported = done
            self._send({"id": parked.id, "progress": round(done, 3)})

    def _attempt(self, id: m.Id, request: m.Request) -> None:
        try:
            self._send({"id": id, **self._answer(request)})
        except NotReady as wait:
            if len(self._parked) >= MOST_PARKED:
                raise BadRequest(f"at most {MOST_PARKED} requests can wait at a time") from None
            self._parked.append(Parked(id, request, wait.poll))

    def _answer(self, request: m.Request) -> Json:
        if isinstance(request, m.Cancel):
            return {"cancelled": self._cancel(request.request)}
        return self._answerer.answer(request) if isinstance(request, m.OfSource) else {}

    def _cancel(self, id: m.Id) -> bool:
        before = len(self._parked)
        self._parked = [parked for parked in self._parked if parked.id != id]
        return len(self._parked) < before
