"""What runs background jobs, and the few that are not about the tables."""
