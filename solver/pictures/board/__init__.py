"""Finds the variable that is a queens program's board, and follows its queens."""
