#include <iostream>
#include <vector>
using namespace std;

const int n = 8;
vector<bool> cols(n);
vector<bool> sums(2 * n - 1);
// row - col can be negative, so n - 1 is added
vector<bool> diffs(2 * n - 1);
vector<int> queens;
vector<vector<int>> solutions;

bool isFree(int row, int col);
void place(int row, int col);
void lift(int row, int col);

void dfs(int row) { //: call
    if (row == n) { //: base
        solutions.push_back(queens); //: solution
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

bool isFree(int row, int col) {
    if (cols[col]) return false;
    if (sums[row + col]) return false;
    return !diffs[row - col + n - 1];
}

void place(int row, int col) {
    queens.push_back(col);
    cols[col] = true;
    sums[row + col] = true;
    diffs[row - col + n - 1] = true;
}

void lift(int row, int col) {
    queens.pop_back();
    cols[col] = false;
    sums[row + col] = false;
    diffs[row - col + n - 1] = false;
}

int main() {
    dfs(0);
    cout << solutions.size() << endl;
}
