"""Sudoku

Fill the grid so that no row, column or box has a digit twice.
"""

LOOSE = True
RETURNS = "the filled grid, which is 4 by 4 (with boxes of 2 by 2) or 9 by 9; or `{none}`. An empty square is 0."
HINTS = [
    "Say whether the grid can be filled from this square on.",
    "What must happen to a digit that leads nowhere?",
]
CHINESE = """数独

填满网格，使每一行、每一列、每一宫里的数字都不重复。
"""
CHINESE_RETURNS = "填好的网格：4 × 4（每宫 2 × 2）或 9 × 9；无解时返回 `{none}`。空格是 0。"
CHINESE_HINTS = [
    "返回从这一格起能不能把网格填满。",
    "走不通的数字要怎么处理？",
]
INPUT = {
    "forms": [("sudoku", 4, 9)],
    "offered": ["1000,0030,0400,0002", "530070000,600195000,098000060,800060003,400803001,700020006,060000280,000419005,000080079"],
    "asks": "The rows of a 4 by 4 or 9 by 9 grid, with 0 for empty, as in 1000,0030,0400,0002",
    "chinese": "4 × 4 或 9 × 9 网格的各行，空格写 0，例如 1000,0030,0400,0002",
}
STARTER = """
def solve_sudoku(grid):
    size = len(grid)
    box = 2 if size == 4 else 3

    def fill(row, col):
        {hints}
        pass

    def fits(row, col, digit):
        top, left = row - row % box, col - col % box
        near = [line[left:left + box] for line in grid[top:top + box]]
        return digit not in sum(near, grid[row]) + [line[col] for line in grid]

    def next_empty():
        for row in range(size):
            if 0 in grid[row]:
                return row, grid[row].index(0)
        return size, 0

    return grid if fill(*next_empty()) else None
"""
JAVASCRIPT_STARTER = """
function solveSudoku(grid) {
  const size = grid.length, box = Math.sqrt(size);

  function fill(row, col) {
    {hints}
  }

  function fits(row, col, digit) {
    const top = row - row % box, left = col - col % box;
    const near = grid.slice(top, top + box).flatMap((line) => line.slice(left, left + box));
    return ![...near, ...grid[row], ...grid.map((line) => line[col])].includes(digit);
  }

  function nextEmpty() {
    const row = grid.findIndex((line) => line.includes(0));
    return row < 0 ? [size, 0] : [row, grid[row].indexOf(0)];
  }

  return fill(...nextEmpty()) ? grid : null;
}
"""
JAVASCRIPT = """
function solveSudoku(grid) {
  const size = grid.length, box = Math.sqrt(size);

  function fill(row, col) {
    if (row === size) return true;
    for (let digit = 1; digit <= size; digit++) {
      if (fits(row, col, digit)) {
        grid[row][col] = digit;
        if (fill(...nextEmpty())) return true;
        grid[row][col] = 0;
      }
    }
    return false;
  }

  function fits(row, col, digit) {
    const top = row - row % box, left = col - col % box;
    const near = grid.slice(top, top + box).flatMap((line) => line.slice(left, left + box));
    return ![...near, ...grid[row], ...grid.map((line) => line[col])].includes(digit);
  }

  function nextEmpty() {
    const row = grid.findIndex((line) => line.includes(0));
    return row < 0 ? [size, 0] : [row, grid[row].indexOf(0)];
  }

  return fill(...nextEmpty()) ? grid : null;
}
"""


def solve_sudoku(grid):
    """
    >>> solve_sudoku([[0, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 1]])
    [[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 1]]
    >>> solve_sudoku([[1, 0, 0, 0], [0, 0, 3, 0], [0, 4, 0, 0], [0, 0, 0, 2]])
    [[1, 3, 2, 4], [4, 2, 3, 1], [2, 4, 1, 3], [3, 1, 4, 2]]
    >>> solve_sudoku([[1, 2, 0, 0], [0, 0, 3, 0], [0, 0, 0, 0], [0, 0, 0, 3]])
    """
    size = len(grid)
    box = 2 if size == 4 else 3

    def fill(row, col):
        if row == size:
            return True
        for digit in range(1, size + 1):
            if fits(row, col, digit):
                grid[row][col] = digit
                if fill(*next_empty()):
                    return True
                grid[row][col] = 0
        return False

    def fits(row, col, digit):
        top, left = row - row % box, col - col % box
        near = [line[left:left + box] for line in grid[top:top + box]]
        return digit not in sum(near, grid[row]) + [line[col] for line in grid]

    def next_empty():
        for row in range(size):
            if 0 in grid[row]:
                return row, grid[row].index(0)
        return size, 0

    return grid if fill(*next_empty()) else None


def cases(random):
    # Full; one to fill; its box alone decides; a guess must be taken back; no solution; empty.
    known = """1234,3412,2143,4321 0234,3412,2143,4321 1234,3412,2143,4320 1000,0030,0400,0002
        0000,1000,0000,0000 0230,0000,1000,4000 1200,0030,0000,0003 0000,0000,0000,0000"""
    for puzzle in known.split():
        yield ([[*map(int, row)] for row in puzzle.split(",")],)
    for size, empty in ((4, 8), (4, 11), (9, 1), (9, 20), (9, 40)):
        box, digits = int(size**0.5), random.sample(range(1, size + 1), size)
        grid = [[digits[(r * box + r // box + c) % size] for c in range(size)] for r in range(size)]
        for at in random.sample(range(size * size), empty):
            grid[at // size][at % size] = 0
        yield (grid,)
    # In a small grid, a box that is not tested mostly comes right by itself.
    yield ([[0] * 9 for _ in range(9)],)


def accepts(filled, grid):
    if filled is None or filled is False:
        return solve_sudoku(grid) is None
    size, box = len(grid), int(len(grid) ** 0.5)
    squares = [(r, c) for r in range(size) for c in range(size)]
    if [len(row) for row in filled] != [size] * size:
        return False
    if any(type(filled[r][c]) is not int or grid[r][c] not in (0, filled[r][c]) for r, c in squares):
        return False
    groups = (lambda r, c: r, lambda r, c: c, lambda r, c: r // box * box + c // box)
    every = {(group, digit) for group in range(size) for digit in range(1, size + 1)}
    return all({(group(r, c), filled[r][c]) for r, c in squares} == every for group in groups)
