"""The verdict on a program, and its cause."""
