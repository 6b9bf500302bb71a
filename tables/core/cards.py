"""A card is its rank then its suit, as in "AS" or "TH"."""

import re
from collections.abc import Iterable

from tables.core.refusal import Refusal
from tables.core.sentences import Rule

Card = str

RANKS = "A23456789TJQK"
SUITS = "SHDC"
ROYALS = "JQK"
RED_SUITS = "HD"
DECK: tuple[Card, ...] = tuple(rank + suit for suit in SUITS for rank in RANKS)

#: An ace is 11 here; `count` drops it to 1 where that saves the hand.
VALUE: dict[Card, int] = {
    card: 11 if card[0] == "A" else min(RANKS.index(card[0]) + 1, 10) for card in DECK
}
#: People part the words of a list with spaces, commas or semicolons.
WORD = re.compile(r"[^\s,;]+")
_CARDS = frozenset(DECK)


def parse_card(text: str) -> Card:
    card = text.strip().upper().replace("10", "T")
    if card not in VALUE:
        raise Refusal(Rule.NOT_A_CARD, text=text[:20])
    return card


def parse_cards(text: str) -> tuple[Card, ...]:
    words = text.split()
    return tuple(words if _CARDS.issuperset(words) else map(parse_card, WORD.findall(text)))


def count(cards: Iterable[Card]) -> tuple[int, bool]:
    """The best total of the cards, and whether it is soft."""
    total = aces = 0
    for card in cards:
        if (value := VALUE[card]) == 11:
            aces += 1
        total += value
    while total > 21 and aces:
        total -= 10
        aces -= 1
    return total, aces > 0


def make_blackjack(cards: tuple[Card, ...]) -> bool:
    return len(cards) == 2 and VALUE[cards[0]] + VALUE[cards[1]] == 21
