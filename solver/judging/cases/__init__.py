"""Says what a case should give: its key, and how a result is compared with that."""
