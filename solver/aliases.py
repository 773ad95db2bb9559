"""Type aliases that every part of the solver uses."""

from typing import Any, TypeAlias

Json: TypeAlias = dict[str, Any]
Square: TypeAlias = tuple[int, int]  # row and column
