"""Keeps a turtle's position and heading, with the standard library's names and units."""

import math
from typing import Any


class Vec2D(tuple[float, float]):
    """Is a point that can be added, scaled and turned, as in the standard library."""

    __module__ = "turtle"

    def __new__(cls, x: float, y: float) -> "Vec2D":
        return super().__new__(cls, (x, y))

    def __getnewargs__(self) -> tuple[float, float]:
        return self[0], self[1]

    def __add__(self, other: Any) -> "Vec2D":
        return Vec2D(self[0] + other[0], self[1] + other[1])

    def __sub__(self, other: Any) -> "Vec2D":
        return Vec2D(self[0] - other[0], self[1] - other[1])

    def __mul__(self, other: Any) -> Any:
        if isinstance(other, Vec2D):
            return self[0] * other[0] + self[1] * other[1]
        return Vec2D(self[0] * other, self[1] * other)

    __rmul__ = __mul__

    def __neg__(self) -> "Vec2D":
        return Vec2D(-self[0], -self[1])

    def __abs__(self) -> float:
        return math.hypot(*self)

    def rotate(self, angle: float) -> "Vec2D":
        turned = complex(*self) * _direction(angle)
        return Vec2D(turned.real, turned.imag)

    def __repr__(self) -> str:
        return f"({self[0]:.2f},{self[1]:.2f})"


def _direction(degrees: float) -> complex:
    return complex(math.cos(math.radians(degrees)), math.sin(math.radians(degrees)))


def _point(x: Any, y: float | None) -> Vec2D:
    if y is not None:
        return Vec2D(x, y)
    return x.position() if isinstance(x, Navigator) else Vec2D(*x)


class Navigator:
    def __init__(self) -> None:
        self._is_logo = False  # there, 0 is north and angles go clockwise
        self._full_circle = 360.0
        self._at = Vec2D(0.0, 0.0)
        self._degrees = 0.0  # from east, against the clock

    def _travel(self, *points: Vec2D) -> None:
        """Go through some points. A subclass draws the way."""
        self._at = points[-1] if points else self._at

    def _in_units(self, degrees: float) -> float:
        own = round(90 - degrees if self._is_logo else degrees, 10) % 360
        return own * self._full_circle / 360 % self._full_circle

    def _in_degrees(self, angle: float) -> float:
        return angle * 360 / self._full_circle

    def forward(self, distance: float) -> None:
        way = _direction(self._degrees) * distance
        self._travel(self._at + (way.real, way.imag))  # noqa: RUF005  # it is a sum of vectors

    def backward(self, distance: float) -> None:
        self.forward(-distance)

    def left(self, angle: float) -> None:
        self._degrees = (self._degrees + self._in_degrees(angle)) % 360
        self._travel()

    def right(self, angle: float) -> None:
        self.left(-angle)

    def goto(self, x: Any, y: float | None = None) -> None:
        self._travel(_point(x, y))

    def setx(self, x: float) -> None:
        self.goto(x, self._at[1])

    def sety(self, y: float) -> None:
        self.goto(self._at[0], y)

    def setheading(self, to_angle: float) -> None:
        degrees = self._in_degrees(to_angle)
        self._degrees = (90 - degrees if self._is_logo else degrees) % 360
        self._travel()

    def home(self) -> None:
        self.goto(0, 0)
        self.setheading(0)

    def circle(self, radius: float, extent: float | None = None, steps: int | None = None) -> None:
        """Walk along the sides of a polygon whose corners lie on the circle."""
        degrees = 360 if extent is None else self._in_degrees(extent)
        steps = steps or 1 + int(abs(degrees) / 4)
        inward = _direction(self._degrees + 90) * radius
        centre, turn = complex(*self._at) + inward, -degrees if radius < 0 else degrees
        corners = (centre - inward * _direction(turn * at / steps) for at in range(1, steps + 1))
        self._degrees = (self._degrees + turn) % 360
        self._travel(*(Vec2D(corner.real, corner.imag) for corner in corners))

    def position(self) -> Vec2D:
        return self._at

    def xcor(self) -> float:
        return self._at[0]

    def ycor(self) -> float:
        return self._at[1]

    def heading(self) -> float:
        return self._in_units(self._degrees)

    def distance(self, x: Any, y: float | None = None) -> float:
        return abs(_point(x, y) - self._at)

    def towards(self, x: Any, y: float | None = None) -> float:
        across, up = _point(x, y) - self._at
        return self._in_units(math.degrees(math.atan2(up, across)))

    def degrees(self, fullcircle: float = 360.0) -> None:
        self._full_circle = fullcircle

    def radians(self) -> None:
        self._full_circle = math.tau

    fd, back, bk, lt, rt = forward, backward, backward, left, right
    setpos, setposition, seth, pos = goto, goto, setheading, position
