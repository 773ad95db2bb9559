"""What a teacher shows: a step of a source with its look, or another page of the site."""

import re
from typing import Literal

from .. import messages as m
from ..errors import BadRequest

Pane = Literal["code", "stack", "order", "tabs"]
Labels = Literal["data", "coordinates", "sum", "difference", "none"]

_ADDRESS = re.compile(r"/(try|compare|write|bugs/\d+)?(\?[\w=&%+.,;*-]{0,900})?(#\w{1,20})?", re.A)


def check_address(address: str) -> str:
    if not _ADDRESS.fullmatch(address):
        raise BadRequest("`open` must be an address of Watch, /try, /compare, /write or a bug")
    return address


class View(m.OfSource, frozen=True, kw_only=True):
    step: int = 0
    playing: bool = False
    panes: tuple[Pane, ...] | None = None
    labels: Labels | None = None
    tab: Literal["tree", "solutions", "tables", "output"] | None = None
    open: str | None = None
    lesson: str | None = None
    page: int | None = None

    def check(self) -> None:
        m.within("step", self.step, 0, 10**15)
        if self.open is not None:
            check_address(self.open)
