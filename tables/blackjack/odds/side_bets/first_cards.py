"""Bets on the box's two cards, alone or with the dealer's or the side cards. Every deal counts.

Five cards fall in 30 million ways. So the code that pays the bet measures one of each kind of
deal that a measure cannot tell apart, and the lines' tests then run over arrays of those values.
"""

from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import combinations, combinations_with_replacement, product

import numpy as np
from numpy.typing import NDArray

from tables.blackjack.odds.dealer import Counts
from tables.blackjack.rules.side_bets.bet import LooksAt, SideBet
from tables.blackjack.rules.side_bets.measures import FACTS, OF_CARDS, Cards, Measure, Sight
from tables.core.cards import DECK, make_blackjack

_BOXES: list[Cards] = list(combinations_with_replacement(DECK, 2))
_NUMBER_OF_BOX = {cards: number for number, box in enumerate(_BOXES) for cards in (box, box[::-1])}
#: Even a bet that sees neither of the dealer's two cards may ask whether they make blackjack.
_DEALERS: list[Cards] = list(product(DECK, repeat=2))
_DEALER_CARDS_SEEN = {"box": 0, "box_and_up_card": 1, "box_and_dealer": 2}


def chances_on_first_cards(bet: SideBet, decks: int) -> list[Fraction]:
    tables = {measure: _values_of(measure, bet.looks_at) for measure in bet.measures}
    ways, every_deal = [0] * len(bet.lines), 0
    for number, box in enumerate(_BOXES):
        values = {
            measure: table[box_kinds[number]].take(other_kinds)
            for measure, (table, box_kinds, other_kinds) in tables.items()
        }
        box_ways = 2 * decks * decks if box[0] != box[1] else decks * (decks - 1)
        weights = _ways_to_deal_the_others(bet.looks_at, box, decks)
        unpaid = np.ones(len(_others(bet.looks_at)), dtype=bool)
        every_deal += box_ways * _ways_of(unpaid, weights)
        for place, tests in enumerate(bet.tests):
            fits = unpaid.copy()
            for test in tests:
                fits &= test.holds(values)
            ways[place] += box_ways * _ways_of(fits, weights)
            unpaid ^= fits
    return [Fraction(each, every_deal) for each in ways]


def lines_paid(bet: SideBet, boxes: Sequence[Cards], others: Counts) -> Counts:
    """For each deal, the place of the line that pays, or -1.

    `others` numbers the dealer's two cards, or the side cards, in the order of `_others`.
    """
    numbers = np.array([_NUMBER_OF_BOX[box] for box in boxes])
    values = {}
    for measure in bet.measures:
        table, box_kinds, other_kinds = _values_of(measure, bet.looks_at)
        values[measure] = table[box_kinds[numbers], other_kinds[others]]
    paid = np.full(len(boxes), -1)
    for place, tests in enumerate(bet.tests):
        fits = paid < 0
        for test in tests:
            fits &= test.holds(values)
        paid[fits] = place
    return paid


def _ways_of(deals: NDArray[np.bool_], weights: Counts | None) -> int:
    return int(np.count_nonzero(deals) if weights is None else weights[deals].sum())


def _ways_to_deal_the_others(looks_at: LooksAt, box: Cards, decks: int) -> Counts | None:
    """The ways to deal each set of other cards. None for side cards, which are equally likely."""
    if looks_at == "box_and_side_cards":
        return None
    left = np.array([max(decks - box.count(card), 0) for card in DECK])
    ways: Counts = (np.outer(left, left) - np.diag(left)).ravel()
    return ways


@cache
def _others(looks_at: LooksAt) -> list[tuple[Cards, bool]]:
    """What joins the box's cards, and whether the dealer has blackjack."""
    if looks_at == "box_and_side_cards":
        return [(cards, False) for cards in combinations(DECK, 3)]
    return [(cards[: _DEALER_CARDS_SEEN[looks_at]], make_blackjack(cards)) for cards in _DEALERS]


@lru_cache(maxsize=128)
def _values_of(measure: Measure, looks_at: LooksAt) -> tuple[NDArray[np.int8], Counts, Counts]:
    """A table of the measure by kind of box and kind of other cards, and the kind of each."""
    others = _others(looks_at)
    reading = reader_for(measure)
    boxes, box_kinds = _kinds([reading(box) for box in _BOXES])
    samples, other_kinds = _kinds([(reading(cards), fact) for cards, fact in others])
    table = [[measure.of(Sight(_BOXES[box], *others[it])) for it in samples] for box in boxes]
    return np.array(table, dtype=np.int8), box_kinds, other_kinds


def reader_for(measure: Measure) -> Callable[[Cards], Hashable]:
    """A function that gives one key to all sets of cards that the measure cannot tell apart."""
    if measure.name in FACTS:
        return lambda cards: cards if "matches" in measure.name else None
    kinds: dict[Hashable, int] = {}
    digits = dict.fromkeys(DECK, 0)
    for card in measure.faces or DECK:
        # Each kind of card is a digit in base four, which three cards cannot overflow.
        digits[card] = 4 ** kinds.setdefault(OF_CARDS[measure.name].reads(card), len(kinds))
    return lambda cards: sum(map(digits.__getitem__, cards))


def _kinds(readings: list[Hashable]) -> tuple[list[int], Counts]:
    """The place of one sample of each kind, and the kind in each place."""
    samples = {reading: place for place, reading in enumerate(readings)}
    numbers = {reading: number for number, reading in enumerate(samples)}
    return list(samples.values()), np.array([numbers[reading] for reading in readings])
