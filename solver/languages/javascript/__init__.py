"""Reads JavaScript as Python's syntax tree, and reaches the engine that runs it."""
