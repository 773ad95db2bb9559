import java.util.*;

class Queens {
    static final int n = 8;
    static int[][] grid = new int[n][n];
    static List<int[]> solutions = new ArrayList<>();

    static void dfs(int row) { //: call
        if (row == n) { //: base
            solutions.add(columns()); //: solution
            return; //: return
        }
        for (int col = 0; col < n; col++) { //: loop
            if (check(row, col)) { //: try
                grid[row][col] = 1; //: place
                dfs(row + 1); //: recurse
                grid[row][col] = 0; //: backtrack
            }
        }
    }

    static boolean check(int row, int col) {
        for (int r = 0; r < row; r++) {
            for (int c = 0; c < n; c++) {
                if (grid[r][c] == 1) {
                    if (c == col) return false;
                    if (r + c == row + col) return false;
                    if (r - c == row - col) return false;
                }
            }
        }
        return true;
    }

    static int[] columns() {
        int[] queens = new int[n];
        for (int r = 0; r < n; r++) {
            for (int c = 0; c < n; c++) {
                if (grid[r][c] == 1) queens[r] = c;
            }
        }
        return queens;
    }

    public static void main(String[] args) {
        dfs(0);
        System.out.println(solutions.size());
    }
}
