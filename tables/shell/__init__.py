"""The one way a table changes, and the one function that decides who sees what."""
