"""Limits on a person's buy-ins, loss and time: setting them, and how much of each is used."""
