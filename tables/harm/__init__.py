"""Follows play for signs of harm, and tells only the pit. No other package may import it."""
