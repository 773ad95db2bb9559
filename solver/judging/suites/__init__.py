"""The cases of a problem, in one language: how to run them, and what each result means."""
