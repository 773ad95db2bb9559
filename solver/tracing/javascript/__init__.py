"""JavaScript programs: the engine that reads and runs them, and their syntax as Python's."""
