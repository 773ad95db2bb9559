"""Holds the code that runs in the traced program's process. It needs only the standard library."""
