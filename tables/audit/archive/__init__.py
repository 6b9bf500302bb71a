"""A closed month's logs move out of the database into files, and are read from there."""
