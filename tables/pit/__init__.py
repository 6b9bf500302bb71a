"""Chips and cash, players and their ratings, alerts, and the pit's pages."""
