"""How far a side bet's returns may stray by chance alone.

A bell curve would cry wolf at the first win of 800 to 1. Chernoff's bound uses the paytable
itself and holds for any number of bets: for every t > 0, a total return X reaches
(ln E[exp(tX)] + ln(1 / risk)) / t with a chance of `risk` at most.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tables.blackjack.odds.figures import SideBetOdds

#: The chance of falling out of the range at either end.
RISK = 0.005


class Bets(NamedTuple):
    """So many independent bets, all of one stake and paytable."""

    times: float
    stake: int
    odds: SideBetOdds


def range_of_returns(bets: Sequence[Bets]) -> tuple[float, float]:
    """The least and the most that the bets should return in all, stakes included."""
    spread = math.sqrt(sum(each.times * each.stake**2 * each.odds.variance for each in bets))
    if not spread:
        certain = sum(each.times * each.stake * each.odds.returns for each in bets)
        return certain, certain
    # Every t gives a true bound, so a grid around the best for a bell curve is enough.
    ts = np.geomspace(1e-3, 1e3, 240) / spread
    most = sum(each.times * max(_returns(each)) for each in bets)
    return max(-_bound(bets, -ts), 0.0), min(_bound(bets, ts), most)


def _bound(bets: Sequence[Bets], ts: np.ndarray) -> float:
    cumulant = np.zeros_like(ts)
    for each in bets:
        wins = [line.chance for line in each.odds.lines if line.chance]
        exponents = np.log([max(1 - sum(wins), 1e-300), *wins]) + np.outer(ts, _returns(each))
        cumulant += each.times * np.logaddexp.reduce(exponents, axis=1)
    return float(np.min((cumulant - math.log(RISK)) / np.abs(ts)))


def _returns(bets: Bets) -> list[float]:
    """What one bet can return: nothing, or the payout of each line that can come."""
    return [0, *(bets.stake * (line.multiple + 1) for line in bets.odds.lines if line.chance)]
