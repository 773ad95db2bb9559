const SIZE = 8
var grid = []
var total = 0

var prepare = function() {
    for (let r = 0; r < SIZE; r++) {
        grid[r] = []
        for (let c = 0; c < SIZE; c++) {
            grid[r][c] = 0
        }
    }
}

var allowed = function(row, col) {
    for (let r = 0; r < row; r++) {
        let c = grid[r].indexOf(1)
        if (c == col || r + c == row + col || r - c == row - col) {
            return false
        }
    }
    return true
}

var search = function(row) {
    if (row == SIZE) {
        total++
        console.log(grid.map(line => line.join(' ')).join('\n') + '\n')
    }
    for (let col = 0; col < SIZE; col++) {
        if (allowed(row, col)) {
            grid[row][col] = 1
            search(row + 1)
            grid[row][col] = 0
        }
    }
}

var __start = function() {
    prepare()
    search(0)
    console.log('共 ' + total + ' 种解法')
}

__start()
