"""The exact chance of each side-bet line, judged by the same code that pays it.

Five cards fall in 380 million orders, so deals that a bet cannot tell apart are counted together
and one of them is judged.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement, product
from math import factorial, prod

from tables.rules.cards import DECK, RANKS, RED_SUITS, ROYALS, SUITS, VALUE, Card
from tables.rules.patterns import Cards
from tables.rules.side_bets import SIDE_BETS, Partners

PARTNER_CARDS: dict[Partners, int] = {"none": 0, "up_card": 1, "dealer_two": 2, "side_cards": 3}

#: All that a bet reads on one card. A bet that is not listed reads the whole card.
READS: dict[str, Callable[[Card], Hashable]] = {
    "noble_diamonds": lambda card: card[0] in ROYALS and card,
    "crimson_aces": lambda card: card[0] == "A" and ("ace", card[1] in RED_SUITS),
    "lucky_for_sum": VALUE.get,
    "deal_a_match": VALUE.get,
    "pair_n_match": lambda card: card[0],
    "rulers_riches": lambda card: card[0] in ROYALS,
}
#: These read which ranks there are and how many cards share a suit, but not which cards do.
READ_RANKS_AND_SUIT_GROUPS = ("pair_2_3_4", "flush_em_out", "lucky_straights")


@cache
def line_chances(side_bet_id: str, decks: int) -> dict[str, Fraction]:
    """Each line's chance of being the best one, from a full shoe."""
    side_bet = SIDE_BETS[side_bet_id]
    if side_bet_id in READ_RANKS_AND_SUIT_GROUPS:
        deals = _by_ranks_and_suit_groups(side_bet.partners, decks)
    else:
        deals = _by_kind(side_bet.partners, decks, READS.get(side_bet_id, str))
    ways = Counter[str]()
    for cards, ways_to_deal in deals.items():
        if line := side_bet.best_line(cards):
            ways[line.id] += ways_to_deal
    every_deal = deals.total()
    return {line.id: Fraction(ways[line.id], every_deal) for line in side_bet.lines}


def _by_kind(partners: Partners, decks: int, reads: Callable[[Card], Hashable]) -> Counter[Cards]:
    samples = {reads(card): card for card in DECK}
    in_a_deck = Counter(samples[reads(card)] for card in DECK)
    return Counter(
        {
            cards: orders * _ways_to_draw(cards, in_a_deck, partners, decks)
            for cards, orders in _deals(tuple(in_a_deck), partners)
        }
    )


@cache
def _by_ranks_and_suit_groups(partners: Partners, decks: int) -> Counter[Cards]:
    alike = Counter[tuple[str, str]]()
    for ranks, orders in _deals(tuple(RANKS), partners):
        in_order = "".join(sorted(ranks))
        repeats = tuple(map(ranks.index, ranks))
        for suits, ways in _suit_groups(repeats, partners, decks).items():
            alike[in_order, suits] += orders * ways
    return Counter({tuple(map(str.__add__, *deal)): ways for deal, ways in alike.items() if ways})


@cache
def _suit_groups(repeats: tuple[int, ...], partners: Partners, decks: int) -> Counter[str]:
    """The ways to give suits to ranks that repeat like this. "SSSHH" is any three and two."""
    groups = Counter[str]()
    in_a_deck = Counter(DECK)
    for suits in product(SUITS, repeat=len(repeats)):
        cards = tuple(RANKS[rank] + suit for rank, suit in zip(repeats, suits, strict=True))
        sizes = sorted(map(suits.count, SUITS), reverse=True)
        grouped = "".join(suit * size for suit, size in zip(SUITS, sizes, strict=True))
        groups[grouped] += _ways_to_draw(cards, in_a_deck, partners, decks)
    return groups


def _deals(kinds: tuple[str, ...], partners: Partners) -> Iterator[tuple[Cards, int]]:
    """The box's two cards and their partners, with the number of orders they can come in."""

    def sets_of(size: int) -> list[tuple[Cards, int]]:
        return [
            (cards, factorial(size) // prod(map(factorial, Counter(cards).values())))
            for cards in combinations_with_replacement(kinds, size)
        ]

    for (box, orders), (others, more) in product(sets_of(2), sets_of(PARTNER_CARDS[partners])):
        yield box + others, orders * more


def _ways_to_draw(cards: Cards, in_a_deck: Counter[Card], partners: Partners, decks: int) -> int:
    def from_decks(decks: int, drawn: Cards) -> int:
        return prod(
            max(in_a_deck[card] * decks - drawn[:place].count(card), 0)
            for place, card in enumerate(drawn)
        )

    if partners == "side_cards":
        return from_decks(decks, cards[:2]) * from_decks(1, cards[2:])
    return from_decks(decks, cards)
