"""What runs in the process of the traced program. It imports only the standard library."""
