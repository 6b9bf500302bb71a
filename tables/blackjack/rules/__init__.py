"""Both games and the side bets. Pure: no Django, I/O, clock or randomness."""
