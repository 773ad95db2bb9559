"""Two calls make a tree."""
