"""How busy the tables were, hour by hour."""
