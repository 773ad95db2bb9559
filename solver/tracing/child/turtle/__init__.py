"""A `turtle` module that needs no window. What it draws goes into the trace."""
