"""The permutations problem lists all orders of a list."""
