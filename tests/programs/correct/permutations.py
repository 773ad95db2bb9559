from itertools import permutations

n = int(input())
for order in permutations(range(n)):
    if len({r + c for r, c in enumerate(order)}) == n == len({r - c for r, c in enumerate(order)}):
        print(order)
