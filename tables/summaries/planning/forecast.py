"""How many players to expect, by weekday, hour and the highest minimum that they would accept."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tables.summaries.planning.history import WEEKS, Game
from tables.summaries.planning.minimums import likely_bets, minimums_for, rung_of

Array = NDArray[np.float64]

#: Each week counts for this much of the one after it.
FADING = 0.85
#: However long the tables were full, no more than this share is taken to have been turned away.
MOST_TURNED_AWAY = 0.5
#: With fewer table-hours than this, an hour counts as closed.
LEAST_OPEN = 0.5


class Forecast(NamedTuple):
    minimums: list[int]
    #: By weekday, hour and minimum: the players who sat, on average over the hour,
    players: Array
    #: those whom full tables may have turned away,
    hidden: Array
    #: and the tables open on the latest such weekday.
    tables_before: Array
    #: By weekday and hour: in how many weeks it was seen, and whether the game is expected open.
    weeks: Array
    is_open: NDArray[np.bool_]
    #: By minimum: the win to expect from one such player's round.
    win_a_round: Array
    boxes_a_player: float


def forecast_of(game: Game, today: date) -> Forecast:
    minimums = minimums_for(game.hours)
    days, hours, posted, *measures, bands = zip(*game.hours, strict=True)
    opened, full, sat, boxes, win = (np.array(each, float) for each in measures)
    bets = np.array(bands, float)
    distinct, which = np.unique(posted, return_inverse=True)
    shares, stakes = np.stack([_bands(int(each), minimums) for each in distinct], axis=1)
    at_minimum = np.eye(len(minimums))[[rung_of(each, minimums) for each in distinct]][which]
    bets_by_rung = np.einsum("hb,hbr->hr", bets, shares[which])
    bet_count = bets.sum(axis=1, keepdims=True)
    mix = np.where(bet_count > 0, ratio(bets_by_rung, bet_count), at_minimum)

    slots = (
        [((today - day).days - 1) // 7 for day in days],
        [day.weekday() for day in days],
        hours,
    )
    where = np.ravel_multi_index(slots, (WEEKS, 7, 24))

    def by_week(seconds: Array, split: Array) -> Array:
        sums = np.zeros((WEEKS * 7 * 24, len(minimums)))
        np.add.at(sums, where, split * seconds[:, None] / 3600)
        return sums.reshape(WEEKS, 7, 24, -1)

    tables, players = by_week(opened, at_minimum), by_week(sat, mix)
    was_open = tables.sum(axis=-1) >= LEAST_OPEN
    # An hour in which no table was cheap enough for somebody says nothing about them.
    affordable = np.minimum(1, tables.cumsum(axis=-1))
    weights = (FADING ** np.arange(WEEKS))[:, None, None, None] * was_open[..., None]

    def expected(seen: Array) -> Array:
        return ratio((weights * seen).sum(axis=0), (weights * affordable).sum(axis=0))

    turned_away = _turned_away(tables, by_week(full, at_minimum))
    days_open = was_open.any(axis=-1)
    latest = days_open.argmax(axis=0), np.arange(7)
    weeks = was_open.sum(axis=0)
    # The guessed bets only share out the theoretical win that each hour really recorded.
    staked = np.einsum("hb,hbr->hr", bets, stakes[which])
    won = win @ ratio(staked, staked.sum(axis=1, keepdims=True)) * (1 + (game.mistakes or 0))
    boxes_a_player = max(1, boxes.sum() / (sat.sum() or 1))
    return Forecast(
        minimums,
        expected(players),
        expected(players * turned_away / (1 - turned_away)),
        tables[latest],
        weeks,
        was_open[latest] | (2 * weeks > days_open.sum(axis=0)[:, None]),
        ratio(won, bets_by_rung.sum(axis=0)) * boxes_a_player,
        boxes_a_player,
    )


def ratio(top: Array, bottom: Array) -> Array:
    """Zero where the bottom is."""
    return top / np.where(bottom > 0, bottom, np.inf)


def _bands(posted: int, minimums: Sequence[int]) -> Array:
    """Two tables by band and rung: 1 at the rung that the band accepts, and there its mean bet.

    A band accepts only what its smallest bet reaches, and at most one rung above its own table.
    """
    tables = np.zeros((2, len(bands := likely_bets(posted)), len(minimums)))
    for band, bets in enumerate(bands):
        rung = min(rung_of(bets[0], minimums), rung_of(posted, minimums) + 1)
        tables[:, band, rung] = 1, np.mean(bets)
    return tables


def _turned_away(tables: Array, full: Array) -> Array:
    """The share of the time for which every table that a player could afford was full."""
    # Tables fill neither independently nor all at once, so the power lies between the two.
    all_full = np.minimum(1, ratio(full, tables)) ** np.sqrt(np.ceil(tables))
    blocked = np.minimum(MOST_TURNED_AWAY, all_full.cumprod(axis=-1))
    return np.where(tables.cumsum(axis=-1) > 0, blocked, 0)
