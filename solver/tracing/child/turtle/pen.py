"""A turtle with its pen, its colours and its fills."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from typing import Any

from ...values import safe_text
from .navigator import Navigator, Vec2D
from .paper import NEEDS_WINDOW, Paper, Unsupported, ignored

_SPEEDS = {"fastest": 0, "fast": 10, "normal": 6, "slow": 3, "slowest": 1}
_STAMP = ((0, 0), (-9, 5), (-7, 0), (-9, -5))


class Pen(Navigator):
    screen: Paper  # each run has a subclass with its own

    def __init__(self, shape: Any = "", undobuffersize: int = 0, visible: bool = True) -> None:
        super().__init__()
        self._speed: float = 3
        self._join()
        self._start(visible)

    def __getattr__(self, name: str) -> Any:
        if name in NEEDS_WINDOW:
            raise Unsupported(name)
        raise AttributeError(f"'{type(self).__name__}' object has no attribute '{name}'")

    def _join(self) -> None:
        self.screen._all.append(self)
        self._number = len(self.screen._all)

    def _start(self, visible: bool) -> None:
        self._is_logo, self._at = self.screen._mode == "logo", Vec2D(0.0, 0.0)
        self._is_down, self._is_visible = True, visible
        self._width: float = 1
        self._ink: Any = None  # until the program chooses one
        self._paint: Any = None
        self._outline: list[Vec2D] | None = None  # of a fill that has begun
        self._fill_began = 0
        self.setheading(0)

    def _mark(self, kind: str, points: Any, colour: Any, *more: object) -> None:
        paper = self.screen
        paper._note(kind, self._number, paper._flat(points), paper._css(colour), *more)

    def _travel(self, *points: Vec2D) -> None:
        if points and self._is_down and points != (self._at,):
            self._mark("line", (self._at, *points), self._ink, float(self._width))
        if self._outline is not None:
            self._outline += points
        super()._travel(*points)
        place = self.screen._flat([self._at])
        self.screen._note("pose", self._number, *place, float(self._degrees), self._is_visible)

    def penup(self) -> None:
        self._is_down = False

    def pendown(self) -> None:
        self._is_down = True

    def isdown(self) -> bool:
        return self._is_down

    def pensize(self, width: float | None = None) -> float | None:
        if width is None:
            return self._width
        self._width = width
        return None

    def speed(self, speed: Any = None) -> float | None:
        if speed is None:
            return self._speed
        speed = _SPEEDS.get(speed, speed)
        self._speed = round(speed) if 0.5 < speed < 10.5 else 0
        return None

    def pencolor(self, *colour: Any) -> Any:
        if not colour:
            return "black" if self._ink is None else self._ink
        self._ink = self.screen._colour(*colour)
        return None

    def fillcolor(self, *colour: Any) -> Any:
        if not colour:
            return "black" if self._paint is None else self._paint
        self._paint = self.screen._colour(*colour)
        return None

    def color(self, *colours: Any) -> Any:
        if not colours:
            return self.pencolor(), self.fillcolor()
        ink, paint = colours if len(colours) == 2 else [self.screen._colour(*colours)] * 2
        self.pencolor(ink)
        return self.fillcolor(paint)

    def pen(self, pen: dict[str, Any] | None = None, **named: Any) -> dict[str, Any] | None:
        settings = (pen or {}) | named
        names = ("pencolor", "fillcolor", "pensize", "speed")
        if not settings:
            known = {name: getattr(self, name)() for name in names}
            return known | {"pendown": self._is_down, "shown": self._is_visible}
        for name in settings.keys() & names:
            getattr(self, name)(settings[name])
        self._is_down = settings.get("pendown", self._is_down)
        self._is_visible = bool(settings.get("shown", self._is_visible))
        self._travel()
        return None

    def begin_fill(self) -> None:
        self._outline, self._fill_began = [self._at], self.screen._count

    def end_fill(self) -> None:
        if self._outline and len(self._outline) > 2:
            self._mark("fill", self._outline, self._paint, self._fill_began)
        self._outline = None

    @contextmanager
    def fill(self) -> Iterator[None]:
        self.begin_fill()
        try:
            yield
        finally:
            self.end_fill()

    def filling(self) -> bool:
        return self._outline is not None

    def teleport(self, x: Any = None, y: Any = None, *, fill_gap: bool = False) -> None:
        was_down, is_broken = self._is_down, self.filling() and not fill_gap
        if is_broken:
            self.end_fill()
        self._is_down = False
        self.goto(self._at[0] if x is None else x, self._at[1] if y is None else y)
        self._is_down = was_down
        if is_broken:
            self.begin_fill()

    def dot(self, size: Any = None, *colour: Any) -> None:
        if isinstance(size, str | tuple):
            size, colour = None, (size,)
        ink = self.screen._colour(*colour) if colour else self._ink
        self._mark("dot", [self._at], ink, float(size or max(self._width + 4, 2 * self._width)))

    def stamp(self) -> int:
        corners = [self._at + Vec2D(*corner).rotate(self._degrees) for corner in _STAMP]
        self._mark("fill", corners, self._paint, self.screen._count)
        return self.screen._count

    def write(
        self, arg: object, move: bool = False, align: str = "left", font: Any = ("Arial", 8)
    ) -> None:
        is_sized = not isinstance(font, str) and len(font) > 1
        size = abs(float(font[1])) if is_sized else 8.0
        self._mark("text", [self._at], self._ink, size, safe_text(str(arg)[:200]), align.lower())

    def hideturtle(self) -> None:
        self.pen(shown=False)

    def showturtle(self) -> None:
        self.pen(shown=True)

    def isvisible(self) -> bool:
        return self._is_visible

    def clear(self) -> None:
        self._outline = None
        self.screen._note("clear", self._number)

    def reset(self) -> None:
        self.clear()
        self._start(True)

    def clone(self) -> "Pen":
        twin = copy(self)
        twin._outline = None
        twin._join()
        twin._travel()
        return twin

    def getscreen(self) -> Paper:
        return self.screen

    def getturtle(self) -> "Pen":
        return self

    up, pu, down, pd, width = penup, penup, pendown, pendown, pensize
    ht, st, getpen = hideturtle, showturtle, getturtle
    shape = shapesize = turtlesize = resizemode = setundobuffer = tilt = tiltangle = ignored
