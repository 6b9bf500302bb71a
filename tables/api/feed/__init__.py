"""What happened, in the order of each log, for another system to follow."""
