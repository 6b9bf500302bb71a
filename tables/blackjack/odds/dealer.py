"""How the dealer's hand ends, exactly, from thousands of part-dealt shoes at once."""

from functools import cache
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from tables.blackjack.odds.allowed import Values
from tables.blackjack.odds.stakes import DEALER_ENDS, add_card, dealer_end
from tables.blackjack.rules.ruleset import CLASSIC, Rules

Floats = NDArray[np.float64]
#: Cards counted by value, in the order of VALUES, along the last axis.
Counts = NDArray[np.int64]

VALUES = range(2, 12)


def counted(cards: Values) -> Counts:
    return np.array([cards.count(value) for value in VALUES])


def full_shoe(decks: int) -> Counts:
    return np.array([decks * (16 if value == 10 else 4) for value in VALUES])


class _Drawing(NamedTuple):
    """A dealer's hand that must take a card."""

    #: The cards drawn after the up card, as a column of counts.
    drawn: Floats
    size: int
    #: Places in VALUES, each with the place in DEALER_ENDS that it leads to.
    ending: list[tuple[int, int]]
    #: The other places, each with the number of the hand that it makes.
    going_on: list[tuple[int, int]]


def ends_from(rules: Rules, up_card: int, shoes: Counts) -> Floats:
    """For each shoe, which lacks the up card, the chance of each of DEALER_ENDS."""
    copies = np.ascontiguousarray(shoes.T, dtype=np.float64)
    cards_left = copies.sum(axis=0)
    ends = np.zeros((len(DEALER_ENDS), len(shoes)))
    chances, next_card = {0: np.ones(len(shoes))}, np.empty_like(copies)
    hands = _hands(rules.dealer_hits_soft_17, up_card)
    for number, (drawn, size, ending, going_on) in enumerate(hands):
        np.subtract(copies, drawn, out=next_card)
        next_card *= chances.pop(number) / (cards_left - size)
        for place, end in ending:
            ends[end] += next_card[place]
        for place, grown in going_on:
            chances[grown] = chances.get(grown, 0) + next_card[place]
    return ends.T


@cache
def _hands(hits_soft_17: bool, up_card: int) -> list[_Drawing]:
    """The dealer's unfinished hands, shortest first. The order of a hand's cards is ignored."""
    rules = replace(CLASSIC, dealer_hits_soft_17=hits_soft_17)
    found: list[tuple[Values, int, bool]] = [((), up_card, up_card == 11)]
    numbers: dict[Values, int] = {}
    hands = []
    for drawn, total, soft in found:
        hand = _Drawing(counted(drawn)[:, None].astype(float), len(drawn), [], [])
        for place, value in enumerate(VALUES):
            new_total, new_soft = add_card(total, soft, value)
            if end := dealer_end(rules, new_total, soft=new_soft, cards=len(drawn) + 2):
                hand.ending.append((place, DEALER_ENDS.index(end)))
                continue
            grown = tuple(sorted((*drawn, value)))
            if grown not in numbers:
                numbers[grown] = len(found)
                found.append((grown, new_total, new_soft))
            hand.going_on.append((place, numbers[grown]))
        hands.append(hand)
    return hands
