"""Finds the variable that is a program's board, and follows its queens."""
