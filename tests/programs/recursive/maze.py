maze = ["..#.", ".#..", "....", "##.."]
path = []


def walk(r, c):
    if not (0 <= r < 4 and 0 <= c < 4) or maze[r][c] == "#" or (r, c) in path:
        return False
    path.append((r, c))
    if (r, c) == (3, 3) or walk(r, c + 1) or walk(r + 1, c) or walk(r, c - 1):
        return True
    path.pop()
    return False


print(walk(0, 0), path)
