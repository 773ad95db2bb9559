"""Makes the module that a program gets from `import turtle`."""

import sys
from collections.abc import Callable
from functools import cache
from types import ModuleType
from typing import Any

from ..log import Log
from .navigator import Vec2D
from .paper import NEEDS_WINDOW, Paper, TurtleGraphicsError, Unsupported
from .pen import Pen


def install(log: Log) -> None:
    """Give the next program an empty screen, and no turtle until it uses one."""
    module = sys.modules["turtle"] = ModuleType("turtle")
    names = cache(lambda: _names(log))  # most programs never ask

    def find(name: str) -> Any:
        if name in ("__path__", "__file__", "__spec__") or name not in names():
            raise AttributeError(f"module 'turtle' has no attribute '{name}'")
        vars(module).update(names())
        return names()[name]

    vars(module)["__getattr__"] = find


def _names(log: Log) -> dict[str, Any]:
    # As classes of the module `turtle`, their fields are not shown as the program's data.
    paper = type("_Screen", (Paper,), {"__module__": "turtle"})(log)
    turtle = type("Turtle", (Pen,), {"screen": paper, "__module__": "turtle"})
    first = cache(turtle)

    def of_first(name: str) -> Callable[..., Any]:
        return lambda *values, **named: getattr(first(), name)(*values, **named)

    def refusing(name: str) -> Callable[..., Any]:
        def refuse(*values: object, **named: object) -> None:
            raise Unsupported(name)

        return refuse

    names: dict[str, Any] = {name: refusing(name) for name in NEEDS_WINDOW}
    names |= {name: getattr(paper, name) for name in dir(Paper) if name[0] != "_"}
    names |= {name: of_first(name) for name in dir(Pen) if name[0] != "_"}
    names |= dict.fromkeys(("Turtle", "Pen", "RawTurtle", "RawPen"), turtle)
    names |= {"Screen": lambda: paper, "Vec2D": Vec2D, "TurtleGraphicsError": TurtleGraphicsError}
    names["Terminator"] = type("Terminator", (Exception,), {})
    return names | {"__all__": [*names]}
