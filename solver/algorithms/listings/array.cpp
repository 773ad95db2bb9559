#include <iostream>
#include <vector>
using namespace std;

const int n = 8;
vector<int> queens(n, -1);
vector<vector<int>> solutions;

bool check(int row);

void dfs(int row) { //: call
    if (row == n) { //: base
        solutions.push_back(queens); //: solution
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

bool check(int row) {
    int col = queens[row];
    for (int r = 0; r < row; r++) {
        if (queens[r] == col) return false;
        if (r + queens[r] == row + col) return false;
        if (r - queens[r] == row - col) return false;
    }
    return true;
}

int main() {
    dfs(0);
    cout << solutions.size() << endl;
}
