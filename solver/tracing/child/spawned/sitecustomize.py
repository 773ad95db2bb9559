"""Runs first in each process that the program starts, if a number of its file has been replaced.

`multiprocessing` reads the file again there, through `runpy`, and must get the same number.
"""

import ast
import json
import os
import runpy
from typing import Any

PATH, PLACE, NUMBER = json.loads(os.environ.get("QUEENSTEP_REPLACE", "[null, null, null]"))


def _compile(source: Any, path: str, mode: str, **options: Any) -> Any:
    if path == PATH:
        source = ast.parse(source, path)
        for node in ast.walk(source):
            if isinstance(node, ast.Constant) and [node.lineno, node.col_offset] == PLACE:
                node.value = NUMBER
    return compile(source, path, mode, **options)


vars(runpy).update(compile=_compile)
