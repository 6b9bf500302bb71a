"""What the tables and their players won, and why it differs from theory."""
