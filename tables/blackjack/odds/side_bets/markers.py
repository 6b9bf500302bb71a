"""Bets on a box's Free Bet markers, whose number depends on how the box is played."""

from collections import Counter
from functools import cache

import numpy as np

from tables.blackjack.odds.allowed import Values
from tables.blackjack.odds.dealer import VALUES, Floats
from tables.blackjack.odds.hands import DOUBLE, HIT, Play
from tables.blackjack.odds.main_game import UpCard, deals
from tables.blackjack.odds.stakes import ORIGINAL_BET, Stakes, split_stakes
from tables.blackjack.rules.ruleset import MOST_MARKERS, Rules

_NONE = np.eye(MOST_MARKERS + 1)[0]


def marker_chances(rules: Rules, *, every_offer: bool) -> list[float]:
    """The chance of each number of markers, from none up.

    The box is played as is best for its main bet, except that with `every_offer` it turns down
    nothing that is free, and splits where it could also double.
    """
    chances = np.zeros(MOST_MARKERS + 1)
    doubling = cache(lambda play: _free_doubles(play, ORIGINAL_BET, every_offer))
    for against, hand, chance in deals(rules):
        choices, number = against.first_choices(hand), against.play.hands.number[hand]
        choice = max(choices, key=choices.__getitem__)
        if every_offer and "split" in choices and split_stakes(rules, hand[0]).markers:
            choice = "split"
        elif every_offer and against.play.choices.free_double[number]:
            choice = "play"
        if choice == "split":
            chances += chance * _SplitMarkers(against, hand[0], every_offer).chances()
        elif choice == "play":
            chances[1] += chance * doubling(against.play)[number]
    chances[0] = 1 - chances[1:].sum()
    return [float(chance) for chance in chances]


def _survives_the_peek(play: Play) -> Floats:
    return 1 - play.dealer_blackjack * play.rules.hole_card


def _free_doubles(play: Play, stakes: Stakes, every_offer: bool) -> Floats:
    """For each hand, the chance that the round goes on and it doubles free, now or after hits."""
    best = play.playing_on(stakes).argmax(axis=0)
    takes = play.choices.free_double & (every_offer | (best == DOUBLE))
    chances: Floats = takes * _survives_the_peek(play)
    hits = (best == HIT) & ~takes
    for of_a_size in play.hands.longest_first:
        numbers = of_a_size[hits[of_a_size]]
        after = play.hands.after[numbers]
        chances[numbers] = (play.draws[numbers] * np.where(after < 0, 0, chances[after])).sum(1)
    return chances


def _one_more(chances: Floats) -> Floats:
    return np.concatenate(([0], chances[:-1]))


class _SplitMarkers:
    """Follows the second card of each hand, counting together the values that lead alike."""

    def __init__(self, against: UpCard, value: int, every_offer: bool) -> None:
        self.split = split = against.split_of(value)
        self.is_free = bool(split.new_stakes.markers)
        self.always_resplits = every_offer and self.is_free
        survives = _survives_the_peek(split.play)
        doubling = [
            _free_doubles(split.play, stakes, every_offer) / survives
            for stakes in (ORIGINAL_BET, split.new_stakes)
        ]
        kinds = Counter[tuple[bool, bool, float, float]]()
        for second, copies in zip(VALUES, split.shoe.tolist(), strict=True):
            number = split.play.hands.number[tuple(sorted((value, second)))]
            ends_round = split.rules.hole_card and against.up_card + second == 21
            kinds[second == value, ends_round, doubling[0][number], doubling[1][number]] += copies
        self.kinds, self.copies = list(kinds), tuple(kinds.values())
        self.following = cache(self._following)

    def chances(self) -> Floats:
        """The chance of each number of markers. The chance that the peek ends it is left out."""
        after = self.following((ORIGINAL_BET, self.split.new_stakes), 2, 0, self.copies)
        return _one_more(after) if self.is_free else after

    def _following(
        self, waiting: tuple[Stakes, ...], hands: int, paired: int, left: Values
    ) -> Floats:
        if not waiting:
            ending = sum(copies for kind, copies in zip(self.kinds, left, strict=True) if kind[1])
            survives: Floats = _NONE * (1 - ending / sum(left))
            return survives
        chances = np.zeros(MOST_MARKERS + 1)
        for place, (is_pair, _ends_round, on_first, on_new) in enumerate(self.kinds):
            if left[place] <= 0:
                continue
            fewer = (*left[:place], left[place] - 1, *left[place + 1 :])
            marker: float
            if is_pair and self._resplits(waiting, hands, paired, sum(self.copies) - sum(left)):
                resplit = (waiting[0], self.split.new_stakes, *waiting[1:])
                after, marker = self.following(resplit, hands + 1, paired + 1, fewer), self.is_free
            else:
                after = self.following(waiting[1:], hands, paired + is_pair, fewer)
                marker = on_first if waiting[0].is_first else on_new
            chances += left[place] / sum(left) * (marker * _one_more(after) + (1 - marker) * after)
        return chances

    def _resplits(self, waiting: tuple[Stakes, ...], hands: int, paired: int, drawn: int) -> bool:
        choices = self.split.choices_on_a_pair(waiting, hands, paired, drawn)
        return "split" in choices and (self.always_resplits or choices["split"] > choices["play"])
