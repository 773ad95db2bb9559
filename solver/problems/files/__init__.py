"""A teacher's problem file: an ordinary Python file with doctests. See docs/problems.md."""
