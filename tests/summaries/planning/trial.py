"""Shows the planner six weeks of a simulated casino's records, and judges it on the seventh."""

from collections import Counter, defaultdict
from datetime import date, timedelta
from itertools import product
from typing import NamedTuple

from tables.summaries.planning.assumptions import Assumptions
from tables.summaries.planning.history import WEEKS, Game, PastHour
from tables.summaries.planning.plan import plan_week
from tests.summaries.planning.simulated_casino import MINIMUMS, SEATS, WEEK, Casino, Week

MONDAY = date(2026, 3, 2)


class Trial(NamedTuple):
    #: Mean absolute errors, in players seated in an hour.
    forecast_error: float
    last_weeks_error: float
    #: The week's profits, by the simulator's count.
    planned: float
    best_fixed: float
    best_rota: float
    habit: float
    #: What the planner said that it would gain over the habit.
    promised: float
    #: The shares of guests who found no seat, and first the share that the planner expected.
    lost_as_expected: float
    lost_by_plan: float
    lost_by_rota: float
    lost_by_habit: float


def trial(seed, tables=8):
    casino = Casino(seed, tables)
    *past, unplanned = (
        Week(casino, casino.guests(week), casino.habit, keeps_records=True)
        for week in range(WEEKS + 1)
    )
    # The six weeks end on a Sunday, so the plan is made on the Monday, from Tuesday to Monday.
    (plan,) = plan_week([_game(casino, past)], MONDAY, 6, Assumptions(casino.cost))
    assert tuple(plan.minimums) == MINIMUMS
    spreads, forecast, lost, wanting = {}, {}, 0, 0
    for suggestion in plan.suggestions:
        for expected in suggestion.hours:
            hour = 24 * expected.day.weekday() + (expected.hour - 6) % 24
            spreads[hour], forecast[hour] = suggestion.tables, sum(expected.players)
            lost, wanting = lost + suggestion.turned_away, wanting + forecast[hour]
            forecast[hour] -= sum(expected.hidden)
    guests, came = casino.guests(WEEKS), _players(unplanned)
    every_spread = (it for it in product(range(tables + 1), repeat=3) if sum(it) <= tables)
    fixed = {it: Week(casino, guests, lambda _, spread=it: spread) for it in every_spread}
    planned, rota = Week(casino, guests, spreads.get), _best_rota(casino, guests, fixed)
    return Trial(
        _error(forecast, came),
        _error(_players(past[-1]), came),
        planned.profit,
        max(week.profit for week in fixed.values()),
        rota.profit,
        unplanned.profit,
        sum(suggestion.gain for suggestion in plan.suggestions),
        lost / wanting,
        *(week.turned_away / len(guests) for week in (planned, rota, unplanned)),
    )


def _best_rota(casino, guests, fixed):
    """The same every day, with the fixed spread that did best in each four hours of the day."""

    def best_in(block):
        hours = [hour for hour in range(WEEK) if hour % 24 // 4 == block]
        return max(fixed, key=lambda spread: sum(fixed[spread].profits[hour] for hour in hours))

    rota = [best_in(block) for block in range(6)]
    return Week(casino, guests, lambda hour: rota[hour % 24 // 4])


def _game(casino, past):
    hours, timed = [], defaultdict(Counter)
    for number, week in enumerate(past):
        for (hour, minimum), it in week.records.items():
            day = MONDAY + timedelta(weeks=number - WEEKS, days=hour // 24)
            measures = it["open"], it["full"], it["sat"], it["sat"], it["win"]
            bets = [it[band] for band in range(4)]
            hours.append(PastHour(day, (hour + 6) % 24, minimum, *measures, bets))
        for players, it in week.timed.items():
            timed[players].update(it)
    pace = {players: (it["rounds"], it["seconds"]) for players, it in timed.items()}
    return Game("Blackjack", casino.tables, SEATS, hours, pace)


def _players(week):
    players = Counter()
    for (hour, _), record in week.records.items():
        players[hour] += record["sat"] / 3600
    return players


def _error(guessed, came):
    return sum(abs(guessed[hour] - came[hour]) for hour in range(WEEK)) / WEEK
