"""Permutations

List every order that the items can stand in.
"""

LOOSE = True
ANY_ORDER = True
RETURNS = "a list of all the orders, each a list, in any order. The items all differ."
HINTS = [
    "When is chosen a whole order?",
    "For each item that is still free: choose, explore, unchoose.",
]
CHINESE = """全排列

列出这些数所有可能的排列顺序。
"""
CHINESE_RETURNS = "所有排列组成的列表，每个排列是一个列表，顺序不限。各元素互不相同。"
CHINESE_HINTS = [
    "什么时候 chosen 是一个完整的排列？",
    "对每个还没用过的元素：选择、探索、撤销。",
]
INPUT = {
    "forms": [("numbers", -999, 6)],
    "offered": ["1,2,3"],
    "asks": "Up to 6 different numbers, as in 1,2,3",
    "chinese": "最多 6 个不同的数，例如 1,2,3",
}
STARTER = """
def permutations(items):
    found, chosen = [], []

    def extend():
        {hints}
        pass

    extend()
    return found
"""
JAVASCRIPT_STARTER = """
function permutations(items) {
  const found = [], chosen = [];

  function extend() {
    {hints}
  }

  extend();
  return found;
}
"""
JAVASCRIPT = """
function permutations(items) {
  const found = [], chosen = [];

  function extend() {
    if (chosen.length === items.length) {
      found.push([...chosen]);
      return;
    }
    for (const item of items) {
      if (!chosen.includes(item)) {
        chosen.push(item);
        extend();
        chosen.pop();
      }
    }
  }

  extend();
  return found;
}
"""


def permutations(items):
    """
    >>> permutations([])
    [[]]
    >>> permutations([1])
    [[1]]
    >>> permutations([1, 2])
    [[1, 2], [2, 1]]
    """
    found, chosen = [], []

    def extend():
        if len(chosen) == len(items):
            found.append(chosen[:])
            return
        for item in items:
            if item not in chosen:
                chosen.append(item)
                extend()
                chosen.pop()

    extend()
    return found


def cases(random):
    yield from (([],), ([1],), ([0],), ([1, 2],), ([0, 5],), ([1, 2, 3],))
    for size in range(3, 7):
        yield (random.sample(range(-9, 20), size),)
