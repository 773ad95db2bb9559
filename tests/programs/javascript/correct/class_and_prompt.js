class Queens {
  constructor(size) {
    this.size = size;
    this.columns = new Array(size);
    this.count = 0;
  }

  isSafe(row, col) {
    for (let r = 0; r < row; r++) {
      if (this.columns[r] === col || Math.abs(this.columns[r] - col) === row - r) return false;
    }
    return true;
  }

  place(row) {
    if (row === this.size) return void this.count++;
    [...Array(this.size).keys()].forEach((col) => {
      if (this.isSafe(row, col)) {
        this.columns[row] = col;
        this.place(row + 1);
      }
    });
  }
}

const puzzle = new Queens(Number(prompt("How many queens?")));
puzzle.place(0);
alert(`There are ${puzzle.count} solutions`);
