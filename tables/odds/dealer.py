"""How the dealer's hand ends, exactly, from thousands of part-dealt shoes at once."""

from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from tables.odds.stakes import DEALER_ENDS, add_card, dealer_end
from tables.rules.ruleset import Rules

Floats = NDArray[np.float64]
#: Cards counted by value, in the order of VALUES, along the last axis.
Counts = NDArray[np.int64]
#: Cards by value, in rising order.
Values = tuple[int, ...]

VALUES = range(2, 12)


def counted(cards: Values) -> Counts:
    return np.array([cards.count(value) for value in VALUES])


def full_shoe(decks: int) -> Counts:
    return np.array([decks * (16 if value == 10 else 4) for value in VALUES])


def ends_from(rules: Rules, up_card: int, shoes: Counts) -> Floats:
    """For each shoe, which lacks the up card, the chance of each of DEALER_ENDS."""
    copies = np.ascontiguousarray(shoes.T, dtype=np.float64)
    cards_left = copies.sum(axis=0)
    ends = {end: np.zeros(len(shoes)) for end in DEALER_ENDS}
    # The same cards in another order leave the same shoe, so such hands are merged.
    drawing: dict[tuple[Values, int, bool], Floats]
    drawing = {((), up_card, up_card == 11): np.ones(len(shoes))}
    while drawing:
        earlier, drawing = drawing, defaultdict(lambda: np.zeros(len(shoes)))
        for (drawn, total, soft), chance in earlier.items():
            next_card = (copies - counted(drawn)[:, None]) * (chance / (cards_left - len(drawn)))
            for value, chance_after in zip(VALUES, next_card, strict=True):
                new_total, new_soft = add_card(total, soft, value)
                if end := dealer_end(rules, new_total, soft=new_soft, cards=len(drawn) + 2):
                    ends[end] += chance_after
                else:
                    drawing[tuple(sorted((*drawn, value))), new_total, new_soft] += chance_after
    return np.column_stack(list(ends.values()))
