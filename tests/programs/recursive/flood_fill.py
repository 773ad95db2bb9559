picture = [
    [1, 1, 0, 0, 0],
    [1, 0, 0, 1, 0],
    [1, 1, 1, 1, 0],
    [0, 0, 0, 1, 1],
]


def fill(r, c):
    if 0 <= r < 4 and 0 <= c < 5 and picture[r][c] == 1:
        picture[r][c] = 2
        for dr, dc in ((0, 1), (1, 0), (0, -1), (-1, 0)):
            fill(r + dr, c + dc)


fill(0, 0)
print(picture)
