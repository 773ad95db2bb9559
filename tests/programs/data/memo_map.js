const memo = new Map();
const seen = new Set();

function ways(n) {
  seen.add(n);
  if (n <= 1) return 1;
  if (memo.has(n)) return memo.get(n);
  memo.set(n, ways(n - 1) + ways(n - 2));
  return memo.get(n);
}

console.log(ways(6));
