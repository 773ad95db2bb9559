"""Measures the pictures of a large tree and of a long turtle curve, at two sizes each."""

import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.support.running import Server

from .figures import Figure
from .pages import watched_jump

RUNS = 5

TREE = """
class Node:
    def __init__(self, key, left, right):
        self.key, self.left, self.right = key, left, right

def build(low, high):
    middle = (low + high) // 2
    return Node(middle, build(low, middle), build(middle + 1, high)) if low < high else None

def walk(node, keys):
    if node:
        walk(node.left, keys)
        keys.append(node.key)
        walk(node.right, keys)

walk(build(0, {count}), [])
"""
CURVE = """
import turtle

def curve(strokes, turn):
    if strokes == 1:
        return turtle.forward(3)
    curve(strokes // 2, 90)
    turtle.left(turn)
    curve(strokes - strokes // 2, -90)

curve({count}, 90)
"""


def measure() -> Iterator[Figure]:
    with TemporaryDirectory() as folder:
        for what, text, count in (
            ("A tree of {:,} nodes", TREE, 1000),
            ("A curve of {:,} strokes", CURVE, 10_000),
        ):
            sizes = (3, count, 10 * count) if text is TREE else (3, count)
            files = {size: Path(folder, f"size_{size}.py") for size in sizes}
            for size, file in files.items():
                file.write_text(text.format(count=size))
            # The sizes take turns, so that a slow minute of the machine slows them all.
            rounds = [{size: _ready(file) for size, file in files.items()} for _ in range(RUNS)]
            times = {size: median(timings[size] for timings in rounds) for size in sizes}
            yield Figure(f"Baseline: {what.format(3).lower()}", times[3], "s")
            yield Figure(f"{what.format(count)} is ready", times[count], "s", under=2)
            jump = watched_jump(files[count], count=60)
            yield Figure("Jump to the painted picture (p95)", jump, "ms", under=100)
            if text is TREE:
                yield Figure(f"Baseline: {what.format(10 * count).lower()}", times[10 * count], "s")
                growth = (times[10 * count] - times[3]) / (times[count] - times[3])
                yield Figure("Ten times the nodes, without the start", growth, "×", under=15)


def _ready(file: Path) -> float:
    """Return the seconds from the command until the picture is described."""
    start = time.perf_counter()
    with Server("watch", file) as server, server.socket() as client:
        client.ask("describe", program="file")
        return time.perf_counter() - start
