"""Parses programs, and holds all that differs between Python and JavaScript."""
