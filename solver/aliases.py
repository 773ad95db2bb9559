"""Type aliases that every part of the solver uses."""

from typing import Any, TypeAlias

Arguments: TypeAlias = tuple[Any, ...]  # one input; a file's is as in files/inputs.py

Json: TypeAlias = dict[str, Any]
Square: TypeAlias = tuple[int, int]  # row and column
