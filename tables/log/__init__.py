"""The hash-chained logs: their events, and how they are written, packed, archived and read."""
