"""Which tables to open next week."""
