"""All orders of a list."""
