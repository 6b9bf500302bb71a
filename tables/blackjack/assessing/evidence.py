"""Adds up the evidence of shoes, so that checking after every shoe raises no false alarms.

Each shoe multiplies a stake by a factor that averages 1 at most for an honest player. The chance
that such a stake ever grows N-fold, however long it is watched, is at most 1 in N (Ville's
inequality). The stake is shared among several guesses at how a player might be gaining.
"""

from collections.abc import Iterable, Sequence
from math import exp, log

from tables.blackjack.assessing.visit import Visit

#: The share of the stake that starts at the first shoe. The rest joins later, for a learner.
FROM_THE_START = 0.8
#: A fit of p multiplies the stake by k p^(k-1): a small k is for a counter who never wavers.
SHARPNESS = (0.15, 0.3, 0.5)
#: The share of the stake that sits out each shoe, since even a counter is sometimes distracted.
HELD_BACK = 0.05
#: With fewer shoes of varied bets than this, flat bets in poor shoes prove nothing.
FEWEST_VARIED_SHOES = 2
#: A ceiling on the stake, which keeps it within a float.
_MOST = 1e200


def chance_of_counting(visits: Sequence[Visit]) -> float:
    """The most chance that an honest player's bets would ever follow the count so well."""
    if sum(visit.fit is not None for visit in visits) < FEWEST_VARIED_SHOES:
        return 1.0
    return _chance(_counting_factors(visit) for visit in visits if visit.has_count)


def chance_of_hole_card(visits: Sequence[Visit]) -> float:
    return _chance(
        [exp(min(each, log(_MOST))) for each in visit.hole_evidence]
        for visit in visits
        if visit.hole_evidence
    )


def _counting_factors(visit: Visit) -> list[float]:
    """A shoe's factors for a counter who raises bets, and for one who only sits rounds out."""
    if fit := visit.fit:
        raises = sits_out = [HELD_BACK + (1 - HELD_BACK) * k * fit ** (k - 1) for k in SHARPNESS]
    else:
        # From 1.8 for the poorest 35% of shoes to 0.2 for the richest 35%, which averages 1.
        factor = min(max(1 + (0.5 - (visit.peak or 1)) * 0.8 / 0.15, 0.2), 1.8)
        raises, sits_out = [factor] * len(SHARPNESS), [1.0] * len(SHARPNESS)
    return [*raises, *raises, *sits_out]


def _chance(shoes: Iterable[Sequence[float]]) -> float:
    stakes: list[float] = []
    most = 1.0
    for number, factors in enumerate(shoes, start=1):
        # These add up to the rest of the stake, over all shoes to come.
        joining = (1 - FROM_THE_START) / (number * (number + 1))
        stakes = [
            min((stake + joining) * factor, _MOST)
            for stake, factor in zip(
                stakes or [FROM_THE_START] * len(factors), factors, strict=True
            )
        ]
        most = max(most, sum(stakes) / len(stakes))
    return 1 / most
