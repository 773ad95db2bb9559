"""The factorial problem shows how one call waits for the next."""
