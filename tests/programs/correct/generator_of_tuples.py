def conflict(state, x):
    return any(abs(c - x) in (0, len(state) - r) for r, c in enumerate(state))


def queens(num=8, state=()):
    for pos in range(num):
        if not conflict(state, pos):
            if len(state) == num - 1:
                yield (pos,)
            else:
                for rest in queens(num, state + (pos,)):
                    yield (pos,) + rest
