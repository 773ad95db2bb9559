"""Holds what is known of particular puzzles: one folder or one problem file for each."""
