"""The numbers that a side bet can read off the felt."""

from collections.abc import Callable, Hashable
from typing import Literal, NamedTuple

from msgspec import Struct

from tables.core.cards import RANKS, RED_SUITS, VALUE, Card, count
from tables.core.refusal import gettext_noop as _

Cards = tuple[Card, ...]
Place = Literal["box", "dealer", "side"]


class Sight(Struct, frozen=True, gc=False):
    """All that a bet is shown. A face-down card is never part of it."""

    box: Cards = ()
    #: The dealer's cards or the side cards.
    others: Cards = ()
    dealer_blackjack: bool = False
    markers: int = 0


class OfCards(NamedTuple):
    meaning: str
    of: Callable[[Cards], int]
    #: What the measure reads on one card, so that the odds can count like deals together.
    reads: Callable[[Card], Hashable]


class Fact(NamedTuple):
    meaning: str
    of: Callable[[Sight], int]


def _rank(card: Card) -> str:
    return card[0]


def _suit(card: Card) -> str:
    return card[1]


def _is_red(card: Card) -> bool:
    return card[1] in RED_SUITS


def _different(reads: Callable[[Card], Hashable]) -> Callable[[Cards], int]:
    return lambda cards: len(set(map(reads, cards)))


def _most_alike(reads: Callable[[Card], Hashable]) -> Callable[[Cards], int]:
    def most_alike(cards: Cards) -> int:
        read = list(map(reads, cards))
        return max(map(read.count, read)) if read else 0

    return most_alike


def _pairs(cards: Cards) -> int:
    ranks = [card[0] for card in cards]
    return sum([ranks.count(rank) // 2 for rank in set(ranks)])


#: The ace has a bit at both ends, and no run passes through it.
_BITS = {rank: 1 << place for place, rank in enumerate(RANKS)} | {"A": 1 | 1 << len(RANKS)}


def _longest_run(cards: Cards) -> int:
    held = longest = 0
    for card in cards:
        held |= _BITS[card[0]]
    while held:
        held &= held >> 1
        longest += 1
    return longest


OF_CARDS = {
    "cards": OfCards(_("How many cards there are"), len, bool),
    "total": OfCards(_("Their blackjack total"), lambda cards: count(cards)[0], VALUE.get),
    "sum": OfCards(
        _("Their values added up, with every ace as 11"),
        lambda cards: sum(map(VALUE.__getitem__, cards)),
        VALUE.get,
    ),
    "ranks": OfCards(_("How many different ranks"), _different(_rank), _rank),
    "suits": OfCards(_("How many different suits"), _different(_suit), _suit),
    "colours": OfCards(_("How many different colours"), _different(_is_red), _is_red),
    "same_rank": OfCards(_("The most cards of one rank"), _most_alike(_rank), _rank),
    "same_suit": OfCards(_("The most cards of one suit"), _most_alike(_suit), _suit),
    "pairs": OfCards(_("How many pairs; four of a rank make two"), _pairs, _rank),
    "run": OfCards(_("The most ranks in a row; an ace is high or low"), _longest_run, _rank),
}
FACTS = {
    "matches": Fact(
        _("How many of the box's cards have the up card's rank"),
        lambda seen: sum([card[0] == seen.others[0][0] for card in seen.box]),
    ),
    "suited_matches": Fact(
        _("How many have its rank and its suit"), lambda seen: seen.box.count(seen.others[0])
    ),
    "dealer_blackjack": Fact(
        _("1 if the dealer has blackjack, and 0 if not"), lambda seen: seen.dealer_blackjack
    ),
    "markers": Fact(_("How many Free Bet markers the box was given"), lambda seen: seen.markers),
}


class Measure(Struct, frozen=True, cache_hash=True):
    """One of OF_CARDS or FACTS. The first may be narrowed to some faces, or to one place."""

    name: str
    faces: frozenset[Card] | None = None
    place: Place | None = None

    def of(self, seen: Sight) -> int:
        if self.name in FACTS:
            return FACTS[self.name].of(seen)
        if self.place is None:
            cards = seen.box + seen.others
        else:
            cards = seen.box if self.place == "box" else seen.others
        if self.faces is not None:
            cards = tuple(filter(self.faces.__contains__, cards))
        return OF_CARDS[self.name].of(cards)
