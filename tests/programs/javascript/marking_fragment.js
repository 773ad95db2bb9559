var n = 8;
var found = 0;
// arr holds one object for each square, whose owner is -1 at first
for (var i = 0; i < n * n; i++) {
  arr[i].x = i % n;
  arr[i].y = Math.floor(i / n);
}
function setQueen(queen) {
  if (queen == n) {
    found++;
    console.log(found)
    return;
  }
  for (var i = 0; i < n; i++) {
    var own = arr[queen * n + i];
    if (own.owner == -1) {
      for (var j = 0; j < arr.length; j++) {
        var other = arr[j];
        if (other.owner == -1 && (other.x == own.x || Math.abs(other.x - own.x) == other.y - own.y)) {
          other.owner = queen;
        }
      }
      setQueen(queen + 1);
      for (var j = 0; j < arr.length; j++) {
        if (arr[j].owner == queen) arr[j].owner = -1;
      }
    }
  }
}
