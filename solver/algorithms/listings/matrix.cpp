#include <iostream>
#include <vector>
using namespace std;

const int n = 8;
vector<vector<int>> grid(n, vector<int>(n, 0));
vector<vector<int>> solutions;

bool check(int row, int col);
vector<int> columns();

void dfs(int row) { //: call
    if (row == n) { //: base
        solutions.push_back(columns()); //: solution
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

bool check(int row, int col) {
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

vector<int> columns() {
    vector<int> queens(n);
    for (int r = 0; r < n; r++) {
        for (int c = 0; c < n; c++) {
            if (grid[r][c] == 1) queens[r] = c;
        }
    }
    return queens;
}

int main() {
    dfs(0);
    cout << solutions.size() << endl;
}
