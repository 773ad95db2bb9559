"""Reads a program's free-form output as boards and counts."""
