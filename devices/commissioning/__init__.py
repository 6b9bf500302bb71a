"""Trying a new table's devices with a technician: one step for each device."""
