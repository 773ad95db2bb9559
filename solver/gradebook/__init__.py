"""Marks a class: finds each student's work in a folder or a zip, judges it, and writes the rows."""
