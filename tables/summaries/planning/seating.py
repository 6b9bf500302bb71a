"""What a spread of tables would earn from an hour's players.

Players take the highest minimum that they accept, until its tables reach the occupancy wanted,
and then the next one down. Of those still standing, half leave and half take any free seat.
"""

from math import comb

import numpy as np

from tables.summaries.planning.forecast import Array, Forecast, ratio
from tables.summaries.planning.pace import Pace

SHARE_WHO_SQUEEZE_IN = 0.5
#: How far a whole hour strays from its forecast, beyond the chance of single arrivals.
FORECAST_ERROR = 0.2
_FULLNESS = np.linspace(0, 1, 29)


class Seating:
    def __init__(
        self, forecast: Forecast, pace: Pace, seats: float, wanted: list[float], cost: int
    ) -> None:
        self.room = seats / forecast.boxes_a_player
        self.wanted = np.array(wanted)
        self.win_a_round = forecast.win_a_round
        self.cost = cost
        self.player_rounds = _player_rounds(pace, max(1, round(self.room)))

    def profit(self, demand: Array, tables: Array) -> Array:
        """The last axis of each is the minimum, and the others are broadcast."""
        seated, worth = self._seat(demand, tables)
        tables = np.moveaxis(tables, -1, 0)
        rounds = self._rounds(ratio(seated, tables * self.room))
        profit: Array = (tables * (rounds * ratio(worth, seated) - self.cost)).sum(axis=0)
        return profit

    def turned_away(self, demand: Array, tables: Array) -> Array:
        """How many players find no seat that suits them."""
        standing: Array = demand.sum(axis=-1) - self._seat(demand, tables)[0].sum(axis=0)
        return standing.clip(0)

    def tables_owed(self, demand: Array, most: int) -> Array:
        """The fewest tables to open at each minimum or below it, whatever others would earn.

        Players whose table would pay are owed seats at the occupancy wanted. When tables are
        too few for that, they are owed their share by head, and at least one table.
        """
        needed = demand / (self.room * self.wanted)
        pays = (demand > 0) & (self._win_of_a_table(demand, needed.round().clip(1)) >= self.cost)
        players = (demand * pays).cumsum(axis=-1)
        share = most * ratio(players, players[..., -1:])
        owed: Array = np.minimum((needed * pays).cumsum(axis=-1), share).round().clip(1)
        return owed * (players > 0)

    def places_too_many(self, demand: Array, tables: Array) -> Array:
        """Zero if the players would bring all but one table to the occupancy wanted."""
        places = self.room * self.wanted
        spare = _from_the_top(tables * places - demand) - places
        too_many: Array = (spare.clip(0) * (tables > 0)).sum(axis=-1)
        return too_many

    def _seat(self, demand: Array, tables: Array) -> tuple[Array, Array]:
        """The players seated, and the win from a round of theirs. The minimum is the first axis."""
        standing = np.broadcast_to(demand, np.broadcast_shapes(demand.shape, tables.shape))
        # With the minimum first, each sum below runs over whole rows, which is much quicker.
        standing, tables = np.moveaxis(standing, -1, 0).copy(), np.moveaxis(tables, -1, 0)
        seated, worth = np.zeros_like(standing), np.zeros_like(standing)
        for share, limits in ((1, self.wanted), (SHARE_WHO_SQUEEZE_IN, np.ones_like(self.wanted))):
            standing *= share
            for rung in reversed(range(len(limits))):
                willing = standing[rung:].sum(axis=0)
                free = np.maximum(0, tables[rung] * self.room * limits[rung] - seated[rung])
                sitting = standing[rung:] * _share_who_fit(willing, free)
                standing[rung:] -= sitting
                seated[rung] += sitting.sum(axis=0)
                worth[rung] += np.einsum("r,r...->...", self.win_a_round[rung:], sitting)
        return seated, worth

    def _win_of_a_table(self, demand: Array, tables: Array) -> Array:
        """By minimum, with its share of its own players, and higher bettors in spare places."""
        own = np.minimum(self.room, demand / tables)
        higher = _from_the_top(demand) - demand
        theirs = ratio(_from_the_top(demand * self.win_a_round) - demand * self.win_a_round, higher)
        others = np.minimum(higher, self.room * self.wanted - own).clip(0)
        worth = ratio(own * self.win_a_round + others * theirs, own + others)
        return self._rounds((own + others) / self.room) * worth

    def _rounds(self, fullness: Array) -> Array:
        return np.interp(fullness, _FULLNESS, self.player_rounds)


def _from_the_top(by_minimum: Array) -> Array:
    """The sum at each minimum and those above it."""
    return np.flip(np.flip(by_minimum, -1).cumsum(axis=-1), -1)


def _share_who_fit(players: Array, seats: Array) -> Array:
    """Their number varies about `players`, so some are left over even when the average fits."""
    # A logistic curve of this scale is close to a normal one of that standard deviation.
    scale = 0.58 * np.sqrt(players + (FORECAST_ERROR * players) ** 2) + 1e-9
    left_over = np.logaddexp(0, (players - seats) / scale)
    share: Array = 1 - left_over / np.logaddexp(0, players / scale)
    return share


def _player_rounds(pace: Pace, room: int) -> Array:
    """Players times rounds in a table's hour, at each average fullness. Seats fill by chance."""
    rounds = np.zeros_like(_FULLNESS)
    for players, an_hour in enumerate(pace.rounds_an_hour[:room], 1):
        chance = comb(room, players) * _FULLNESS**players * (1 - _FULLNESS) ** (room - players)
        rounds += chance * players * an_hour
    return rounds
