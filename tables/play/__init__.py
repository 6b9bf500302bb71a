"""A table in play: storing what its machine does, and showing that on its screens."""
