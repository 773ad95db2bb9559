"""Reads a problem file from its text alone. Nothing of it is run here."""
