"""What players' choices are worth, and whether they know more than they should. No Django.

`shoe.assess_shoe` turns one finished shoe into a `Visit` for each player, and `verdict.judge`
turns a player's visits into a `Verdict`. Only the first needs NumPy.
"""
