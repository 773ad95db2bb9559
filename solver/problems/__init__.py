"""Holds the problems, each of which is one file, and reads such files."""
