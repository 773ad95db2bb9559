"""A user's own program: run under a tracer, drawn on a board, and judged. See docs/programs.md."""
