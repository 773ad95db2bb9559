"""One call waits for the next."""
