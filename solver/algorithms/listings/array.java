import java.util.*;

class Queens {
    static final int n = 8;
    static int[] queens = new int[n];
    static List<int[]> solutions = new ArrayList<>();

    static void dfs(int row) { //: call
        if (row == n) { //: base
            solutions.add(queens.clone()); //: solution
            return; //: return
        }
        for (int col = 0; col < n; col++) { //: loop
            queens[row] = col; //: prepare
            if (check(row)) { //: try
                // the entry stays //: place
                dfs(row + 1); //: recurse
                // nothing to undo //: backtrack
            }
        }
    }

    static boolean check(int row) {
        int col = queens[row];
        for (int r = 0; r < row; r++) {
            if (queens[r] == col) return false;
            if (r + queens[r] == row + col) return false;
            if (r - queens[r] == row - col) return false;
        }
        return true;
    }

    public static void main(String[] args) {
        Arrays.fill(queens, -1);
        dfs(0);
        System.out.println(solutions.size());
    }
}
