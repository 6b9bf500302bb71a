"""The table as a pure machine: no Django, clock, randomness or translation."""
