"""Which of a player's bets in a shoe are laid against its count.

Nobody can bet behind an empty box, so a front who sits out poor shoes would make those behind
look like counters. Only what a player was free to choose is weighed.
"""

from collections import defaultdict

import numpy as np

from tables.blackjack.assessing import counting
from tables.blackjack.assessing.choices import PricedRound
from tables.blackjack.assessing.visit import Visit, Worth
from tables.blackjack.rules.slots import FRONT, Slot, box_in, place_in


def weigh_bets(visits: dict[str, Visit], rounds: list[PricedRound]) -> None:
    """Set each visit's `fit` or `peak`."""
    seen = np.array([priced.seen for priced in rounds])
    counts = counting.ShoeCounts(rounds[0].dealt.rules.decks, seen)
    by_rounds: dict[tuple[int, ...], dict[str, list[int]]] = defaultdict(dict)
    hindered = set()
    for player in visits:
        worths = [part.worths if (part := each.parts.get(player)) else {} for each in rounds]
        if gaps := _behind_empty_boxes(worths, rounds):
            hindered.add(player)
        bets = _freely_chosen(worths, gaps, rounds)
        by_rounds[tuple(bets)][player] = list(bets.values())
    for indexes, columns in by_rounds.items():
        weighed = counts.weigh(np.array(list(columns.values())).T, list(indexes))
        for player, (fit, peak) in zip(columns, weighed, strict=True):
            if fit is None and player in hindered:
                # They might have raised in the rounds that they missed, so assume the worst fit.
                visits[player].fit = 1.0
            else:
                visits[player].fit, visits[player].peak = fit, peak


def _behind_empty_boxes(worths: list[dict[Slot, Worth]], rounds: list[PricedRound]) -> set[Slot]:
    """The player's places behind a box that was not played in every round."""
    behind = {slot for each in worths for slot in each if place_in(slot) != FRONT}
    return {it for it in behind if any(box_in(it) not in each.live_boxes for each in rounds)}


def _freely_chosen(
    worths: list[dict[Slot, Worth]], gaps: set[Slot], rounds: list[PricedRound]
) -> dict[int, int]:
    """What a player staked in all, by the round's index.

    Either the bets in `gaps` are left out, or else the rounds in which one of those boxes was
    empty: whichever leaves more of how the player's bets varied.
    """
    in_every_round = {
        index: sum(worth.bets for slot, worth in each.items() if slot not in gaps)
        for index, each in enumerate(worths)
    }
    if not gaps:
        return in_every_round
    on_every_box = {
        index: sum(worth.bets for worth in worths[index].values())
        for index, each in enumerate(rounds)
        if each.live_boxes.issuperset(map(box_in, gaps))
    }
    if len(on_every_box) < counting.FEWEST_ROUNDS:
        return in_every_round
    return max(in_every_round, on_every_box, key=lambda it: len(it) * np.var(list(it.values())))
