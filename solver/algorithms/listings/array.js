function dfs(row) { //: call
  if (row === n) { //: base
    solutions.push([...queens]); //: solution
    return; //: return
  }
  for (let col = 0; col < n; col++) { //: loop
    queens[row] = col; //: prepare
    if (check(row)) { //: try
      // the entry stays //: place
      dfs(row + 1); //: recurse
      // nothing to undo //: backtrack
    }
  }
}

function check(row) {
  const col = queens[row];
  for (let r = 0; r < row; r++) {
    if (queens[r] === col) return false;
    if (r + queens[r] === row + col) return false;
    if (r - queens[r] === row - col) return false;
  }
  return true;
}

const n = 8;
const queens = new Array(n).fill(-1);
const solutions = [];

dfs(0);
console.log(solutions.length);
