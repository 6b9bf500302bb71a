"""The worth of every hand that a player can hold, with its own cards gone from the shoe."""

from functools import cache

import numpy as np

from tables.odds.dealer import VALUES, Counts, Floats, Values, counted, ends_from
from tables.odds.stakes import DEALER_ENDS, Stakes, net_of
from tables.rules.ruleset import Rules

BUST = 22


def total_of(hand: Values) -> int:
    hard = _hard_total(hand)
    return hard + 10 if 11 in hand and hard <= 11 else hard


def _hard_total(hand: Values) -> int:
    return sum(hand) - 10 * hand.count(11)


class Hands:
    """Every unbust set of card values that can grow from `start`, numbered."""

    def __init__(self, start: Values) -> None:
        hands = [start]
        self.number = {start: 0}
        after = []
        for hand in hands:
            grown = [tuple(sorted((*hand, value))) for value in VALUES]
            for new in grown:
                if _hard_total(new) <= 21 and new not in self.number:
                    self.number[new] = len(hands)
                    hands.append(new)
            after.append([self.number.get(new, -1) for new in grown])
        #: The hand that each value makes of each hand, or -1 if it busts.
        self.after = np.array(after)
        self.counts = np.array([counted(hand) for hand in hands])
        self.totals = np.array([total_of(hand) for hand in hands])
        sizes = self.counts.sum(axis=1)
        self.longest_first = [np.flatnonzero(sizes == size) for size in np.unique(sizes)[::-1]]


hands_from = cache(Hands)


class Play:
    """Best play of those hands against one up card, from a shoe that already lacks it."""

    def __init__(self, rules: Rules, up_card: int, shoe: Counts, hands: Hands) -> None:
        self.rules = rules
        self.hands = hands
        shoes = np.maximum(shoe - hands.counts, 0)
        cards_left = shoes.sum(axis=1, keepdims=True)
        self.draws = shoes / cards_left
        self.dealer_ends = ends_from(rules, up_card, shoes)
        # A bust hand's loss can hang on a dealer blackjack, whose card the bust may have taken.
        makes_blackjack = np.array([up_card + value == 21 for value in VALUES])
        wanted = shoes[:, makes_blackjack].sum(axis=1, keepdims=True)
        self._blackjack_after_draw = (wanted - makes_blackjack) / (cards_left - 1)
        self.standing = cache(self._standing)
        self.playing_on = cache(self._playing_on)

    def two_cards(self, stakes: Stakes, hand: Values, *, may_double: bool) -> float:
        """The best of standing, hitting and doubling."""
        number, total = self.hands.number[hand], total_of(hand)
        worth = float(self.playing_on(stakes)[number])
        free = 11 not in hand and total in self.rules.free_double_totals
        if may_double and total < 21 and (free or self.rules.paid_doubles):
            doubled = stakes.doubled(free=free)
            one_card = self._drawing(doubled, np.array([number]), self.standing(doubled))
            return max(worth, float(one_card[0]))
        return worth

    def _standing(self, stakes: Stakes) -> Floats:
        nets = np.array(
            [[net_of(self.rules, stakes, total, end) for end in DEALER_ENDS] for total in range(22)]
        )
        worth: Floats = (self.dealer_ends * nets[self.hands.totals]).sum(axis=1)
        return worth

    def _playing_on(self, stakes: Stakes) -> Floats:
        worth = self.standing(stakes).copy()
        for numbers in self.hands.longest_first:
            may_hit = numbers[self.hands.totals[numbers] < 21]
            worth[may_hit] = np.maximum(worth[may_hit], self._drawing(stakes, may_hit, worth))
        return worth

    def _drawing(self, stakes: Stakes, numbers: Counts, worth_after: Floats) -> Floats:
        blackjack = self._blackjack_after_draw[numbers]
        bust = blackjack * net_of(self.rules, stakes, BUST, "blackjack")
        bust -= (1 - blackjack) * stakes.money
        after = self.hands.after[numbers]
        outcomes = np.where(after < 0, bust, worth_after[after])
        worth: Floats = (self.draws[numbers] * outcomes).sum(axis=1)
        return worth
