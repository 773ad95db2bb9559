"""The transport: guarded sockets, assets and start-up. Nothing here knows about queens."""
