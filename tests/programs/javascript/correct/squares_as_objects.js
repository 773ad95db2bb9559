// Each square is an object, which remembers the first queen to attack it.
var size = 8;
var total = 0;
var squares = [];
for (var k = 0; k < size * size; k++) {
  squares.push({ taken: -1, row: Math.floor(k / size), col: k % size });
}

function put(queen) {
  if (queen == size) {
    total++;
    console.log(total);
    return;
  }
  for (var i = 0; i < size; i++) {
    var here = squares[queen * size + i];
    if (here.taken != -1) continue;
    here.taken = queen;
    for (var k = 0; k < squares.length; k++) {
      var there = squares[k];
      var straight = there.row == here.row || there.col == here.col;
      var slanted = there.row - there.col == here.row - here.col || there.row + there.col == here.row + here.col;
      if (there.taken == -1 && (straight || slanted)) there.taken = queen;
    }
    put(queen + 1);
    for (var k = 0; k < squares.length; k++) {
      if (squares[k].taken == queen) squares[k].taken = -1;
    }
  }
}

put(0);
