"""Provides the course: questions, lessons, hints, exercises, and steps to take away."""
