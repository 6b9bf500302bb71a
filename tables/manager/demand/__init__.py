"""When the tables are busy, and what is bet at them."""
