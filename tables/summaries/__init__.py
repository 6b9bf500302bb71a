"""Figures summed ahead of time, so that a long period opens at once."""
