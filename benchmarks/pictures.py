"""Measures the pictures of a large tree and of a long turtle curve, at two sizes each."""

import random
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.support.running import Server

from .figures import Figure, percentile
from .pages import jumps, laptop, visit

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


def _ready(file: Path) -> tuple[float, int]:
    """Return the seconds from the command until the picture is described, and the steps."""
    start = time.perf_counter()
    with Server("watch", file) as server, server.socket() as client:
        client.ask("describe", program="file")
        return time.perf_counter() - start, client.ask("overview", program="file")["overview"][
            "steps"
        ]


def measure() -> Iterator[Figure]:
    with TemporaryDirectory() as folder:
        file = Path(folder, "program.py")
        for what, text, count in (
            ("A tree of {:,} nodes", TREE, 1000),
            ("A curve of {:,} strokes", CURVE, 10_000),
        ):
            times = {}
            for size in (3, count, *([10 * count] if text is TREE else [])):
                file.write_text(text.format(count=size))
                seconds, (steps, *_) = zip(*(_ready(file) for _ in range(3)), strict=True)
                times[size] = median(seconds)
                if size != count:
                    yield Figure(f"Baseline: {what.format(size).lower()}", times[size], "s")
                    continue
                yield Figure(f"{what.format(size)} is ready", times[size], "s", under=2)
                with Server("watch", file) as server, laptop() as page:
                    visit(page, server.url)
                    waits = jumps(page, random.Random(1).sample(range(steps), 60))
                yield Figure(
                    "Jump to the painted picture (p95)", percentile(waits, 95), "ms", under=100
                )
            if text is TREE:
                growth = (times[10 * count] - times[3]) / (times[count] - times[3])
                yield Figure("Ten times the nodes, without the start", growth, "×", under=15)
