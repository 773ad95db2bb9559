"""Runs as a counting process: it reads a line of paths, and writes a line of their sizes."""

import json
import os
import sys

from .subtree import count


def main() -> None:
    if sys.platform != "win32":
        os.nice(19)  # people who step come first
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    try:
        for line in sys.stdin:
            n, paths = json.loads(line)
            print(json.dumps(count(n, [tuple(path) for path in paths])), flush=True)
    except (OSError, KeyboardInterrupt):  # on Windows a closed pipe is no BrokenPipeError
        os._exit(0)
