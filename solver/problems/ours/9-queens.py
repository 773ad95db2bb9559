"""Queens, as a program

Put n queens on the board so that no two share a row, a column or a diagonal.
"""

LOOSE = True
ANY_ORDER = True
RETURNS = "a list of all the solutions, in any order, each a list with the column of each row's queen, from 0."
HINTS = [
    "When is chosen a solution?",
    "For each safe column: choose, explore, unchoose.",
]
CHINESE = """皇后：普通程序

在棋盘上放 n 个皇后，使任意两个都不在同一行、同一列或同一条对角线上。
"""
CHINESE_RETURNS = "所有解组成的列表，顺序不限；每个解是一个列表，依次给出各行皇后所在的列（从 0 数起）。"
CHINESE_HINTS = [
    "什么时候 chosen 是一个解？",
    "对每个安全的列：选择、探索、撤销。",
]
INPUT = {
    "forms": [("number", 1, 8)],
    "offered": ["4"],
    "asks": "n, from 1 to 8",
    "chinese": "n，从 1 到 8",
}
VERSIONS = {
    "all": {"title": "Tests each queen", "chinese": "每放一个就检查"},
    "late": {
        "title": "Tests at the end",
        "chinese": "放满才检查",
        "most": 5,
        "code": """
def queens(n):
    found, chosen = [], []

    def extend(row):
        if row == n:
            if all(is_safe(r, chosen[r]) for r in range(n)):
                found.append(chosen[:])
            return
        for col in range(n):
            chosen.append(col)
            extend(row + 1)
            chosen.pop()

    def is_safe(row, col):
        return all(abs(chosen[r] - col) not in (0, row - r) for r in range(row))

    extend(0)
    return found
""",
    },
    "first": {
        "title": "Stops at the first",
        "chinese": "找到一个就停",
        "code": """
def first_queens(n):
    chosen = []

    def extend(row):
        if row == n:
            return True
        for col in range(n):
            if is_safe(row, col):
                chosen.append(col)
                if extend(row + 1):
                    return True
                chosen.pop()
        return False

    def is_safe(row, col):
        return all(abs(chosen[r] - col) not in (0, row - r) for r in range(row))

    return chosen if extend(0) else None
""",
    },
}
STARTER = """
def queens(n):
    found, chosen = [], []

    def extend(row):
        {hints}
        pass

    def is_safe(row, col):
        return all(abs(chosen[r] - col) not in (0, row - r) for r in range(row))

    extend(0)
    return found
"""
JAVASCRIPT_STARTER = """
function queens(n) {
  const found = [], chosen = [];

  function extend(row) {
    {hints}
  }

  function isSafe(row, col) {
    return chosen.every((c, r) =>
      c !== col && Math.abs(c - col) !== row - r);
  }

  extend(0);
  return found;
}
"""
JAVASCRIPT = """
function queens(n) {
  const found = [], chosen = [];

  function extend(row) {
    if (row === n) {
      found.push([...chosen]);
      return;
    }
    for (let col = 0; col < n; col++) {
      if (isSafe(row, col)) {
        chosen.push(col);
        extend(row + 1);
        chosen.pop();
      }
    }
  }

  function isSafe(row, col) {
    return chosen.every((c, r) =>
      c !== col && Math.abs(c - col) !== row - r);
  }

  extend(0);
  return found;
}
"""


def queens(n):
    """
    >>> queens(1)
    [[0]]
    >>> queens(2)
    []
    >>> queens(4)
    [[1, 3, 0, 2], [2, 0, 3, 1]]
    """
    found, chosen = [], []

    def extend(row):
        if row == n:
            found.append(chosen[:])
            return
        for col in range(n):
            if is_safe(row, col):
                chosen.append(col)
                extend(row + 1)
                chosen.pop()

    def is_safe(row, col):
        return all(abs(chosen[r] - col) not in (0, row - r) for r in range(row))

    extend(0)
    return found


def cases(random):
    for n in range(1, 8):
        yield (n,)
