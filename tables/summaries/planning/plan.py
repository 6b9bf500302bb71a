"""The seven days from tomorrow, in blocks of hours that a pit can staff."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from itertools import groupby

import numpy as np

from tables.summaries.planning.assumptions import Assumptions, guessed_for
from tables.summaries.planning.forecast import Array, Forecast, forecast_of
from tables.summaries.planning.history import Game
from tables.summaries.planning.pace import pace_of
from tables.summaries.planning.search import best_spreads, block_scores, fitted
from tables.summaries.planning.seating import Seating
from tables.summaries.planning.suggestions import ExpectedHour, GamePlan, Suggestion

#: Half a shift.
BLOCK_HOURS = 4
#: A change must gain this share of one table's cost over its hours, to be worth the trouble.
WORTH_A_CHANGE = 0.1

Block = list[ExpectedHour]


def plan_week(
    games: Sequence[Game], today: date, first_hour: int, assumptions: Assumptions
) -> list[GamePlan]:
    """`first_hour` is the clock hour in which a gaming day starts."""
    forecasts = [(game, forecast_of(game, today)) for game in games if game.hours and game.tables]
    assumed = assumptions.over(guessed_for(games))
    cost, percent_at = assumed.cost or 0, dict(assumed.occupancy)
    plans = []
    for game, forecast in forecasts:
        blocks = list(_blocks(forecast, today, first_hour))
        if not (blocks and forecast.win_a_round.any()):
            continue
        pace, minimums = pace_of(game), forecast.minimums
        wanted = [percent_at[minimum] for minimum in minimums]
        seating = Seating(forecast, pace, game.seats, [it / 100 for it in wanted], cost)
        advice = _joined(_suggestions(blocks, forecast, seating, game.tables))
        plans.append(GamePlan(game, minimums, wanted, cost, pace, advice))
    return plans


def _blocks(forecast: Forecast, today: date, first_hour: int) -> Iterator[Block]:
    for day in (today + timedelta(days=ahead) for ahead in range(1, 8)):
        for start in range(first_hour, first_hour + 24, BLOCK_HOURS):
            slots = [(day.weekday(), hour % 24) for hour in range(start, start + BLOCK_HOURS)]
            for is_open, run in groupby(slots, lambda slot: forecast.is_open[slot]):
                if is_open:
                    yield [_expected(forecast, day, hour) for _, hour in run]


def _expected(forecast: Forecast, day: date, hour: int) -> ExpectedHour:
    slot = day.weekday(), hour
    sat, hidden = forecast.players[slot], forecast.hidden[slot]
    weeks = int(forecast.weeks[slot])
    return ExpectedHour(day, hour, (sat + hidden).tolist(), hidden.tolist(), weeks)


def _suggestions(
    blocks: list[Block], forecast: Forecast, seating: Seating, most: int
) -> Iterator[Suggestion]:
    demand, before = np.zeros((2, len(blocks), BLOCK_HOURS, len(forecast.minimums)))
    counted = np.zeros((len(blocks), BLOCK_HOURS))
    for index, block in enumerate(blocks):
        for place, hour in enumerate(block):
            demand[index, place] = hour.players
            before[index, place] = forecast.tables_before[hour.day.weekday(), hour.hour]
            counted[index, place] = 1
    lengths = counted.sum(axis=1)
    usual = before.sum(axis=1) / lengths[:, None]
    as_before = np.array([fitted(spread, most) for spread in usual])
    trouble = WORTH_A_CHANGE * seating.cost * lengths
    best = best_spreads(seating, demand, counted, as_before, most)
    _steady(best, block_scores(seating, demand, counted, best[None], most), trouble)
    hourly = seating.profit(demand, best[:, None]) - seating.profit(demand, before)
    gains = (hourly * counted).sum(axis=1)
    lost = seating.turned_away(demand, best[:, None]).sum(axis=1) / lengths
    lost_before = seating.turned_away(demand, before).sum(axis=1) / lengths
    for index, block in enumerate(blocks):
        is_forced = before[index].sum(axis=-1).max().round() > most
        is_better = gains[index] > trouble[index] and (best[index] != as_before[index]).any()
        is_change = bool(is_forced or is_better)
        yield Suggestion(
            block,
            (best if is_change else as_before)[index].astype(int).tolist(),
            usual[index].tolist(),
            _whole(gains[index]) if is_change else 0,
            is_change,
            float((lost if is_change else lost_before)[index]),
            float(lost_before[index]),
        )


def _steady(spreads: Array, scores: Array, trouble: Array) -> None:
    """Keep a spread into the next block if that loses little. `scores` is by block and spread."""
    kept, found = 0, spreads.copy()
    for index in range(1, len(spreads)):
        if scores[index, index] - scores[index, kept] > trouble[index]:
            kept = index
        spreads[index] = found[kept]


def _joined(suggestions: Iterator[Suggestion]) -> list[Suggestion]:
    joined: list[Suggestion] = []
    for each in suggestions:
        if joined and _continues(last := joined[-1], each):
            joined[-1] = _as_one(last, each)
        else:
            joined.append(each)
    return joined


def _as_one(first: Suggestion, then: Suggestion) -> Suggestion:
    lengths = len(first.hours), len(then.hours)
    averages = {
        name: np.average([getattr(first, name), getattr(then, name)], 0, lengths).tolist()
        for name in ("tables_before", "turned_away", "turned_away_before")
    }
    return first._replace(hours=first.hours + then.hours, gain=first.gain + then.gain, **averages)


def _continues(last: Suggestion, then: Suggestion) -> bool:
    is_same = (last.day, last.tables, last.is_change) == (then.day, then.tables, then.is_change)
    return is_same and (last.hours[-1].hour + 1) % 24 == then.hours[0].hour


def _whole(cents: float) -> int:
    """An estimate has no use for cents."""
    return 100 * round(cents / 100)
