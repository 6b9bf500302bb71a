"""The cash thresholds as they stood at any moment, told from the office's log."""

from collections.abc import Iterable
from copy import copy
from datetime import date, datetime, timedelta
from typing import NamedTuple

from tables.log.backdating import entries_since, latest_time, misdated_spans
from tables.log.events import CasinoConfigured
from tables.models import Casino

_SETTINGS = ("cash_log_over", "cash_report_over", "cash_near_percent")


class CashLimits(NamedTuple):
    log_over: int
    just_under: int
    report_over: int


class Duties(NamedTuple):
    must_be_logged: bool
    is_just_under: bool
    must_be_reported: bool

    @classmethod
    def of(cls, sums: Iterable[tuple[int, CashLimits]]) -> "Duties":
        """What any of these sums calls for, each under its own limits."""
        sums = list(sums)
        is_reported = any(amount > limits.report_over for amount, limits in sums)
        return cls(
            any(amount > limits.log_over for amount, limits in sums),
            not is_reported and any(amount >= limits.just_under for amount, limits in sums),
            is_reported,
        )


class LimitHistory:
    """It answers for the gaming day `first`, and any later."""

    def __init__(self, first: date) -> None:
        self._casino = casino = copy(Casino.current())
        self._now = _limits_of(casino)
        #: Each former set of limits and when it ended, oldest first.
        self._former: list[tuple[datetime, CashLimits]] = []
        changes = list(entries_since(casino.day_begins(first), CasinoConfigured))
        spans = misdated_spans() if changes else []
        for change in sorted(changes, key=lambda entry: -entry.number):
            before = change.event.before
            vars(casino).update({name: before[name] for name in _SETTINGS if name in before})
            during = [span for span in spans if change.number in span.office_events]
            self._former.insert(0, (latest_time(change.at, during), _limits_of(casino)))

    @property
    def lowest(self) -> int:
        """Less than this has called for no duty at any time."""
        return min(min(limits) for limits in (self._now, *(it for _until, it in self._former)))

    def at(self, moment: datetime) -> CashLimits:
        return next((limits for until, limits in self._former if moment < until), self._now)

    def on(self, day: date) -> CashLimits:
        """Those with which a gaming day ended or, if it has not, today's."""
        return self.at(self._casino.day_begins(day + timedelta(days=1)) - timedelta.resolution)


def _limits_of(casino: Casino) -> CashLimits:
    return CashLimits(casino.cash_log_over, casino.cash_just_under, casino.cash_report_over)
