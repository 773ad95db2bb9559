"""Runs an algorithm one step at a time, and gets to any step without a recording."""
