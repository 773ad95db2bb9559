"""A maze with the path that the program is on, and the dead ends of those that have returned."""

from itertools import islice, pairwise

from ...aliases import Arguments, Json, Square
from ...replay.outline import Node, Outline
from ...replay.replay import Replay
from ...replay.scene import Scene
from ...tracing.records import CALL, RawStep
from ...tracing.values import thaw

Stone = tuple[int, int, int]  # a square of the path, with its depth


class MazeScene(Scene):
    def __init__(self, grid: list[list[int]], squares: dict[int, Square], outline: Outline) -> None:
        """Build the scene from `squares`, which has each call's square by the call's first step."""
        self.about = {"kind": "maze", "grid": grid}
        self.variables = tuple(outline.variables)
        # A list that only grows holds the squares that were seen, unless none is given up.
        self._lists = {key for key, usage in outline.usage.items() if not usage.only_grows}
        self._inside = {(row, col) for row in range(len(grid)) for col in range(len(grid[0]))}
        self._entered: dict[int, Square] = {}
        self._refused: dict[int, Json] = {}
        self._left: dict[Square, int] = {}  # when each was first given up
        self._won: list[tuple[Square, int, int]] = []  # the way out, each with its end and depth
        goal, seen = (len(grid) - 1, len(grid[0]) - 1), set()
        for step, (row, col) in squares.items():
            node = outline.nodes[step]
            inside = 0 <= row < len(grid) and 0 <= col < len(grid[0])
            if not inside or grid[row][col] or ((row, col) in seen and not node.children):
                kind = "outside" if not inside else "wall" if grid[row][col] else "visited"
                self._refused[step] = {"kind": kind, "row": row, "col": col}
                continue
            seen.add((row, col))
            self._entered[step] = (row, col)
            if (row, col) == goal and not self._won:
                self._won = self._way_to(node, outline)
        winners = {end for _, end, _ in self._won}
        for step, square in self._entered.items():
            if (end := outline.nodes[step].end) and end not in winners:
                self._left[square] = min(end, self._left.get(square, end))
        if not self._left:
            self._lists = set(outline.usage)

    def picture(self, replay: Replay) -> Json:
        step = replay.step
        path = [
            (*self._entered[frame.step], frame.depth)
            for frame in replay.stack
            if frame.step in self._entered
        ]
        path = self._as_listed(replay, path) or path
        # The way out stays while True travels up.
        solved = bool(self._won) and 0 < self._won[-1][1] <= step
        if solved:
            path = [(*square, depth) for square, _, depth in self._won]
        on_path = {(row, col) for row, col, _ in path}
        dead = [
            square
            for square, since in self._left.items()
            if since <= step and square not in on_path
        ]
        return {"path": path, "dead": dead, "solved": solved}

    def _as_listed(self, replay: Replay, calls: list[Stone]) -> list[Stone] | None:
        """Return the program's own list of the path, which can be a square ahead of its calls."""
        squares = [(row, col) for row, col, _ in calls]
        for container in (
            container for frame in replay.stack[:4] for container in frame.held.values()
        ):
            value = thaw(container.value) if container.key in self._lists else None
            if isinstance(value, list) and all(
                isinstance(square, list | tuple) for square in value
            ):
                listed = [(*square,) for square in value]
                agrees = all(
                    square == other for square, other in zip(listed, squares, strict=False)
                )
                if agrees and abs(len(listed) - len(squares)) <= 1 and {*listed} <= self._inside:
                    return [(row, col, depth) for depth, (row, col) in enumerate(listed)]
        return None

    def spot(self, replay: Replay, raw: RawStep) -> Json | None:
        return self._refused.get(replay.step) if raw[0] == CALL else None

    def _way_to(self, node: Node, outline: Outline) -> list[tuple[Square, int, int]]:
        way = []
        while node.step in self._entered:
            way.append(node)
            node = outline.nodes[node.parent]
        return [(self._entered[call.step], call.end, depth) for depth, call in enumerate(way[::-1])]


def find_maze(arguments: Arguments, outline: Outline) -> Scene | None:
    """Return the scene if each call names a square, and the first call names the start."""
    readings: dict[tuple[int, int], dict[int, Square]] = {}
    for node in islice(outline.nodes.values(), 1, None):
        given = [thaw(value) if value is not None else None for value in node.arguments]
        # A call may be given its whole path, which ends with its square.
        lasts = [
            argument[-1] if isinstance(argument, list) and argument else None for argument in given
        ]
        for place, pair in enumerate([*pairwise(given), *given, *lasts]):
            if isinstance(pair, list | tuple) and [*map(type, pair)] == [int, int]:
                readings.setdefault((node.function, place), {})[node.step] = (pair[0], pair[1])
    for squares in readings.values():
        steps = [
            (squares.get(outline.nodes[step].parent), square) for step, square in squares.items()
        ]
        by_sides = all(abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1 for a, b in steps if a)
        if by_sides and steps[0][1] == (0, 0):
            return MazeScene(arguments[0], squares, outline)
    return (
        MazeScene(arguments[0], {}, outline)
        if len(outline.nodes) < 3 and arguments[0][0][0]
        else None
    )
