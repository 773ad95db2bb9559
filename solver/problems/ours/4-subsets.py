"""Subsets

List every way to pick some of the items, from none to all.
"""

LOOSE = True
ANY_ORDER = "nested"
RETURNS = "a list of all the subsets, each a list, in any order."
HINTS = [
    "When is a copy of chosen worth saving?",
    "For each item from start on: choose, explore, unchoose.",
]
CHINESE = """子集

列出从这些数里挑选的所有方式，从一个不选到全部选上。
"""
CHINESE_RETURNS = "所有子集组成的列表，每个子集是一个列表，顺序不限。"
CHINESE_HINTS = [
    "什么时候应该保存 chosen 的副本？",
    "对从 start 开始的每个元素：选择、探索、撤销。",
]
INPUT = {
    "forms": [("numbers", -999, 10)],
    "offered": ["1,2,3"],
    "asks": "Up to 10 different numbers, as in 1,2,3",
    "chinese": "最多 10 个不同的数，例如 1,2,3",
}
VERSIONS = {
    "plain": {"title": "Saves a copy", "chinese": "保存副本"},
    # For the lesson on copies. It is wrong on purpose, so Watch does not offer it.
    "uncopied": {
        "title": "Saves the list itself (wrong)",
        "chinese": "保存列表本身（错误）",
        "offered": False,
        "code": """
def subsets(items):
    found, chosen = [], []

    def extend(start):
        found.append(chosen)
        for i in range(start, len(items)):
            chosen.append(items[i])
            extend(i + 1)
            chosen.pop()

    extend(0)
    return found
""",
    },
}
STARTER = """
def subsets(items):
    found, chosen = [], []

    def extend(start):
        {hints}
        pass

    extend(0)
    return found
"""
JAVASCRIPT_STARTER = """
function subsets(items) {
  const found = [], chosen = [];

  function extend(start) {
    {hints}
  }

  extend(0);
  return found;
}
"""
JAVASCRIPT = """
function subsets(items) {
  const found = [], chosen = [];

  function extend(start) {
    found.push([...chosen]);
    for (let i = start; i < items.length; i++) {
      chosen.push(items[i]);
      extend(i + 1);
      chosen.pop();
    }
  }

  extend(0);
  return found;
}
"""


def subsets(items):
    """
    >>> subsets([])
    [[]]
    >>> subsets([1])
    [[], [1]]
    >>> subsets([1, 2])
    [[], [1], [1, 2], [2]]
    """
    found, chosen = [], []

    def extend(start):
        found.append(chosen[:])
        for i in range(start, len(items)):
            chosen.append(items[i])
            extend(i + 1)
            chosen.pop()

    extend(0)
    return found


def cases(random):
    yield from (([],), ([1],), ([0],), ([1, 2],), ([2, 1],), ([1, 2, 3],))
    for size in range(3, 9):
        yield (random.sample(range(-9, 20), size),)
