import java.util.*;

class Queens {
    static final int n = 8;
    static final int FREE = -1;
    // the queen who marked each square first
    static int[][] owner = new int[n][n];
    static int[] queens = new int[n];
    static List<int[]> solutions = new ArrayList<>();

    static void setQueen(int row) { //: call
        if (row == n) { //: base
            solutions.add(queens.clone()); //: solution
            return; //: return
        }
        for (int col = 0; col < n; col++) { //: loop
            if (owner[row][col] == FREE) { //: try
                place(row, col); //: place
                mark(row, col); //: mark
                setQueen(row + 1); //: recurse
                release(row); //: backtrack
            }
        }
    }

    static void place(int row, int col) {
        queens[row] = col;
        owner[row][col] = row;
    }

    static void mark(int row, int col) {
        for (int r = 0; r < n; r++) {
            for (int c = 0; c < n; c++) {
                if (owner[r][c] != FREE) continue;
                if (r == row || c == col
                        || r + c == row + col
                        || r - c == row - col) {
                    owner[r][c] = row;
                }
            }
        }
    }

    static void release(int row) {
        for (int r = 0; r < n; r++) {
            for (int c = 0; c < n; c++) {
                if (owner[r][c] == row) {
                    owner[r][c] = FREE;
                }
            }
        }
    }

    public static void main(String[] args) {
        for (int[] line : owner) Arrays.fill(line, FREE);
        setQueen(0);
        System.out.println(solutions.size());
    }
}
