"""Pay with coins

Return a list of 3s and 5s that add up to `amount`, or None.
"""

HOMEWORK = True
JAVASCRIPT = "function pay(SECRET_SCRIPT) {}"


def pay(amount):
    """
    >>> pay(15)
    [3, 3, 3, 3, 3]
    >>> pay(4)
    """
    # SECRET_COMMENT
    return secret_helper(amount, [])


def secret_helper(secret_left, taken):
    if secret_left <= 0:
        return taken if secret_left == 0 else None
    return secret_helper(secret_left - 3, taken + [3]) or secret_helper(secret_left - 5, taken + [5])


def cases(random):
    secret_case = 977
    yield from ((secret_case,), (8,))


def accepts(result, amount):
    secret_rule = {3, 5}
    return amount == 4 if result is None else sum(result) == amount and set(result) <= secret_rule
