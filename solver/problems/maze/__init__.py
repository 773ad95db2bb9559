"""A way through a maze."""
