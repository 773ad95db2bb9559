"""The Sudoku problem fills a grid of 4 by 4 or 9 by 9."""
