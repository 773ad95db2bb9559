const SIZE = 8
var columns = []
var total = 0

var allowed = function(row) {
    for (let r = 0; r < row; r++) {
        if (
            columns[r] == columns[row] ||
            Math.abs(columns[r] - columns[row]) == row - r
        ) {
            return false
        }
    }
    return true
}

var search = function(row) {
    if (row == SIZE) {
        total++
    }
    for (let col = 0; col < SIZE; col++) {
        columns[row] = col
        if (allowed(row)) {
            search(row + 1)
        }
    }
}

search(0)
console.log('共 ' + total + ' 种解法')
