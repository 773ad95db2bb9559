"""A counting process: a line of paths in, a line of sizes out. It ends when its input does."""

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
