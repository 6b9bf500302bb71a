"""The casino's own settings: one row."""

import time
from datetime import UTC, date, datetime, timedelta
from datetime import time as time_of_day
from typing import Any, ClassVar
from zoneinfo import ZoneInfo

from django.db import models
from django.utils.translation import gettext_lazy as _

from tables.models.fields import MoneyField
from tables.models.log import LogKeeper

#: Every command reads these settings, so each process keeps them for this long.
CACHE_SECONDS = 2.0

#: As long as a round's record of its shift may be.
LONGEST_SHIFT_NAME = 20


def usual_chips() -> list[int]:
    return [50, 100, 500, 2_500, 10_000, 50_000, 100_000]


def usual_shifts() -> list[dict[str, str]]:
    return [
        {"name": "Day", "starts": "06:00"},
        {"name": "Swing", "starts": "14:00"},
        {"name": "Grave", "starts": "22:00"},
    ]


class Casino(LogKeeper):
    name = models.CharField(_("name"), max_length=80, default="Cutcard")
    is_demo = models.BooleanField(default=False, editable=False)
    currency = models.CharField(_("currency"), max_length=3, default="USD")
    locale = models.CharField(_("locale"), max_length=20, default="en_US")
    time_zone = models.CharField(_("time zone"), max_length=64, default="UTC")
    day_starts = models.TimeField(_("gaming day starts"), default=time_of_day(6))
    shifts = models.JSONField(_("shifts"), default=usual_shifts)
    chips = models.JSONField(_("chips"), default=usual_chips)

    cash_log_over = MoneyField(_("log one person's cash over"), default=300_000)
    cash_report_over = MoneyField(_("report one person's cash over"), default=1_000_000)
    large_bet = MoneyField(_("alert on a bet of"), default=100_000)
    large_payout = MoneyField(_("alert on a payout of"), default=250_000)
    low_tray = MoneyField(_("alert on a tray below"), default=500_000)
    large_variance = MoneyField(_("alert on a variance of"), default=2_500)
    breach_count = models.PositiveSmallIntegerField(_("alert on this many refusals"), default=3)
    breach_seconds = models.PositiveIntegerField(_("within this many seconds"), default=300)
    stall_seconds = models.PositiveIntegerField(_("a round stalls after, in seconds"), default=180)
    offline_seconds = models.PositiveIntegerField(_("a device is offline after"), default=10)
    misread_percent = models.PositiveSmallIntegerField(_("alert on misreads, in %"), default=5)

    _cached: ClassVar[tuple[float, "Casino"] | None] = None

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_casino")]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        super().save(*args, **kwargs)
        Casino.forget()

    @classmethod
    def current(cls) -> "Casino":
        """For reading only. To change the settings, lock the row."""
        cached = Casino._cached
        if cached is None or time.monotonic() - cached[0] > CACHE_SECONDS:
            cached = Casino._cached = (time.monotonic(), cls.objects.get_or_create(id=1)[0])
        return cached[1]

    @classmethod
    def forget(cls) -> None:
        Casino._cached = None

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    def day_begins(self, day: date) -> datetime:
        """In UTC: subtracting one local time from another ignores a change of the clocks."""
        return datetime.combine(day, self.day_starts, self.zone).astimezone(UTC)

    def gaming_day(self, at: datetime) -> date:
        day = at.astimezone(self.zone).date()
        return day if at >= self.day_begins(day) else day - timedelta(days=1)

    def shift(self, at: datetime) -> str:
        clock = at.astimezone(self.zone).strftime("%H:%M")
        shifts = sorted(self.shifts, key=lambda shift: shift["starts"])
        begun = [shift for shift in shifts if shift["starts"] <= clock]
        return str((begun or shifts)[-1]["name"])
