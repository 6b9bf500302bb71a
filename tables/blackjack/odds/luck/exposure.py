"""How far a dealt win may stray from its theory by chance, given the stakes really played.

Luck is the house's: dealt win - theoretical win - mistakes. Amounts are hundredths.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import chain
from operator import mul
from typing import TYPE_CHECKING, Any, Self

import msgspec
from msgspec import Struct

from tables.blackjack.odds.figures import Odds
from tables.blackjack.rules.settlement import INSURANCE

if TYPE_CHECKING:
    from tables.blackjack.odds.luck.curve import Curve

#: A wager's round, box, kind and first stake.
Staked = tuple[int, int, str, int]

#: Stakes by their kind's place in `Swings.kinds`, and the same as a key.
_Stakes = dict[int, int]
_Layout = tuple[tuple[int, int], ...]

#: The share of honest results that fall outside the range, at its two ends together.
OUTSIDE = 0.05
#: A line that pays so many to one is too lopsided for a bell curve.
_LONG_ODDS = 5
#: Payouts are kept in bands, so many to each doubling of their size.
_BANDS = 3
#: Insurance pays 2 to 1.
_INSURANCE_RETURNS = 3
#: Against an ace, a main bet does so many units worse if the dealer has a blackjack than if not.
_BLACKJACK_COSTS = 0.88


class Exposure(Struct, frozen=True):
    """What was left to chance in some rounds. Those of different rounds add up."""

    #: The variance of the dealt win.
    variance: float = 0.0
    #: By band of size: how many payouts at long odds to expect, and the sum of their squares.
    payouts: dict[int, tuple[float, float]] = {}
    #: What luck comes to on average.
    mean: float = 0.0

    def __add__(self, other: "Exposure") -> "Exposure":
        return Exposure.total((self, other))

    @classmethod
    def total(cls, parts: Iterable["Exposure"]) -> Self:
        variance, mean, payouts = 0.0, 0.0, dict[int, tuple[float, float]]()
        for part in parts:
            variance += part.variance
            mean += part.mean
            for band, (times, squares) in part.payouts.items():
                so_far = payouts.get(band, (0.0, 0.0))
                payouts[band] = so_far[0] + times, so_far[1] + squares
        return cls(variance, payouts, mean)

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        return msgspec.convert(stored, cls, str_keys=True)

    def as_json(self) -> dict[str, Any]:
        """For a JSON column, from which it comes back equal."""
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
        least, most = map(self._curve().quantile, (OUTSIDE / 2, 1 - OUTSIDE / 2))
        return round(self.mean + least), round(self.mean + most)

    def chance(self, luck: float) -> float:
        """The chance of luck at least as far out, either way: twice the chance on its own side.

        So it is under 5% just when the luck is outside the range. With no play it is 1.
        """
        if not self.variance:
            return 1.0
        below = self._curve().below(luck - self.mean)
        return 2 * min(below, 1 - below)

    def _curve(self) -> "Curve":
        # Loaded on first use, so that a server that only adds up does without NumPy.
        from tables.blackjack.odds.luck.curve import Curve

        sizes = [(times, math.sqrt(squares / times)) for times, squares in self.payouts.values()]
        return Curve(self.variance, sizes)


def exposure_of(wagers: Iterable[Staked], odds: Odds) -> Exposure:
    """The exposure of whole rounds under one rule set. The wagers may come in any order.

    Leave out dead hands. Bets for the dealer are passed over, since they are tips.
    """
    swings = odds.swings
    boxes, tables = _layouts(wagers, (*swings.kinds, INSURANCE))
    same_box, other_box = (_with_insurance(it, odds) for it in (swings.same_box, swings.other_box))
    # All of a table's stakes vary together as different boxes do, and each box's own vary more.
    variance = (
        _variance(tables, other_box) + _variance(boxes, same_box) - _variance(boxes, other_box)
    )
    together = {kind: tables if kind in swings.on_dealer else boxes for kind in odds.side_bets}
    return Exposure(max(variance, 0.0)) + Exposure.total(
        _paying(times * line.chance, stake * line.multiple)
        for kind, layouts in together.items()
        for stake, times in _stakes_on(swings.kinds.index(kind), layouts)
        for line in odds.side_bets[kind].lines
        if line.chance and line.multiple >= _LONG_ODDS
    )


def _with_insurance(covariances: list[list[float]], odds: Odds) -> list[list[float]]:
    """Adds a last row and column. Insurance wins on every box at once, when main bets lose.

    It is taken to be against an ace, and to have no bearing on side bets.
    """
    wins = (1 - odds.insurance_edge) / _INSURANCE_RETURNS
    spread = wins * (1 - wins) * _INSURANCE_RETURNS
    with_others = [-spread * _BLACKJACK_COSTS, *[0.0] * (len(covariances) - 1)]
    rows = [[*row, last] for row, last in zip(covariances, with_others, strict=True)]
    return [*rows, [*with_others, spread * _INSURANCE_RETURNS]]


def _layouts(
    wagers: Iterable[Staked], kinds: tuple[str, ...]
) -> tuple[Counter[_Layout], Counter[_Layout]]:
    """How often each set of stakes lay on one box, and how often on the whole table."""
    places = {kind: place for place, kind in enumerate(kinds)}
    rounds: dict[int, dict[int, _Stakes]] = defaultdict(lambda: defaultdict(dict))
    for round_, box, kind, stake in wagers:
        if stake and (place := places.get(kind)) is not None:
            # Bets behind ride on the front's cards, as one larger bet would.
            on_box = rounds[round_][box]
            on_box[place] = on_box.get(place, 0) + stake
    boxes, tables = Counter[_Layout](), Counter[_Layout]()
    for on_boxes in rounds.values():
        on_table: _Stakes = {}
        for on_box in on_boxes.values():
            boxes[tuple(on_box.items())] += 1
            for place, stake in on_box.items():
                on_table[place] = on_table.get(place, 0) + stake
        tables[tuple(on_table.items())] += 1
    return boxes, tables


def _stakes_on(place: int, layouts: Counter[_Layout]) -> list[tuple[int, int]]:
    """Each stake on one kind of wager, and how often it was made."""
    stakes = Counter[int]()
    for layout, times in layouts.items():
        if stake := dict(layout).get(place):
            stakes[stake] += times
    return sorted(stakes.items())


def _variance(layouts: Counter[_Layout], covariances: list[list[float]]) -> float:
    # Whole numbers and `fsum` give the same figure whatever the order of the wagers.
    products = [[0] * len(covariances) for _row in covariances]
    for layout, times in layouts.items():
        for place, stake in layout:
            for other, other_stake in layout:
                products[place][other] += times * stake * other_stake
    return math.fsum(map(mul, chain(*products), chain(*covariances)))


def _paying(times: float, payout: float) -> Exposure:
    return Exposure(payouts={round(_BANDS * math.log2(payout)): (times, times * payout**2)})
