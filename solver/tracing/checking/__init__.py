"""Judges a program by its results. Its trace only says where a wrong one went wrong."""
