"""The casino's own side bets: writing one, trying it, and keeping it."""
