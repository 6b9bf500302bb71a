"""A backup is one zip file that restores into either kind of database."""
