#include <iostream>
#include <vector>
using namespace std;

const int n = 8;
const int FREE = -1;
// the queen who marked each square first
vector<vector<int>> owner(n, vector<int>(n, FREE));
vector<int> queens;
vector<vector<int>> solutions;

void place(int row, int col);
void mark(int row, int col);
void release(int row);

void setQueen(int row) { //: call
    if (row == n) { //: base
        solutions.push_back(queens); //: solution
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

void place(int row, int col) {
    queens.push_back(col);
    owner[row][col] = row;
}

void mark(int row, int col) {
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

void release(int row) {
    queens.pop_back();
    for (int r = 0; r < n; r++) {
        for (int c = 0; c < n; c++) {
            if (owner[r][c] == row) {
                owner[r][c] = FREE;
            }
        }
    }
}

int main() {
    setQueen(0);
    cout << solutions.size() << endl;
}
