"""Bets on the dealer's final hand. Every hand counts, by its ranks and by the suits among them.

The dealer always draws out for such a bet, so the players' cards change nothing on average.
"""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from itertools import cycle
from math import comb, perm, prod

from msgspec.structs import replace

from tables.blackjack.rules.dealing import dealer_stands
from tables.blackjack.rules.ruleset import CLASSIC, Rules
from tables.blackjack.rules.side_bets.bet import SideBet
from tables.blackjack.rules.side_bets.measures import Sight
from tables.core.cards import RANKS, count, make_blackjack

#: Sets of suits that such a bet can tell apart, and how many sets are like each.
_SUIT_SETS = {"S": 4, "SC": 2, "SH": 4, "SHD": 4, "SHDC": 1}


def chances_on_dealer_hand(bet: SideBet, rules: Rules) -> list[Fraction]:
    ways = {line.id: Counter[int]() for line in bet.lines}
    for seen, ways_to_deal in _suited_hands(rules.dealer_hits_soft_17, rules.decks):
        if line := bet.best_line(seen):
            ways[line.id][len(seen.others)] += ways_to_deal
    shoe = 52 * rules.decks
    return [
        sum((Fraction(each, perm(shoe, size)) for size, each in by_size.items()), Fraction())
        for by_size in ways.values()
    ]


@cache
def _suited_hands(hits_soft_17: bool, decks: int) -> list[tuple[Sight, int]]:
    hands = []
    for ranks, orders in _final_ranks(replace(CLASSIC, dealer_hits_soft_17=hits_soft_17)):
        copies = Counter(ranks).values()
        within = [prod(perm(suits * decks, each) for each in copies) for suits in range(5)]
        for suits, alike in _SUIT_SETS.items():
            # Inclusion and exclusion turns "within these suits" into "in every one of them".
            size = len(suits)
            ways = sum((-1) ** (size - k) * comb(size, k) * within[k] for k in range(size + 1))
            if ways:
                cards = tuple(map(str.__add__, ranks, cycle(suits)))
                hands.append((Sight((), cards, make_blackjack(cards)), orders * alike * ways))
    return hands


def _final_ranks(rules: Rules) -> Iterator[tuple[str, int]]:
    """Each set of ranks that the dealer can end on, with the orders in which it can come."""
    drawing = Counter({"": 1})
    while drawing:
        grown = Counter[str]()
        for ranks, orders in drawing.items():
            for rank in RANKS:
                grown["".join(sorted(ranks + rank))] += orders
        drawing = Counter()
        for ranks, orders in grown.items():
            if dealer_stands(rules, *count(rank + "S" for rank in ranks)):
                yield ranks, orders
            else:
                drawing[ranks] = orders
