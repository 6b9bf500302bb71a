"""How far a dealt win may stray from its theory by chance, given the stakes really played.

Luck is the house's: dealt win - theoretical win - mistakes. Amounts are hundredths.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Self

import msgspec
from msgspec import Struct

from tables.blackjack.odds.figures import Odds
from tables.blackjack.rules.settlement import MAIN

if TYPE_CHECKING:
    from tables.blackjack.odds.luck.curve import Curve

#: A wager's round, box, kind and first stake.
Staked = tuple[int, int, str, int]

#: The share of honest results that fall outside the range, at its two ends together.
OUTSIDE = 0.05
#: A line that pays so many to one is too lopsided for a bell curve.
_LONG_ODDS = 5
#: Payouts are kept in bands, so many to each doubling of their size.
_BANDS = 3


class Exposure(Struct, frozen=True, omit_defaults=True):
    """What was left to chance in some rounds. Those of different rounds add up."""

    #: The variance of the dealt win.
    variance: float = 0.0
    #: By band of size: how many payouts at long odds to expect, and the sum of their squares.
    payouts: dict[int, tuple[float, float]] = {}

    def __add__(self, other: "Exposure") -> "Exposure":
        return Exposure.total((self, other))

    @classmethod
    def total(cls, parts: Iterable["Exposure"]) -> Self:
        variance, payouts = 0.0, dict[int, tuple[float, float]]()
        for part in parts:
            variance += part.variance
            for band, (times, squares) in part.payouts.items():
                so_far = payouts.get(band, (0.0, 0.0))
                payouts[band] = so_far[0] + times, so_far[1] + squares
        return cls(variance, payouts)

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        return msgspec.convert(stored, cls, str_keys=True)

    def as_json(self) -> dict[str, Any]:
        """For a JSON column, from which it comes back equal. No play is `{}`."""
        stored: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(self))
        return stored

    @property
    def standard_deviation(self) -> int:
        return round(math.sqrt(self.variance))

    @property
    def range(self) -> tuple[int, int]:
        """The least and the most luck of 95 honest results in 100. Long odds stretch the least."""
        if not self.variance:
            return 0, 0
        curve = self._curve()
        return round(curve.quantile(OUTSIDE / 2)), round(curve.quantile(1 - OUTSIDE / 2))

    def chance(self, luck: float) -> float:
        """The chance of luck at least as far out, either way: twice the chance on its own side.

        So it is under 5% just when the luck is outside the range. With no play it is 1.
        """
        if not self.variance:
            return 1.0
        below = self._curve().below(luck)
        return 2 * min(below, 1 - below)

    def _curve(self) -> "Curve":
        # Loaded on first use, so that a server that only adds up does without NumPy.
        from tables.blackjack.odds.luck.curve import Curve

        sizes = [(times, math.sqrt(squares / times)) for times, squares in self.payouts.values()]
        return Curve(self.variance, sizes)


def exposure_of(wagers: Iterable[Staked], odds: Odds) -> Exposure:
    """The exposure of whole rounds under one rule set. The wagers may come in any order.

    Leave out dead hands. Bets for the dealer are passed over, since they are tips, and so is
    insurance, which takes about as much swing from the main bet as it adds.
    """
    rounds: dict[int, Counter[tuple[int, str]]] = defaultdict(Counter)
    for round_, box, kind, stake in wagers:
        if stake and (kind == MAIN or kind in odds.side_bets):
            # Bets behind ride on the front's cards, as one larger bet would.
            rounds[round_][box, kind] += stake
    variance, side_stakes = 0.0, Counter[tuple[str, int]]()
    for stakes in rounds.values():
        main = [stake for (_box, kind), stake in stakes.items() if kind == MAIN]
        variance += 0.82 * sum(stake**2 for stake in main) + 0.48 * sum(main) ** 2
        for (_box, kind), stake in stakes.items():
            if kind != MAIN:
                variance += stake**2 * odds.side_bets[kind].variance
                side_stakes[kind, stake] += 1
    return Exposure(variance) + Exposure.total(
        _paying(times * line.chance, stake * line.multiple)
        for (kind, stake), times in sorted(side_stakes.items())
        for line in odds.side_bets[kind].lines
        if line.chance and line.multiple >= _LONG_ODDS
    )


def _paying(times: float, payout: float) -> Exposure:
    return Exposure(payouts={round(_BANDS * math.log2(payout)): (times, times * payout**2)})
