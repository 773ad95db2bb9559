"""The maze problem finds a way from one corner to the other."""
