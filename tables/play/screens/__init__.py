"""The pages of the screens at a table: the console, the seats and the sign."""
