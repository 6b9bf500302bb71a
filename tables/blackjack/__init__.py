"""The games, with no Django: their rules, their exact odds, and what players' choices cost."""
