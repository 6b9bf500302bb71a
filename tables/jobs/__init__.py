"""Work that runs in the background, where it cannot hold up a table."""
