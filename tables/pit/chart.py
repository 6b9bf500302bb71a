"""Lays out a bar chart of amounts, for templates/charts/bars.html to draw."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from babel.numbers import format_compact_decimal

from tables.core.money import to_decimal
from tables.models import Casino

MOST_LABELS = 8
#: The share of a group's width that its bars fill.
BAR_SHARE = 0.76


class Bar(NamedTuple):
    """Places and sizes are percentages, so the chart stretches and its text does not."""

    series: str
    amount: int | None
    x: str
    y: str
    width: str
    height: str


class Group(NamedTuple):
    label: str
    is_labelled: bool
    middle: str
    bars: list[Bar]


class Tick(NamedTuple):
    label: str
    y: str
    is_zero: bool


class BarChart(NamedTuple):
    title: str
    series: list[str]
    groups: list[Group]
    ticks: list[Tick]


def bar_chart(
    title: str, labels: Sequence[str], series: Mapping[str, Sequence[int | None]]
) -> BarChart:
    """Up to three series, each with an amount in hundredths, or None, for every label."""
    amounts = [amount or 0 for each in series.values() for amount in each]
    levels = _levels(min([0, *amounts]), max([0, *amounts]))
    top, span = levels[-1], levels[-1] - levels[0]
    pitch = 1 / max(len(labels), 1)
    width = pitch * BAR_SHARE / max(len(series), 1)

    def bar(group: int, place: int, name: str) -> Bar:
        amount = series[name][group]
        x = pitch * (group + (1 - BAR_SHARE) / 2) + width * place
        y, height = (top - max(amount or 0, 0)) / span, abs(amount or 0) / span
        return Bar(name, amount, *map(_percent, (x, y, width, height)))

    every = math.ceil(len(labels) / MOST_LABELS)
    groups = [
        Group(
            label,
            index % every == 0,
            _percent(pitch * (index + 0.5)),
            [bar(index, place, name) for place, name in enumerate(series)],
        )
        for index, label in enumerate(labels)
    ]
    ticks = [Tick(_short(level), _percent((top - level) / span), level == 0) for level in levels]
    return BarChart(title, list(series), groups, ticks)


def _levels(lowest: int, highest: int) -> range:
    """About four round amounts that take in both."""
    wanted = max(highest - lowest, 400) / 4
    power = 10 ** math.floor(math.log10(wanted))
    step = next(power * times for times in (1, 2, 5, 10) if power * times >= wanted)
    bottom = lowest // step * step
    return range(bottom, max(highest, bottom + 1) + step, step)


def _percent(fraction: float) -> str:
    return f"{fraction:.2%}"


def _short(cents: int) -> str:
    locale = Casino.current().locale
    return format_compact_decimal(to_decimal(cents), locale=locale, fraction_digits=1)
