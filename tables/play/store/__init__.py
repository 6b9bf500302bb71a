"""Looks up what the machine needs, keeps face-down values from it, and commits its events."""
