"""Reads a trace: its steps, its tree of calls, its choices and its worked lines."""
