function dfs(row) { //: call
  if (row === n) { //: base
    solutions.push(columns()); //: solution
    return; //: return
  }
  for (let col = 0; col < n; col++) { //: loop
    if (check(row, col)) { //: try
      grid[row][col] = 1; //: place
      dfs(row + 1); //: recurse
      grid[row][col] = 0; //: backtrack
    }
  }
}

function check(row, col) {
  for (let r = 0; r < row; r++) {
    for (let c = 0; c < n; c++) {
      if (grid[r][c] === 1) {
        if (c === col) return false;
        if (r + c === row + col) return false;
        if (r - c === row - col) return false;
      }
    }
  }
  return true;
}

function columns() {
  return grid.map((line) => line.indexOf(1));
}

const n = 8;
const grid = [];
for (let r = 0; r < n; r++) {
  grid.push(new Array(n).fill(0));
}
const solutions = [];

dfs(0);
console.log(solutions.length);
