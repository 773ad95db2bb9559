"""Answers a client's requests, from the socket or the page's worker, and keeps the runs."""
