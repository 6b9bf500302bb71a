"""Two machines: a primary, and a standby that a person can promote."""
