"""The chance of each line of a side bet, by what the bet looks at. `returns` is the way in."""
