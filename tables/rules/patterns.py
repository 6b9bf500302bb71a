"""The shapes that side bets look for in a few cards."""

from collections import Counter

from tables.rules.cards import RANKS, RED_SUITS, ROYALS, VALUE, Card

Cards = tuple[Card, ...]


def value_sum(cards: Cards) -> int:
    """Every ace counts 11."""
    return sum(VALUE[card] for card in cards)


def royals(cards: Cards) -> Cards:
    return tuple(card for card in cards if card[0] in ROYALS)


def aces(cards: Cards) -> Cards:
    return tuple(card for card in cards if card[0] == "A")


def reds(cards: Cards) -> Cards:
    return tuple(card for card in cards if card[1] in RED_SUITS)


def all_in_suit(cards: Cards, suit: str) -> bool:
    return all(card[1] == suit for card in cards)


def one_colour(cards: Cards) -> bool:
    return len(reds(cards)) in (0, len(cards))


def most_of_one_suit(cards: Cards) -> int:
    suits = [card[1] for card in cards]
    return max(map(suits.count, suits), default=0)


def most_of_one_rank(cards: Cards) -> int:
    ranks = [card[0] for card in cards]
    return max(map(ranks.count, ranks))


def suit_groups(cards: Cards) -> list[int]:
    return sorted(Counter(card[1] for card in cards).values(), reverse=True)


def rank_groups(cards: Cards) -> list[int]:
    return sorted(Counter(card[0] for card in cards).values(), reverse=True)


def pairs(cards: Cards) -> int:
    """Four of a rank make two pairs."""
    return sum(size // 2 for size in rank_groups(cards))


def jack_queen_king(cards: Cards) -> bool:
    return {card[0] for card in cards} == set(ROYALS)


def longest_run(cards: Cards) -> int:
    """The ace sits at both ends of the ranks, and no run passes through it."""
    held = {card[0] for card in cards}
    longest = run = 0
    for rank in RANKS + "A":
        run = run + 1 if rank in held else 0
        longest = max(longest, run)
    return longest


def straight_flush(cards: Cards) -> bool:
    return most_of_one_suit(cards) == 5 and longest_run(cards) == 5
