"""Towers of Hanoi

Move all discs from A to C, one at a time, and never a larger onto a smaller.
"""

LOOSE = True
RETURNS = "the shortest list of moves from `source` to `target`, each `[from, to]`."
HINTS = [
    "With no discs, what is there to do?",
    "Where must the others be before the largest can move?",
]
CHINESE = """汉诺塔

把所有圆盘从 A 移到 C：每次只能移一个，而且大盘不能压在小盘上。
"""
CHINESE_RETURNS = "从 `source` 到 `target` 的最短移动序列，每一步写成 `[起点, 终点]`。"
CHINESE_HINTS = [
    "没有圆盘时，要做什么？",
    "最大的圆盘能移动之前，其余的必须在哪里？",
]
INPUT = {
    "forms": [("number", 0, 8)],
    "offered": ["3"],
    "asks": "Discs, from 0 to 8",
    "chinese": "圆盘个数，从 0 到 8",
}
STARTER = """
def hanoi(n, source, target, spare):
    moves = []

    def move(n, source, target, spare):
        {hints}
        pass

    move(n, source, target, spare)
    return moves
"""
JAVASCRIPT_STARTER = """
function hanoi(n, source, target, spare) {
  const moves = [];

  function move(n, source, target, spare) {
    {hints}
  }

  move(n, source, target, spare);
  return moves;
}
"""
JAVASCRIPT = """
function hanoi(n, source, target, spare) {
  const moves = [];

  function move(n, source, target, spare) {
    if (n === 0) return;
    move(n - 1, source, spare, target);
    moves.push([source, target]);
    move(n - 1, spare, target, source);
  }

  move(n, source, target, spare);
  return moves;
}
"""


def hanoi(n, source, target, spare):
    """
    >>> hanoi(0, 'A', 'C', 'B')
    []
    >>> hanoi(1, 'A', 'C', 'B')
    [['A', 'C']]
    >>> hanoi(2, 'A', 'C', 'B')
    [['A', 'B'], ['A', 'C'], ['B', 'C']]
    """
    moves = []

    def move(n, source, target, spare):
        if n == 0:
            return
        move(n - 1, source, spare, target)
        moves.append([source, target])
        move(n - 1, spare, target, source)

    move(n, source, target, spare)
    return moves


def cases(random):
    for n in range(8):
        yield n, "A", "C", "B"
        if n in (1, 4):  # the names of the pegs are arguments too
            yield n, *random.sample(["left", "middle", "right"], 3)
