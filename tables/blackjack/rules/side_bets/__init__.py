"""Side bets as data: what one is (`bet`), its notation, and the ones that come with Cutcard."""
