"""The week as a grid of weekdays and hours, with each cell shaded by its figure."""

from collections.abc import Callable, Mapping
from math import ceil
from typing import NamedTuple

from django.utils.dates import WEEKDAYS, WEEKDAYS_ABBR
from django.utils.translation import gettext

from tables.summaries.hours.demand import Demand, WeekHour
from tables.wording.sentences import number_text

#: As many as the style sheet has.
SHADES = 5


class Cell(NamedTuple):
    text: str = ""
    #: From 1, or 0 for an hour with no figure.
    shade: int = 0


class Line(NamedTuple):
    weekday: str
    short_weekday: str
    cells: list[Cell]


class Chart(NamedTuple):
    name: str
    title: str
    about: str
    #: The cell with the highest figure, in words.
    peak: str
    lines: list[Line]


def charts_of(
    week: Mapping[WeekHour, Demand], passed: Mapping[WeekHour, int], hours: list[int]
) -> list[Chart]:
    tables = {at: it.open_seconds / passed[at] for at, it in week.items() if passed.get(at)}
    occupancy = {at: 100 * it.occupancy for at, it in week.items() if it.occupancy is not None}
    bets = {at: it.bet_in_minimums for at, it in week.items() if it.bet_in_minimums is not None}
    low_bet = min(bets.values(), default=1)
    # One very large bet must not leave every other hour in the first shade.
    high_bet = sorted(bets.values())[len(bets) * 19 // 20] if bets else 1
    return [
        Chart(
            "tables",
            gettext("Tables open"),
            gettext("On average, through the hour."),
            *_grid(tables, hours, _tenths, 0, max(tables.values(), default=0)),
        ),
        Chart(
            "occupancy",
            gettext("Occupancy"),
            gettext("The share of the open tables' boxes that were played."),
            *_grid(occupancy, hours, lambda it: f"{number_text(it)}%", 0, 100),
        ),
        Chart(
            "bets",
            gettext("Bets against the minimum"),
            gettext("The average bet, in minimums. Well above 1, a higher minimum may hold."),
            *_grid(bets, hours, lambda it: f"{_tenths(it)}×", low_bet, high_bet),
        ),
    ]


def _grid(
    figures: Mapping[WeekHour, float],
    hours: list[int],
    text_of: Callable[[float], str],
    low: float,
    high: float,
) -> tuple[str, list[Line]]:
    def cell(at: WeekHour) -> Cell:
        if at not in figures:
            return Cell()
        shade = ceil(SHADES * (figures[at] - low) / (high - low)) if high > low else 1
        return Cell(text_of(figures[at]), min(max(shade, 1), SHADES))

    lines = [
        Line(str(name), str(WEEKDAYS_ABBR[day]), [cell((day, hour)) for hour in hours])
        for day, name in WEEKDAYS.items()
    ]
    if not any(figures.values()):
        return "", lines
    day, hour = top = max(figures, key=figures.__getitem__)
    highest = text_of(figures[top])
    if (times := [*map(text_of, figures.values())].count(highest)) > 1:
        peak = gettext("Highest: {figure}, in {count} hours of the week.")
    else:
        peak = gettext("Highest: {figure}, on {weekday} at {hour:02}:00.")
    return peak.format(figure=highest, count=times, weekday=WEEKDAYS[day], hour=hour), lines


def _tenths(figure: float) -> str:
    return number_text(figure, 1 if figure < 99.95 else 0)
