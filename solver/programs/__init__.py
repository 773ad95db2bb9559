"""A program as the commands and the player take it: run, studied, and kept for who asks."""
