"""Takes a client's requests to the source, the question or the hint that they name."""
