"""Alerts on a table or a player who is up or down by a set amount in the gaming day."""
