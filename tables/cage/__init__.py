"""A table's chips and cash: counts, fills, credits, the drop and the win."""
