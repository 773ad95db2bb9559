"""The turtle's screen. It writes each mark into the trace, with the step that first shows it.

An entry of the trace is `(step, kind, turtle, …)`:

    line        the points as x, y, x, y, …; the colour, or None if none was chosen; the width
    fill        the points; the colour; how many entries there were when the fill began
    dot         the centre; the colour; the diameter
    text        the point; the colour; the size; the text; its alignment
    pose        x; y; the heading in degrees from east; whether the turtle is visible
    clear       nothing more; turtle 0 stands for all of them
    background  the colour
    full        nothing more: what comes after it is not kept
"""

import re
from contextlib import nullcontext
from typing import Any

from ...records import DRAWING
from ..log import Log

MOST_ENTRIES = 100_000


class TurtleGraphicsError(Exception):
    """Reports that the program has given the turtle something that it cannot use."""


class Unsupported(BaseException):
    """Reports that the program has used a part of `turtle` that needs a window."""


def ignored(*values: object, **named: object) -> None:
    """Do nothing, in place of a method that only affects the window or the speed."""


class Paper:
    """Stands in for the standard library's `Screen`, with the same methods."""

    def __init__(self, log: Log) -> None:
        self._log = log
        self._background = "white"
        self._scale: float = 1
        self._mode = "standard"
        self._all: list[Any] = []
        self._size = (960, 810)
        self._stretch = (1.0, 1.0)
        self._count = 0

    def __getattr__(self, name: str) -> Any:
        if name in NEEDS_WINDOW:
            raise Unsupported(name)
        raise AttributeError(f"'_Screen' object has no attribute '{name}'")

    def _note(self, kind: str, turtle: int, *content: object) -> None:
        log = self._log
        if (log.is_tracing or log.was_cut) and self._count <= MOST_ENTRIES:
            self._count += 1
            entry = (kind, turtle, *content) if self._count <= MOST_ENTRIES else ("full", 0)
            log.note(DRAWING, (log.count + 1, *entry))

    def _flat(self, points: Any) -> tuple[float, ...]:
        across, up = self._stretch
        return tuple(
            [coordinate for x, y in points for coordinate in (float(x * across), float(y * up))]
        )

    def _colour(self, *given: Any) -> Any:
        """Return a colour as the program gave it: a name, or three numbers."""
        colour = given[0] if len(given) == 1 else given
        self._css(colour)
        return colour if isinstance(colour, str) else tuple(colour)

    def _css(self, colour: Any) -> str | None:
        if colour is None:
            return None
        if isinstance(colour, str):
            if not re.fullmatch(r"#([\da-fA-F]{3}){1,2}|[a-zA-Z ]*\d{0,3}", colour):
                raise TurtleGraphicsError(f"bad color string: {colour}")
            return colour.replace(" ", "").lower() or "transparent"
        try:
            red, green, blue = (round(255 * channel / self._scale) for channel in colour)
        except (TypeError, ValueError):
            raise TurtleGraphicsError(f"bad color arguments: {colour}") from None
        if not all(0 <= channel <= 255 for channel in (red, green, blue)):
            raise TurtleGraphicsError(f"bad color sequence: {colour}")
        return f"#{red:02x}{green:02x}{blue:02x}"

    def bgcolor(self, *colour: Any) -> Any:
        if not colour:
            return self._background
        self._background = self._colour(*colour)
        return self._note("background", 0, self._css(self._background))

    def colormode(self, cmode: float | None = None) -> float | None:
        if cmode in (1, 255):
            self._scale = cmode
        return None if cmode else self._scale

    def mode(self, mode: str | None = None) -> str | None:
        if mode is None:
            return self._mode
        if mode.lower() not in ("standard", "logo", "world"):
            raise TurtleGraphicsError(f"No turtle-graphics-mode {mode}")
        self._mode = mode.lower()
        self.reset()
        return None

    def setup(self, width: float = 0.5, height: float = 0.75, *place: Any, **named: Any) -> None:
        """Set the window's size. A float up to 1 is a share of the monitor."""
        self._size = (
            int(width * 1920 if isinstance(width, float) and width <= 1 else width),
            int(height * 1080 if isinstance(height, float) and height <= 1 else height),
        )

    def screensize(
        self, canvwidth: int | None = None, canvheight: int | None = None, bg: Any = None
    ) -> tuple[int, int] | None:
        if bg is not None:
            self.bgcolor(bg)
        return None if canvwidth or canvheight or bg else (400, 300)

    def setworldcoordinates(self, llx: float, lly: float, urx: float, ury: float) -> None:
        self._stretch = (self._size[0] / (urx - llx), self._size[1] / (ury - lly))
        if self._mode != "world":
            self.mode("world")

    def window_width(self) -> int:
        return self._size[0]

    def window_height(self) -> int:
        return self._size[1]

    def turtles(self) -> list[Any]:
        return self._all

    def clear(self) -> None:
        self._note("clear", 0)
        self.bgcolor("white")

    def reset(self) -> None:
        for turtle in self._all:
            turtle.reset()

    clearscreen, resetscreen = clear, reset
    bye = delay = done = exitonclick = listen = mainloop = ignored
    addshape = register_shape = title = tracer = update = ignored
    no_animation = nullcontext


NEEDS_WINDOW = frozenset(
    "bgpic begin_poly clearstamp clearstamps end_poly get_poly get_shapepoly getcanvas "  # noqa: SIM905
    "getshapes numinput onclick ondrag onkey onkeypress onkeyrelease onrelease onscreenclick "
    "ontimer poly save shapetransform shearfactor textinput undo undobufferentries Shape "
    "ScrolledCanvas TurtleScreen".split()
)
