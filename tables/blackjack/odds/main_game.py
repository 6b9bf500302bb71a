"""The house edge: every deal from a fresh shoe, each played as well as its own cards allow."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np

from tables.blackjack.odds.allowed import Values, hand_of, price_of
from tables.blackjack.odds.dealer import VALUES, Counts, counted, ends_from, full_shoe
from tables.blackjack.odds.hands import Choices, Play
from tables.blackjack.odds.stakes import (
    DEALER_ENDS,
    ORIGINAL_BET,
    Stakes,
    split_stakes,
    surrender_worth,
)
from tables.blackjack.rules.ruleset import Rules


class MainGame(NamedTuple):
    """See `Odds`, whose fields these are."""

    house_edge: float
    blackjack_chance: float
    surrenders: tuple[tuple[float, float], ...]


def house_edge(rules: Rules, removed: Values = ()) -> float:
    """What one box loses in a round on average, in original bets, without insurance."""
    return main_game(rules, removed).house_edge


def main_game(rules: Rules, removed: Values = ()) -> MainGame:
    worths, blackjack_chance, surrenders = [], 0.0, []
    for against, hand, chance in deals(rules, removed):
        choices, dealer_blackjack = against.first_choices(hand), against.dealer_blackjack(hand)
        worths.append(chance * max(choices.values()))
        if sum(hand) == 21:
            blackjack_chance += chance * (1 - dealer_blackjack)
        if (surrendering := choices.pop("surrender", None)) is not None:
            comes_to_it = 1 - dealer_blackjack * rules.hole_card
            refund = 0.5 + (max(choices.values()) - surrendering) / comes_to_it
            if refund < 1:
                surrenders.append((chance * comes_to_it, refund))
    return MainGame(-sum(worths), blackjack_chance, tuple(surrenders))


def deals(rules: Rules, removed: Values = ()) -> Iterator[tuple["UpCard", Values, float]]:
    """Each up card with each two cards for the box, and their chance."""
    shoe = full_shoe(rules.decks) - counted(removed)
    choices = {start: Choices(rules, start) for start in [(), *((value,) for value in VALUES)]}
    for up_card in VALUES:
        against = UpCard(choices, up_card, shoe)
        for hand in combinations_with_replacement(VALUES, 2):
            yield against, hand, len(set(hand)) * _chance_of((up_card, *hand), shoe)


def dealer_ends(rules: Rules) -> dict[str, float]:
    """How the dealer's hand ends if it is always drawn out."""
    shoe = full_shoe(rules.decks)
    chances = np.zeros(len(DEALER_ENDS))
    for up_card in VALUES:
        ends = ends_from(rules, up_card, shoe - np.array([counted((up_card,))]))
        chances += _chance_of((up_card,), shoe) * ends[0]
    return dict(zip(DEALER_ENDS, chances.tolist(), strict=True))


def _chance_of(cards: Values, shoe: Counts) -> float:
    """The chance of drawing these values in this order."""
    chance = 1.0
    for drawn, value in enumerate(cards):
        left = shoe[VALUES.index(value)] - cards[:drawn].count(value)
        chance *= float(left / (shoe.sum() - drawn))
    return chance


class UpCard:
    def __init__(self, choices: dict[Values, Choices], up_card: int, shoe: Counts) -> None:
        self.choices = choices
        self.rules = choices[()].rules
        self.up_card = up_card
        self.shoe = shoe - counted((up_card,))
        self.play = Play(choices[()], up_card, self.shoe)
        self.split_of = cache(lambda value: Split(self, value))

    def dealer_blackjack(self, hand: Values) -> float:
        return float(self.play.dealer_blackjack[self.play.hands.number[hand]])

    def first_choices(self, hand: Values) -> dict[str, float]:
        """The worth of each way to begin. "play" is the best of standing, hitting and doubling."""
        lying = hand_of(hand)
        dealer_blackjack = self.dealer_blackjack(hand)
        if lying.is_blackjack:
            wins, to = self.rules.blackjack_odds
            return {"play": (1 - dealer_blackjack) * wins / to}
        choices = {"play": self.play.worth(ORIGINAL_BET, hand)}
        if price_of("surrender", self.rules, lying, up_card=self.up_card):
            choices["surrender"] = surrender_worth(self.rules, dealer_blackjack)
        if price_of("split", self.rules, lying):
            choices["split"] = self.split_of(hand[0]).worth()
        return choices


class Split:
    """A split pair. Each hand is valued with both of the pair's cards gone from the shoe.

    A hand's play ignores what the other hands drew, so on average their cards do not change its
    worth. That is exact for two hands. With resplits it is the method's one approximation.
    """

    def __init__(self, against: UpCard, value: int) -> None:
        self.rules = against.rules
        self.value = value
        self.new_stakes = split_stakes(self.rules, value)
        shoe = against.shoe - counted((value,))
        self.play = Play(against.choices[value,], against.up_card, shoe)
        self.shoe = shoe - counted((value,))
        self.unpaired = cache(self._unpaired)
        self.playing = cache(self._playing)

    def worth(self) -> float:
        return self.playing((ORIGINAL_BET, self.new_stakes), 2, 0, 0)

    def may_resplit(self, hands: int) -> bool:
        pair = hand_of((self.value, self.value), from_split=True)
        return bool(price_of("split", self.rules, pair, hands=hands))

    def choices_on_a_pair(
        self, waiting: tuple[Stakes, ...], hands: int, paired: int, drawn: int
    ) -> dict[str, float]:
        """The worth of each choice when the first waiting hand has been paired again."""
        stakes, later = waiting[0], waiting[1:]
        rest = self.playing(later, hands, paired + 1, drawn + 1)
        choices = {"play": self._with(stakes, self.value) + rest}
        if self.may_resplit(hands):
            resplit = (stakes, self.new_stakes, *later)
            choices["split"] = self.playing(resplit, hands + 1, paired + 1, drawn + 1)
        return choices

    def _playing(self, waiting: tuple[Stakes, ...], hands: int, paired: int, drawn: int) -> float:
        """The worth of the hands that await a second card, after `paired` of `drawn` paired."""
        if not waiting:
            return 0.0
        pairs_left = max(self.shoe[VALUES.index(self.value)] - paired, 0)
        chance_of_pair = float(pairs_left / (self.shoe.sum() - drawn))
        unpaired = self.unpaired(waiting[0]) + self.playing(waiting[1:], hands, paired, drawn + 1)
        pair = max(self.choices_on_a_pair(waiting, hands, paired, drawn).values())
        return chance_of_pair * pair + (1 - chance_of_pair) * unpaired

    def _unpaired(self, stakes: Stakes) -> float:
        others = [value for value in VALUES if value != self.value]
        copies = [self.shoe[VALUES.index(value)] for value in others]
        return float(np.average([self._with(stakes, value) for value in others], weights=copies))

    def _with(self, stakes: Stakes, second: int) -> float:
        return self.play.worth(stakes, tuple(sorted((self.value, second))))
