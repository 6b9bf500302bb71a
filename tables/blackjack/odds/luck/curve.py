"""The distribution of the house's luck: a bell curve, less payouts at long odds.

The payouts of each size come in a Poisson number, and the bell has the rest of the variance.
Their characteristic function is inverted by Davies's series (Biometrika 60, 1973). A saddlepoint
would smooth over the gap between a day with a jackpot and a day without.
"""

import math
from collections.abc import Sequence

import numpy as np

#: A bell too narrow for so many terms, beside a vast jackpot, is widened.
_MOST_TERMS = 20_000


class Curve:
    def __init__(self, variance: float, payouts: Sequence[tuple[float, float]]) -> None:
        """Each of `payouts` is how many to expect, and their size."""
        largest = max((size for _times, size in payouts), default=0)
        #: By Bernstein's inequality, luck goes further than this once in millions at most.
        self.reach = 6 * math.sqrt(variance) + 11 * largest
        rest = variance - sum(times * size**2 for times, size in payouts)
        bell = max(math.sqrt(max(rest, 0)), 2 * self.reach / _MOST_TERMS)
        # The bell damps every later term to less than a hundred-millionth.
        halves = np.arange(math.ceil(2 * self.reach / bell)) + 0.5
        self._ts = ts = halves * math.pi / self.reach
        cumulant = -((bell * ts) ** 2) / 2 + 0j
        for times, size in payouts:
            cumulant += times * (np.exp(-1j * size * ts) - 1 + 1j * size * ts)
        self._terms = np.exp(cumulant) / (math.pi * halves)

    def below(self, luck: float) -> float:
        """The chance of less luck than this."""
        if abs(luck) >= self.reach:
            return float(luck > 0)
        chance = 0.5 - float((self._terms * np.exp(-1j * luck * self._ts)).imag.sum())
        return min(max(chance, 0.0), 1.0)

    def quantile(self, chance: float) -> float:
        low, high = -self.reach, self.reach
        for _halving in range(48):
            middle = (low + high) / 2
            if high - low < 0.1:
                break
            low, high = (middle, high) if self.below(middle) < chance else (low, middle)
        return middle
