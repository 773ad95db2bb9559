def queens(n):
    seen, kept = set(), []

    def images(p):
        for _ in range(4):
            p = tuple(n - 1 - p.index(i) for i in range(n))
            yield p
            yield p[::-1]

    def grow(p):
        if len(p) == n and p not in seen:
            seen.update(images(p))
            kept.append(p)
        for c in range(n):
            if all(abs(c - q) not in (0, len(p) - r) for r, q in enumerate(p)):
                grow(p + (c,))

    grow(())
    return kept
