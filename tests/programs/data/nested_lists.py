def deep_sum(items):
    total = 0
    for item in items:
        total += deep_sum(item) if isinstance(item, list) else item
    return total


numbers = [1, [2, 3, [4]], [], [5, [6, 7]]]
print(deep_sum(numbers))
