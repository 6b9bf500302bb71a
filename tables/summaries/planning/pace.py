"""How many rounds an hour a table deals, by its number of players."""

from math import ceil
from typing import NamedTuple

from tables.summaries.planning.history import Game

#: For one to seven players of blackjack, as commonly quoted from Kilby.
PUBLISHED = (209, 139, 105, 84, 70, 60, 52)
ENOUGH_ROUNDS = 100


class Pace(NamedTuple):
    #: From one player to a full table.
    rounds_an_hour: list[float]
    #: The numbers of players for which the casino has too few rounds of its own.
    borrowed: list[int]


def pace_of(game: Game) -> Pace:
    sizes = range(1, ceil(game.seats) + 1)
    if game.is_rated:
        bets = sum(sum(hour.bets) for hour in game.hours)
        box_seconds = sum(hour.box_seconds for hour in game.hours)
        return Pace([3600 * bets / (box_seconds or 1) for _ in sizes], [])
    own = {
        players: 3600 * rounds / seconds
        for players, (rounds, seconds) in game.timed_rounds.items()
        if players in sizes and rounds >= ENOUGH_ROUNDS and seconds
    }
    # Unscaled, a borrowed figure could make a slow casino's fuller table seem the quicker one.
    scale = sum(own.values()) / sum(map(_published, own)) if own else 1
    return Pace(
        [own.get(players, scale * _published(players)) for players in sizes],
        [players for players in sizes if players not in own],
    )


def _published(players: int) -> float:
    known = min(players, len(PUBLISHED))
    return PUBLISHED[known - 1] * known / players
