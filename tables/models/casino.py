"""The casino's own settings: one row."""

import secrets
import time
from datetime import date, datetime, timedelta
from datetime import time as time_of_day
from functools import cached_property
from typing import Any, ClassVar
from zoneinfo import ZoneInfo

import msgspec
from django.db import models
from django.utils.translation import gettext_lazy as _

from tables.core.refusal import Refusal, gettext_noop
from tables.models.fields import MoneyField
from tables.models.gaming_hours import GamingHours, ShiftSpan
from tables.models.ledger import PaperKind
from tables.models.log import LogKeeper
from tables.models.record import Record

#: Every command reads these settings, so each process keeps them for this long.
CACHE_SECONDS = 2.0

#: As long as a round's record of its shift may be.
LONGEST_SHIFT_NAME = 20

#: The house's rules that are off at 0, and otherwise looser as they rise.
HOUSE_CEILINGS = ("break_after_minutes", "most_hours_a_day", "most_hours_a_week", "cash_cap")
#: The house's rules that are looser as they fall.
HOUSE_FLOORS = ("break_minutes", "is_card_only", "loosening_hours")
HOUSE_RULES = (*HOUSE_CEILINGS, *HOUSE_FLOORS)
LONGEST_HELP = 300


def usual_chips() -> list[int]:
    return [50, 100, 500, 2_500, 10_000, 50_000, 100_000]


def usual_shifts() -> list[dict[str, str]]:
    return [
        {"name": "Day", "starts": "06:00"},
        {"name": "Swing", "starts": "14:00"},
        {"name": "Grave", "starts": "22:00"},
    ]


class Casino(LogKeeper, Record):
    #: Goes into each record's digest, so that nobody who has only the log can guess a record.
    salt = models.CharField(max_length=64, default=secrets.token_hex, editable=False)
    name = models.CharField(_("name"), max_length=80, default="Cutcard")
    is_demo = models.BooleanField(default=False, editable=False)
    currency = models.CharField(_("currency"), max_length=3, default="USD")
    locale = models.CharField(_("locale"), max_length=20, default="en_US")
    time_zone = models.CharField(_("time zone"), max_length=64, default="UTC")
    day_starts = models.TimeField(_("gaming day starts"), default=time_of_day(6))
    shifts = models.JSONField(_("shifts"), default=usual_shifts)
    #: The `GamingHours` of earlier days, oldest first.
    former_hours = models.JSONField(default=list, editable=False)
    chips = models.JSONField(_("chips"), default=usual_chips)

    cage_signs = models.BooleanField(_("the cage signs for fills and credits"), default=True)
    count_room = models.BooleanField(_("somebody else enters the drop"), default=True)
    blind_counts = models.BooleanField(_("counts are blind"), default=True)
    assesses_play = models.BooleanField(_("assess players' play"), default=False)
    watches_for_harm = models.BooleanField(_("watch for signs of harm"), default=False)
    #: How far a game's hold may stray in a month before a manager must explain it. 0 is off.
    explain_hold_points = models.PositiveSmallIntegerField(
        _("explain a month's hold that is out by, in points"), default=0
    )

    takes_loan = models.BooleanField(_("loans"), default=False)
    takes_front_money = models.BooleanField(_("front money"), default=True)
    takes_coupon = models.BooleanField(_("coupons"), default=True)

    cash_log_over = MoneyField(_("log one person's cash over"), default=300_000)
    cash_report_over = MoneyField(_("report one person's cash over"), default=1_000_000)
    cash_near_percent = models.PositiveSmallIntegerField(_("flag cash from, in %"), default=90)
    large_bet = MoneyField(_("alert on a bet of"), default=100_000)
    large_payout = MoneyField(_("alert on a payout of"), default=250_000)
    low_tray = MoneyField(_("alert on a tray below"), default=500_000)
    large_variance = MoneyField(_("alert on a variance of"), default=2_500)
    #: 0 is off.
    large_swing = MoneyField(_("alert on a swing of"), default=0)
    breach_count = models.PositiveSmallIntegerField(_("alert on this many refusals"), default=3)
    breach_seconds = models.PositiveIntegerField(_("within this many seconds"), default=300)
    stall_seconds = models.PositiveIntegerField(_("a round stalls after, in seconds"), default=180)
    offline_seconds = models.PositiveIntegerField(_("a device is offline after"), default=10)
    misread_percent = models.PositiveSmallIntegerField(_("alert on misreads, in %"), default=5)
    #: 0 is off.
    full_table_minutes = models.PositiveSmallIntegerField(_("suggest a table after"), default=0)

    #: At 0, the plan guesses it.
    table_hour_cost = MoneyField(_("cost of a table-hour"), default=0)
    #: Pairs of a minimum and a percentage of its boxes.
    occupancy_wanted = models.JSONField(_("occupancy wanted"), default=list)

    #: 0 is off.
    dealer_break_after_minutes = models.PositiveSmallIntegerField(
        _("a dealer's break is due after, in minutes"), default=0
    )
    dealer_break_minutes = models.PositiveSmallIntegerField(
        _("a dealer's break is at least, in minutes"), default=10
    )

    # The house's limits on every player. 0 is off.
    break_after_minutes = models.PositiveSmallIntegerField(
        _("a break is due after, in minutes"), default=0
    )
    break_minutes = models.PositiveSmallIntegerField(_("a break lasts, in minutes"), default=15)
    most_hours_a_day = models.PositiveSmallIntegerField(_("most hours in 24"), default=0)
    most_hours_a_week = models.PositiveSmallIntegerField(_("most hours in 7 days"), default=0)
    cash_cap = MoneyField(_("most cash bought in a day"), default=0)
    is_card_only = models.BooleanField(_("play by card only"), default=False)
    loosening_hours = models.PositiveSmallIntegerField(
        _("loosening a limit waits, in hours"), default=24
    )
    help_message = models.CharField(_("help message"), max_length=LONGEST_HELP, blank=True)
    #: By language code, for those who read in another than the casino's own.
    help_translations = models.JSONField(_("help message's translations"), default=dict, blank=True)

    _cached: ClassVar[tuple[float, "Casino"] | None] = None

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_casino")]

    def __str__(self) -> str:
        return self.name

    def save(self, **options: Any) -> None:
        super().save(**options)
        Casino.forget()

    @classmethod
    def unstamped(cls) -> list[str]:
        return ["salt", "log_length", "log_head"]

    @classmethod
    def current(cls) -> "Casino":
        """The settings, for reading only. To change them, use `lock`."""
        cached = Casino._cached
        if cached is None or time.monotonic() - cached[0] > CACHE_SECONDS:
            cached = Casino._cached = (time.monotonic(), cls.objects.get_or_create(id=1)[0])
        return cached[1]

    @classmethod
    def lock(cls) -> "Casino":
        """Until the transaction ends, whatever belongs to no table waits its turn."""
        return cls.objects.select_for_update().get_or_create(id=1)[0]

    @classmethod
    def forget(cls) -> None:
        Casino._cached = None

    def help_in(self, language: str) -> str:
        return str(self.help_translations.get(language, self.help_message))

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def paper_kinds(self) -> list[str]:
        return [kind for kind in PaperKind.values if getattr(self, f"takes_{kind}")]

    @property
    def cash_just_under(self) -> int:
        """From this much up to the reporting limit, one person's cash is flagged."""
        return self.cash_report_over * self.cash_near_percent // 100

    def hours_on(self, day: date) -> GamingHours:
        for hours in self._former_hours:
            if day <= hours.last_day:
                return hours
        return GamingHours(self.time_zone, self.day_starts, self.shifts)

    def day_begins(self, day: date) -> datetime:
        return self.hours_on(day).day_begins(day)

    def gaming_day(self, at: datetime) -> date:
        day = at.astimezone(self.zone).date()
        while at < self.day_begins(day):
            day -= timedelta(days=1)
        # Only a day that keeps another time zone's hours can begin before its own date.
        while self.former_hours and at >= self.day_begins(day + timedelta(days=1)):
            day += timedelta(days=1)
        return day

    def shift(self, at: datetime) -> str:
        day = self.gaming_day(at)
        return self.hours_on(day).shift(day, at)

    def shifts_of(self, day: date) -> list[ShiftSpan]:
        return self.hours_on(day).spans(day, self.day_begins(day + timedelta(days=1)))

    def local(self, at: datetime) -> datetime:
        """A moment in the time zone of its own gaming day."""
        if not self.former_hours:
            return at.astimezone(self.zone)
        return at.astimezone(ZoneInfo(self.hours_on(self.gaming_day(at)).time_zone))

    def hours_to_keep(self, new: GamingHours, now: datetime) -> list[Any]:
        """The `former_hours` that let `new` begin with the first gaming day still to come."""
        today = self.gaming_day(now)
        past = [hours for hours in self._former_hours if hours.last_day < today]
        running = self.hours_on(today)
        for last_day in (today + timedelta(days=later) for later in range(3)):
            if new.day_begins(last_day + timedelta(1)) > max(now, running.day_begins(last_day)):
                running = msgspec.structs.replace(running, last_day=last_day)
                return list(msgspec.to_builtins([*past, running]))
        raise Refusal(
            gettext_noop(
                "Each gaming day would begin 24 hours or more earlier, so one would be lost. "
                "Change the hours in two steps, a day apart."
            )
        )

    @cached_property
    def _former_hours(self) -> list[GamingHours]:
        return msgspec.convert(self.former_hours, list[GamingHours])
