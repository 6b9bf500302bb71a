"""Keeps players assessed as shoes finish, and gives surveillance its pages."""
