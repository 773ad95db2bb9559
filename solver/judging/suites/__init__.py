"""Runs the cases of a problem in one language, and interprets their results."""
