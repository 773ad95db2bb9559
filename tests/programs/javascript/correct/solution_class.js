class Solution {
  totalNQueens(n) {
    const full = (1 << n) - 1;
    function count(cols, left, right) {
      if (cols === full) return 1;
      let total = 0;
      for (let free = full & ~(cols | left | right); free; free &= free - 1) {
        const bit = free & -free;
        total += count(cols | bit, (left | bit) << 1, (right | bit) >> 1);
      }
      return total;
    }
    return count(0, 0, 0);
  }
}
