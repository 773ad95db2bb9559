"""The subsets that add up to a target."""
