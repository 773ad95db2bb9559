"""Draws the runs of particular puzzles: picked items, pegs, a maze and a Sudoku."""
