"""Searches for a small edit that makes a wrong program right."""
