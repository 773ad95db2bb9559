function dfs(row) { //: call
  if (row === n) { //: base
    solutions.push([...queens]); //: solution
    return; //: return
  }
  for (let col = 0; col < n; col++) { //: loop
    if (isFree(row, col)) { //: try
      place(row, col); //: place
      dfs(row + 1); //: recurse
      lift(row, col); //: backtrack
    }
  }
}

function isFree(row, col) {
  if (cols[col]) return false;
  if (sums[row + col]) return false;
  return !diffs[row - col + n - 1];
}

function place(row, col) {
  queens.push(col);
  cols[col] = true;
  sums[row + col] = true;
  diffs[row - col + n - 1] = true;
}

function lift(row, col) {
  queens.pop();
  cols[col] = false;
  sums[row + col] = false;
  diffs[row - col + n - 1] = false;
}

const n = 8;
const cols = new Array(n).fill(false);
const sums = new Array(2 * n - 1).fill(false);
// row - col can be negative, so n - 1 is added
const diffs = new Array(2 * n - 1).fill(false);
const queens = [];
const solutions = [];

dfs(0);
console.log(solutions.length);
