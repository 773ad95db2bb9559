"""Counts the calls and solutions below given queens, so that a search can skip finished calls."""
