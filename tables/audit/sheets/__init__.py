"""Rows under typed columns, and writing them as text, CSV, JSON or Excel."""
