"""Arithmetic on the spells for which one person was seated, which may overlap."""

from collections.abc import Iterable
from datetime import datetime, timedelta

#: From when, until when.
Spell = tuple[datetime, datetime]


def joined(spells: Iterable[Spell], across: timedelta = timedelta()) -> list[Spell]:
    """In order. Those that overlap, or are less than `across` apart, become one."""
    runs: list[Spell] = []
    for start, end in sorted(spells):
        if runs and start < runs[-1][1] + across:
            runs[-1] = runs[-1][0], max(runs[-1][1], end)
        else:
            runs.append((start, end))
    return runs


def time_between(spells: Iterable[Spell], since: datetime, until: datetime) -> timedelta:
    """No moment counts twice."""
    parts = (min(end, until) - max(start, since) for start, end in joined(spells))
    return sum((part for part in parts if part > timedelta()), timedelta())


def time_without_a_break(spells: Iterable[Spell], now: datetime, rest: timedelta) -> timedelta:
    """An absence shorter than `rest` is no break, and counts too."""
    start, _end = joined([*spells, (now, now)], across=rest)[-1]
    return max(now - start, timedelta())
