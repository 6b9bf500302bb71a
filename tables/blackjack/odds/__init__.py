"""What each wager is worth, worked out from a rule set. `exact.odds_of` is the way in."""
