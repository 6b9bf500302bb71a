"""The house edge: every deal from a fresh shoe, each played as well as its own cards allow."""

from functools import cache
from itertools import combinations_with_replacement

import numpy as np

from tables.odds.dealer import VALUES, Counts, Values, counted, ends_from, full_shoe
from tables.odds.hands import Play, hands_from, total_of
from tables.odds.stakes import DEALER_ENDS, ORIGINAL_BET, Stakes, split_stakes
from tables.rules.ruleset import Rules


def house_edge(rules: Rules, removed: Values = ()) -> float:
    """What one box loses in a round on average, in original bets, without insurance."""
    shoe = full_shoe(rules.decks) - counted(removed)
    return -sum(
        _chance_of((up_card,), shoe) * _UpCard(rules, up_card, shoe).worth() for up_card in VALUES
    )


def dealer_ends(rules: Rules) -> dict[str, float]:
    """How the dealer's hand ends if it is always drawn out."""
    shoe = full_shoe(rules.decks)
    chances = np.zeros(len(DEALER_ENDS))
    for up_card in VALUES:
        ends = ends_from(rules, up_card, shoe - np.array([counted((up_card,))]))
        chances += _chance_of((up_card,), shoe) * ends[0]
    return dict(zip(DEALER_ENDS, chances.tolist(), strict=True))


def _chance_of(cards: Values, shoe: Counts) -> float:
    """Of drawing these values, in this order."""
    chance = 1.0
    for drawn, value in enumerate(cards):
        left = shoe[VALUES.index(value)] - cards[:drawn].count(value)
        chance *= float(left / (shoe.sum() - drawn))
    return chance


class _UpCard:
    def __init__(self, rules: Rules, up_card: int, shoe: Counts) -> None:
        self.rules = rules
        self.up_card = up_card
        self.shoe = shoe - counted((up_card,))
        self.play = Play(rules, up_card, self.shoe, hands_from(()))

    def worth(self) -> float:
        return sum(
            len(set(hand)) * _chance_of(hand, self.shoe) * self._first_two(hand)
            for hand in combinations_with_replacement(VALUES, 2)
        )

    def _first_two(self, hand: Values) -> float:
        ends = self.play.dealer_ends[self.play.hands.number[hand]]
        dealer_blackjack = float(ends[DEALER_ENDS.index("blackjack")])
        if total_of(hand) == 21:
            wins, to = self.rules.blackjack_odds
            return (1 - dealer_blackjack) * wins / to
        choices = [self.play.two_cards(ORIGINAL_BET, hand, may_double=True)]
        if self.rules.surrender:
            choices.append(-0.5 - 0.5 * dealer_blackjack)
        if hand[0] == hand[1]:
            choices.append(_Split(self, hand[0]).worth())
        return max(choices)


class _Split:
    """A split pair. Each hand is valued with both of the pair's cards gone from the shoe.

    A hand's play ignores what the other hands drew, so on average their cards do not change its
    worth. That is exact for two hands. With resplits it is the method's one approximation.
    """

    def __init__(self, against: _UpCard, value: int) -> None:
        self.rules = rules = against.rules
        self.value = value
        self.new_stakes = split_stakes(rules, value)
        self.most_hands = 2 if value == 11 and not rules.resplit_aces else rules.max_hands
        shoe = against.shoe - counted((value,))
        self.play = Play(rules, against.up_card, shoe, hands_from((value,)))
        self.shoe = shoe - counted((value,))
        self.unpaired = cache(self._unpaired)

    def worth(self) -> float:
        return self._playing((ORIGINAL_BET, self.new_stakes), hands=2, paired=0, drawn=0)

    def _playing(self, waiting: tuple[Stakes, ...], hands: int, paired: int, drawn: int) -> float:
        """The hands still waiting for a second card, after `paired` of `drawn` such cards."""
        if not waiting:
            return 0.0
        stakes, later = waiting[0], waiting[1:]
        pairs_left = max(self.shoe[VALUES.index(self.value)] - paired, 0)
        chance_of_pair = float(pairs_left / (self.shoe.sum() - drawn))
        unpaired = self.unpaired(stakes) + self._playing(later, hands, paired, drawn + 1)
        pair = self._with(stakes, self.value) + self._playing(later, hands, paired + 1, drawn + 1)
        if hands < self.most_hands:
            resplit = (stakes, self.new_stakes, *later)
            pair = max(pair, self._playing(resplit, hands + 1, paired + 1, drawn + 1))
        return chance_of_pair * pair + (1 - chance_of_pair) * unpaired

    def _unpaired(self, stakes: Stakes) -> float:
        others = [value for value in VALUES if value != self.value]
        copies = [self.shoe[VALUES.index(value)] for value in others]
        return float(np.average([self._with(stakes, value) for value in others], weights=copies))

    def _with(self, stakes: Stakes, second: int) -> float:
        hand = tuple(sorted((self.value, second)))
        if self.value == 11 and not self.rules.split_aces_draw:
            return float(self.play.standing(stakes)[self.play.hands.number[hand]])
        return self.play.two_cards(stakes, hand, may_double=self.rules.double_after_split)
