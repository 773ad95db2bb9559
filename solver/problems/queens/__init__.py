"""A user's N-Queens program: how it gets its n, where its board is, and what it printed."""
