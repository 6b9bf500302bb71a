"""Card faces as readings spell them: rank then suit, as in `AS` and `TH`."""

RANKS = "A23456789TJQK"
SUITS = "SHCD"
DECK = tuple(rank + suit for suit in SUITS for rank in RANKS)


def face(text: str) -> str | None:
    """The card that a device means by `AS`, `th` or `10H`, if any."""
    card = text.upper().replace("10", "T")
    return card if card in DECK else None
