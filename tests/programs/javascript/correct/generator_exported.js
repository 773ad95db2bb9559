export function* queens(n, placed = []) {
  if (placed.length === n) yield placed;
  for (let col = 0; col < n; col++) {
    if (placed.every((c, r) => c !== col && Math.abs(c - col) !== placed.length - r)) {
      yield* queens(n, [...placed, col]);
    }
  }
}
