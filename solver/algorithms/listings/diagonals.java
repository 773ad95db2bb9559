import java.util.*;

class Queens {
    static final int n = 8;
    static boolean[] cols = new boolean[n];
    static boolean[] sums = new boolean[2 * n - 1];
    // row - col can be negative, so n - 1 is added
    static boolean[] diffs = new boolean[2 * n - 1];
    static int[] queens = new int[n];
    static List<int[]> solutions = new ArrayList<>();

    static void dfs(int row) { //: call
        if (row == n) { //: base
            solutions.add(queens.clone()); //: solution
            return; //: return
        }
        for (int col = 0; col < n; col++) { //: loop
            if (isFree(row, col)) { //: try
                place(row, col); //: place
                dfs(row + 1); //: recurse
                lift(row, col); //: backtrack
            }
        }
    }

    static boolean isFree(int row, int col) {
        if (cols[col]) return false;
        if (sums[row + col]) return false;
        return !diffs[row - col + n - 1];
    }

    static void place(int row, int col) {
        queens[row] = col;
        cols[col] = true;
        sums[row + col] = true;
        diffs[row - col + n - 1] = true;
    }

    static void lift(int row, int col) {
        cols[col] = false;
        sums[row + col] = false;
        diffs[row - col + n - 1] = false;
    }

    public static void main(String[] args) {
        dfs(0);
        System.out.println(solutions.size());
    }
}
