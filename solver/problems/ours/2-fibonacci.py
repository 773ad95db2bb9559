"""Fibonacci

In 0, 1, 1, 2, 3, 5, … each number is the sum of the two before it.
"""

LOOSE = True
RETURNS = "number n of the sequence, counted from 0."
HINTS = [
    "Which values of n need no sum?",
    "Which two smaller answers make this one?",
]
CHINESE = """斐波那契数

在 0, 1, 1, 2, 3, 5, … 中，每个数都是前两个数的和。
"""
CHINESE_RETURNS = "数列的第 n 项，从第 0 项数起。"
CHINESE_HINTS = [
    "哪些 n 不需要求和？",
    "这个答案由哪两个更小的答案组成？",
]
INPUT = {
    "forms": [("number", 0, 20)],
    "offered": ["5"],
    "asks": "n, from 0 to 20",
    "chinese": "n，从 0 到 20",
}
VERSIONS = {
    "plain": {"title": "No memo", "chinese": "不带备忘录"},
    "memo": {
        "title": "With a memo",
        "chinese": "带备忘录",
        "code": """
memo = {0: 0, 1: 1}

def fib(n):
    if n not in memo:
        memo[n] = fib(n - 1) + fib(n - 2)
    return memo[n]
""",
    },
}
JAVASCRIPT = """
function fib(n) {
  if (n < 2) {
    return n;
  }
  return fib(n - 1) + fib(n - 2);
}
"""


def fib(n):
    """
    >>> fib(0)
    0
    >>> fib(1)
    1
    >>> fib(2)
    1
    >>> fib(6)
    8
    """
    if n < 2:
        return n
    return fib(n - 1) + fib(n - 2)


def cases(random):
    for n in (*range(9), *sorted(random.sample(range(9, 20), 3)), 20):
        yield (n,)
