"""N-Queens: the problem, and what finds the size, the board and the results of any solver."""
