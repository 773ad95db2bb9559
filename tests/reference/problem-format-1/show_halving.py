"""Halving

Watch the number shrink.
"""


def halve(n):
    return 0 if n < 2 else 1 + halve(n // 2)


print(halve(20))
