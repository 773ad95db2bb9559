"""The N-Queens search and all that is made from it. Nothing here knows Flask or sockets."""
