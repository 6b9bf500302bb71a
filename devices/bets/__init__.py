"""Bet sensors: what their formats share, and how their sweeps become changes that hold."""
