"""Bringing players, staff and tables in from spreadsheets."""
