"""Judges a queens program that has no exercise, whatever its input and output look like."""
