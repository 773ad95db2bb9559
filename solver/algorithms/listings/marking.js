function setQueen(row) { //: call
  if (row === n) { //: base
    solutions.push([...queens]); //: solution
    return; //: return
  }
  for (let col = 0; col < n; col++) { //: loop
    if (at(row, col).owner === FREE) { //: try
      place(row, col); //: place
      mark(row, col); //: mark
      setQueen(row + 1); //: recurse
      release(row); //: backtrack
    }
  }
}

function at(row, col) {
  return squares[row * n + col];
}

function place(row, col) {
  queens.push(col);
  at(row, col).owner = row;
}

function mark(row, col) {
  for (const square of squares) {
    if (square.owner !== FREE) continue;
    const { x, y } = square;
    if (y === row || x === col
        || y + x === row + col
        || y - x === row - col) {
      square.owner = row;
    }
  }
}

function release(row) {
  queens.pop();
  for (const square of squares) {
    if (square.owner === row) {
      square.owner = FREE;
    }
  }
}

const n = 8;
const FREE = -1;
// One flat array. y is a square's row, x its
// column, and owner the first queen to mark it.
const squares = [];
for (let y = 0; y < n; y++) {
  for (let x = 0; x < n; x++) {
    squares.push({ x, y, owner: FREE });
  }
}
const queens = [];
const solutions = [];

setQueen(0);
console.log(solutions.length);
