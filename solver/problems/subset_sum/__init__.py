"""The subset sum problem finds the subsets that add up to a target."""
