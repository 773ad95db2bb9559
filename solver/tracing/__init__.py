"""Records any program, and replays it: its calls, variables and choices. It knows no puzzle."""
