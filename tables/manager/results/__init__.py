"""What the floor won in a day, a week or a month, and why."""
