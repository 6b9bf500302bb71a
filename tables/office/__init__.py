"""Signing in, pairing screens, and everything that an administrator sets up."""
