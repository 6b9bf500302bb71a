"""Players' ratings and habits, and moving them between seats and tables."""
