"""All subsets of a list."""
