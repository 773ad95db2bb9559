/**
 * @param {number} n
 * @return {string[][]}
 */
var solveNQueens = function (n) {
  const answers = [];
  const board = Array.from({ length: n }, () => new Array(n).fill("."));
  const cols = new Set(), sums = new Set(), differences = new Set();
  const place = (row) => {
    if (row === n) {
      answers.push(board.map((line) => line.join("")));
      return;
    }
    for (let col = 0; col < n; col++) {
      if (cols.has(col) || sums.has(row + col) || differences.has(row - col)) continue;
      board[row][col] = "Q";
      cols.add(col); sums.add(row + col); differences.add(row - col);
      place(row + 1);
      board[row][col] = ".";
      cols.delete(col); sums.delete(row + col); differences.delete(row - col);
    }
  };
  place(0);
  return answers;
};
module.exports = { solveNQueens };
