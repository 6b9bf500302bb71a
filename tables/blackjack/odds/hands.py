"""The worth of every hand that a player can hold, with its own cards gone from the shoe."""

from functools import cache, lru_cache

import numpy as np
from msgspec.structs import replace

from tables.blackjack.odds.allowed import Values, allowed, hand_of
from tables.blackjack.odds.dealer import VALUES, Counts, Floats, counted, ends_from
from tables.blackjack.odds.stakes import DEALER_ENDS, Stakes, net_of
from tables.blackjack.rules.ruleset import CLASSIC, Rules

BUST = 22
STAND, HIT, DOUBLE = range(3)


class Hands:
    """Every unbust set of card values that can grow from `start`, numbered.

    A start of one card is half of a split pair.
    """

    def __init__(self, start: Values) -> None:
        hands = [start]
        self.number = {start: 0}
        self.on_the_felt = [hand_of(start, from_split=bool(start))]
        after = []
        for hand, lying in zip(hands, self.on_the_felt, strict=True):
            grown = [tuple(sorted((*hand, value))) for value in VALUES]
            for value, new in zip(VALUES, grown, strict=True):
                if sum(new) - 10 * new.count(11) <= 21 and new not in self.number:
                    self.number[new] = len(hands)
                    hands.append(new)
                    self.on_the_felt.append(lying.holding(lying.cards + hand_of((value,)).cards))
            after.append([self.number.get(new, -1) for new in grown])
        #: The hand that each value makes of each hand, or -1 if it busts.
        self.after = np.array(after)
        self.counts = np.array([counted(hand) for hand in hands])
        self.totals = np.array([hand.total for hand in self.on_the_felt])
        sizes = self.counts.sum(axis=1)
        self.longest_first = [np.flatnonzero(sizes == size) for size in np.unique(sizes)[::-1]]


hands_from = cache(Hands)


class Choices:
    """What a rule set lets each of the `Hands` do."""

    def __init__(self, rules: Rules, start: Values) -> None:
        self.rules = rules
        self.hands = hands_from(start)
        each = [allowed(rules, hand) for hand in self.hands.on_the_felt]
        self.hit = np.array([it.hit for it in each])
        self.free_double = np.array([it.double == "free" for it in each])
        self.paid_double = np.array([it.double == "paid" for it in each])
        self.is_charlie = np.array([it.is_charlie for it in each])


class Play:
    """Best play of the `Hands` against one up card, from a shoe that already lacks it."""

    def __init__(self, choices: Choices, up_card: int, shoe: Counts) -> None:
        self.choices = choices
        self.rules = choices.rules
        self.hands = hands = choices.hands
        shoes = np.maximum(shoe - hands.counts, 0)
        cards_left = shoes.sum(axis=1, keepdims=True)
        self.draws = shoes / cards_left
        self.dealer_ends = _dealer_ends(self.rules.dealer_hits_soft_17, up_card, tuple(shoe), hands)
        self.dealer_blackjack = self.dealer_ends[:, DEALER_ENDS.index("blackjack")]
        # A bust hand's loss can hang on a dealer blackjack, whose card the bust may have taken.
        makes_blackjack = np.array([up_card + value == 21 for value in VALUES])
        wanted = shoes[:, makes_blackjack].sum(axis=1, keepdims=True)
        self._blackjack_after_draw = (wanted - makes_blackjack) / (cards_left - 1)
        self.standing = cache(self._standing)
        self.playing_on = cache(self._playing_on)

    def worth(self, stakes: Stakes, hand: Values) -> float:
        """The best of standing, hitting and doubling."""
        return float(self.playing_on(stakes)[:, self.hands.number[hand]].max())

    def taking_one_card(self, stakes: Stakes, hand: Values) -> float:
        numbers = np.array([self.hands.number[hand]])
        return float(self._drawing(stakes, numbers, self.standing(stakes))[0])

    def _standing(self, stakes: Stakes) -> Floats:
        nets = np.array(
            [[net_of(self.rules, stakes, total, end) for end in DEALER_ENDS] for total in range(22)]
        )[self.hands.totals]
        nets[self.choices.is_charlie] = [
            net_of(self.rules, stakes, 21, end, is_charlie=True) for end in DEALER_ENDS
        ]
        worth: Floats = (self.dealer_ends * nets).sum(axis=1)
        return worth

    def _playing_on(self, stakes: Stakes) -> Floats:
        """A row each for STAND, HIT and DOUBLE."""
        worths = np.full((3, len(self.hands.totals)), -np.inf)
        worths[STAND] = self.standing(stakes)
        for free, may in ((True, self.choices.free_double), (False, self.choices.paid_double)):
            if may.any():
                doubled, numbers = stakes.doubled(free=free), np.flatnonzero(may)
                worths[DOUBLE, numbers] = self._drawing(doubled, numbers, self.standing(doubled))
        best = worths.max(axis=0)
        for of_a_size in self.hands.longest_first:
            numbers = of_a_size[self.choices.hit[of_a_size]]
            worths[HIT, numbers] = self._drawing(stakes, numbers, best)
            best[numbers] = np.maximum(best[numbers], worths[HIT, numbers])
        return worths

    def _drawing(self, stakes: Stakes, numbers: Counts, worth_after: Floats) -> Floats:
        blackjack = self._blackjack_after_draw[numbers]
        bust = blackjack * net_of(self.rules, stakes, BUST, "blackjack")
        bust -= (1 - blackjack) * stakes.money
        after = self.hands.after[numbers]
        outcomes = np.where(after < 0, bust, worth_after[after])
        worth: Floats = (self.draws[numbers] * outcomes).sum(axis=1)
        return worth


# This is most of the work, and most options do not change it. A shoe takes 110 entries.
@lru_cache(maxsize=330)
def _dealer_ends(hits_soft_17: bool, up_card: int, shoe: Values, hands: Hands) -> Floats:
    rules = replace(CLASSIC, dealer_hits_soft_17=hits_soft_17)
    return ends_from(rules, up_card, np.maximum(np.array(shoe) - hands.counts, 0))
