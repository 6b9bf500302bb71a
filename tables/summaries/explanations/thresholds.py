"""The threshold that each month is held to. It is read from the office's log of the settings."""

from datetime import date, timedelta

from tables.forms.fields import today
from tables.log.events import CasinoConfigured
from tables.log.reading import entries_of_kind
from tables.models import Casino

SETTING = "explain_hold_points"


def months_after(month: date, months: int) -> date:
    year, index = divmod(month.year * 12 + month.month - 1 + months, 12)
    return date(year, index + 1, 1)


def last_day_of(month: date) -> date:
    return months_after(month, 1) - timedelta(days=1)


def thresholds_by_month() -> dict[date, int]:
    """Each month's strictest threshold from its first day to the end of the month after it.

    So raising or removing the threshold excuses no month that has begun, and choosing one reaches
    back to last month and no further. A month that had none is left out.
    """
    this_month = today().replace(day=1)
    chosen = [*_choices(), (this_month, Casino.current().explain_hold_points)]
    ends = [month for month, _points in chosen[1:]] + [this_month]
    thresholds: dict[date, int] = {}
    for (began, points), ended in zip(chosen, ends, strict=True):
        # A clock that was wrong may have dated the choices out of order.
        month = months_after(min(began, this_month), -1)
        while points and month <= min(max(began, ended), this_month):
            thresholds[month] = min(points, thresholds.get(month, points))
            month = months_after(month, 1)
    return dict(sorted(thresholds.items()))


def has_ever_asked() -> bool:
    return bool(Casino.current().explain_hold_points or _choices())


def _choices() -> list[tuple[date, int]]:
    """Each threshold that was chosen, with the month in which it was. 0 is none."""
    entries = sorted(entries_of_kind(CasinoConfigured), key=lambda entry: entry.number)
    return [
        (Casino.current().gaming_day(entry.at).replace(day=1), entry.event.after[SETTING])
        for entry in entries
        if SETTING in entry.event.after
    ]
