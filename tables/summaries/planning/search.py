"""Finds the most profitable spread for each block of hours, of those that serve its players.

`demand` is by block, hour and minimum. `counted` is 1 for each hour that a block has.
"""

from itertools import permutations

import numpy as np

from tables.summaries.planning.forecast import Array
from tables.summaries.planning.seating import Seating

#: More than any table could earn, so that a spread that breaks a rule loses to one that does not.
_PENALTY_A_PLACE = 1e12
_PENALTY_A_TABLE = 100 * _PENALTY_A_PLACE


def fitted(spread: Array, most: int) -> Array:
    """The nearest spread of whole tables, from one to `most` in all."""
    total = min(most, max(1, round(spread.sum())))
    whole: Array = np.floor(spread * min(1, total / (spread.sum() or 1)))
    while whole.sum() < total:
        whole[(spread - whole).argmax()] += 1
    return whole


def block_scores(
    seating: Seating, demand: Array, counted: Array, spreads: Array, most: int
) -> Array:
    """Profit by block and spread, if it keeps three rules.

    It opens the tables owed, is not too thin for the busiest hour, and uses no minimum at which
    nobody is expected.
    """
    usual = demand.sum(axis=1) / counted.sum(axis=1, keepdims=True)
    lacking = (seating.tables_owed(usual, most)[:, None] - spreads.cumsum(axis=-1)).clip(0)
    unasked = spreads * (usual == 0)[:, None] * usual.any(axis=-1)[:, None, None]
    hourly = seating.profit(demand[:, None], spreads[:, :, None])
    busiest = demand[np.arange(len(demand)), demand.sum(axis=-1).argmax(axis=-1)]
    penalty = _PENALTY_A_PLACE * seating.places_too_many(busiest[:, None], spreads)
    penalty += _PENALTY_A_TABLE * (lacking + unasked).sum(axis=-1)
    scores: Array = (hourly * counted[:, None]).sum(axis=-1) - penalty
    return scores


def best_spreads(seating: Seating, demand: Array, counted: Array, start: Array, most: int) -> Array:
    """Climb from `start` by opening, closing or repricing tables, until no such move gains."""
    one = np.eye(start.shape[-1])
    repricings = [to - away for to, away in permutations(one, 2)]
    moves = np.array([np.zeros(len(one)), *one, *-one, *repricings])
    spreads = start.copy()
    # A large floor first moves several tables at a time.
    for stride in (stride for stride in (27, 9, 3, 1) if stride == 1 or 6 * stride <= most):
        climbing = np.arange(len(spreads))
        while climbing.size:
            tried = spreads[climbing, None] + stride * moves
            total = tried.sum(axis=-1)
            is_possible = (tried.min(axis=-1) >= 0) & (total >= 1) & (total <= most)
            scores = block_scores(seating, demand[climbing], counted[climbing], tried.clip(0), most)
            # Staying put wins a tie, so that rounding cannot send the climb in a circle.
            scores[:, 0] += 1 + 1e-9 * abs(scores[:, 0])
            chosen = np.where(is_possible, scores, -np.inf).argmax(axis=-1)
            spreads[climbing] += stride * moves[chosen]
            climbing = climbing[chosen > 0]
    return spreads
