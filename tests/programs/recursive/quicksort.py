def partition(a, low, high):
    at = low
    for i in range(low, high):
        if a[i] < a[high]:
            a[i], a[at] = a[at], a[i]
            at += 1
    a[at], a[high] = a[high], a[at]
    return at


def quicksort(a, low, high):
    if low < high:
        at = partition(a, low, high)
        quicksort(a, low, at - 1)
        quicksort(a, at + 1, high)


numbers = [3, 6, 1, 7, 0, 5, 2, 4]
quicksort(numbers, 0, len(numbers) - 1)
print(numbers)
