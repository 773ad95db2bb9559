"""Factorial

n! is n × (n − 1) × … × 1, and 0! is 1.
"""

LOOSE = True
RETURNS = "n!, as a number."
HINTS = [
    "Which n is so small that you know the answer?",
    "If factorial(n - 1) were known, what would be left to do?",
]
CHINESE = """阶乘

n! 等于 n × (n − 1) × … × 1，而 0! 等于 1。
"""
CHINESE_RETURNS = "n! 的值。"
CHINESE_HINTS = [
    "n 小到多少时，答案一看就知道？",
    "如果已经知道 factorial(n - 1)，还剩下什么要做？",
]
INPUT = {
    "forms": [("number", 0, 20)],
    "offered": ["5"],
    "asks": "n, from 0 to 20",
    "chinese": "n，从 0 到 20",
}
JAVASCRIPT = """
function factorial(n) {
  if (n === 0) {
    return 1;
  }
  const smaller = factorial(n - 1);
  return n * smaller;
}
"""


def factorial(n):
    """
    >>> factorial(0)
    1
    >>> factorial(1)
    1
    >>> factorial(5)
    120
    """
    if n == 0:
        return 1
    smaller = factorial(n - 1)
    return n * smaller


def cases(random):
    for n in (*range(8), *sorted(random.sample(range(8, 21), 3)), 30):
        yield (n,)
