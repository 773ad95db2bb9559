"""Names that later became settings, and statements that were dropped"""

import sys

VERSION = "1.0"
VERSIONS = 3
INPUT = [1, 2]
sys.setrecursionlimit(2000)


def total(items):
    """
    >>> total(INPUT)
    3
    """
    return items[0] + total(items[1:]) if items else 0


print(total([4]))
