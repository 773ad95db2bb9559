def stairs(n):
    """Print rows of 1 to n stars.

    >>> stairs(2)
    *
    **
    >>> stairs(0)
    """
    if n > 0:
        stairs(n - 1)
        print("*" * n)
