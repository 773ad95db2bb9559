"""Runs programs inside the page's Python, which has no processes and no threads."""
