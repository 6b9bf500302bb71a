"""The minimums that a plan may use, and which of them a bettor would accept."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise

from tables.summaries.planning.history import BAND_TOPS, PastHour

FEWEST, MOST = 3, 5
_USUAL_MINIMUMS = [step * 10**power for power in range(16) for step in (10, 25, 50)]
_USUAL_BETS = [step * 10**power for power in range(16) for step in (10, 15, 20, 25, 50)]


def by_use(hours: Iterable[PastHour]) -> list[int]:
    """The minimums that were posted, from the one that was open longest."""
    used: dict[int, float] = defaultdict(float)
    for hour in hours:
        used[hour.minimum] += hour.open_seconds
    return sorted(used, key=lambda minimum: (-used[minimum], minimum))


def minimums_for(hours: Iterable[PastHour]) -> list[int]:
    """The most used, and the next usual one up if there are few. Nothing is known of lower."""
    chosen = sorted(by_use(hours)[:MOST])
    higher = [minimum for minimum in _USUAL_MINIMUMS if minimum > chosen[-1]]
    return chosen + higher[:1] if len(chosen) < FEWEST else chosen


def rung_of(amount: float, minimums: Sequence[int]) -> int:
    """The index of the highest minimum that an amount reaches, or else of the lowest."""
    return max(0, bisect_right(minimums, amount) - 1)


def likely_bets(minimum: int) -> list[list[int]]:
    """For each band at a table with this minimum, the round amounts that its bets stand for."""
    tops = [minimum * top for top in BAND_TOPS]
    above = [
        [bet for bet in _USUAL_BETS if low < bet <= top] or [top] for low, top in pairwise(tops)
    ]
    return [[minimum], *above]
