"""Subset sum

Find every subset of the items that adds up to the target.
"""

LOOSE = True
ANY_ORDER = "nested"
RETURNS = "a list of those subsets, each a list, in any order. The items are positive, all differ, and are not sorted."
HINTS = [
    "When is a copy of chosen worth saving?",
    "Which items from start on are worth choosing?",
]
CHINESE = """子集和

找出所有加起来正好等于目标的子集。
"""
CHINESE_RETURNS = "这些子集组成的列表，每个子集是一个列表，顺序不限。元素都是正数，互不相同，但没有排序。"
CHINESE_HINTS = [
    "什么时候应该保存 chosen 的副本？",
    "从 start 开始，哪些元素值得选？",
]
INPUT = {
    "forms": [("numbers", 1, 12), ("number", 0, 9999)],
    "offered": ["3,1,4,2;5"],
    "asks": "Up to 12 different positive numbers, then the target, as in 3,1,4,2;5",
    "chinese": "最多 12 个不同的正整数，再写目标，例如 3,1,4,2;5",
}
VERSIONS = {
    "pruned": {"title": "With pruning", "chinese": "剪枝"},
    "unpruned": {
        "title": "No pruning",
        "chinese": "不剪枝",
        "code": """
def subset_sum(items, target):
    found, chosen = [], []

    def extend(start, total):
        if total == target:
            found.append(chosen[:])
        for i in range(start, len(items)):
            chosen.append(items[i])
            extend(i + 1, total + items[i])
            chosen.pop()

    extend(0, 0)
    return found
""",
    },
}
STARTER = """
def subset_sum(items, target):
    found, chosen = [], []

    def extend(start, total):
        {hints}
        pass

    extend(0, 0)
    return found
"""
JAVASCRIPT_STARTER = """
function subsetSum(items, target) {
  const found = [], chosen = [];

  function extend(start, total) {
    {hints}
  }

  extend(0, 0);
  return found;
}
"""
JAVASCRIPT = """
function subsetSum(items, target) {
  const found = [], chosen = [];

  function extend(start, total) {
    if (total === target) found.push([...chosen]);
    for (let i = start; i < items.length; i++) {
      if (total + items[i] > target) continue;
      chosen.push(items[i]);
      extend(i + 1, total + items[i]);
      chosen.pop();
    }
  }

  extend(0, 0);
  return found;
}
"""


def subset_sum(items, target):
    """
    >>> subset_sum([], 0)
    [[]]
    >>> subset_sum([2], 1)
    []
    >>> subset_sum([3, 1, 4, 2], 5)
    [[3, 2], [1, 4]]
    """
    found, chosen = [], []

    def extend(start, total):
        if total == target:
            found.append(chosen[:])
        for i in range(start, len(items)):
            if total + items[i] > target:
                continue
            chosen.append(items[i])
            extend(i + 1, total + items[i])
            chosen.pop()

    extend(0, 0)
    return found


def cases(random):
    yield from (([], 0), ([], 1), ([1], 0), ([1], 1), ([2], 1), ([1], 2))
    yield from (([1, 2], 3), ([2, 1], 1), ([1, 2], 2), ([1, 2, 3], 3), ([5, 1, 2], 3))
    yield [3, 1, 4, 2], 5
    for size in range(4, 10):
        items = random.sample(range(1, 16), size)
        yield items, sum(random.sample(items, size // 2))
