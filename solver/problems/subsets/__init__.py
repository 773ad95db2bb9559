"""The subsets problem lists all subsets of a list."""
