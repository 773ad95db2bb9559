"""Runs and judges programs for the commands and the player, and caches their runs."""
