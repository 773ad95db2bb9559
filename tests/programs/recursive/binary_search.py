def search(items, wanted, low, high):
    if low > high:
        return -1
    middle = (low + high) // 2
    if items[middle] == wanted:
        return middle
    if items[middle] < wanted:
        return search(items, wanted, middle + 1, high)
    return search(items, wanted, low, middle - 1)


primes = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37]
print(search(primes, 19, 0, len(primes) - 1))
