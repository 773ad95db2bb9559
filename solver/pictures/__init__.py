"""Draws a run's data: linked nodes, lists, memos, the turtle, a board or a puzzle."""
