"""The record of conversations, disputes and handovers."""
