"""The time that can be trusted. The server's clock may jump, so each process counts elapsed time.

Start and end a wait or an expiry by `trusted_now`. Before anything that cannot be undone, such as
archiving or ending an exclusion, ask whether `earliest_now` has reached its moment.
"""

import time
from datetime import datetime, timedelta
from threading import Lock
from typing import NamedTuple

from django.db import models
from django.utils import timezone

#: A smaller step is the clock being put right, and is believed.
SMALLEST_JUMP = timedelta(minutes=1)
#: Nothing counts the time while Cutcard is stopped. A stop as long as a weekend is believed.
LONGEST_STOP = timedelta(days=3)
#: The count follows a believed clock at this rate, so that daily corrections never add up.
DRIFT = 0.001
CACHE_SECONDS = 2.0
NO_TIME = timedelta()
# Linux's monotonic clock stands still while the machine sleeps.
_ELAPSED = getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC)


class Clock(models.Model):
    """The count as it was last saved, from which a new process goes on. There is one row."""

    unchecked_because = "It is written twice a minute. Each jump and confirmation is logged."

    trusted_at = models.DateTimeField()
    #: How far the server's clock is ahead, since the last jump that nobody has confirmed.
    seconds_ahead = models.FloatField(default=0)
    #: When this rises, every process drops its own count.
    confirmations = models.PositiveIntegerField(default=0)

    @property
    def ahead(self) -> timedelta:
        return timedelta(seconds=self.seconds_ahead)

    def resumed(self, shown: datetime) -> datetime:
        """The trusted time after a stop, during which a wrong clock may have been put right."""
        stops = [shown - self.trusted_at, shown - self.ahead - self.trusted_at]
        believed = [stop for stop in stops if -SMALLEST_JUMP < stop <= LONGEST_STOP]
        return self.trusted_at + min(believed, default=NO_TIME)


class Now(NamedTuple):
    #: What the server's clock says.
    shown: datetime
    #: The same, less any jump that nobody has confirmed.
    trusted: datetime

    @property
    def ahead(self) -> timedelta:
        return self.shown - self.trusted

    @property
    def is_in_doubt(self) -> bool:
        return self.shown != self.trusted


def elapsed_seconds() -> float:
    return time.clock_gettime(_ELAPSED)


class _Count:
    """This process's own count of the time."""

    def __init__(self) -> None:
        self._lock = Lock()
        self.forget()

    def forget(self) -> None:
        self._saved: Clock | None = None
        self._read_at = float("-inf")
        #: The count is this moment plus `elapsed_seconds`. None until a count has been saved.
        self._origin: datetime | None = None
        self._ahead, self.jumped_at = NO_TIME, float("-inf")

    def now(self, *, afresh: bool = False) -> Now:
        if afresh or elapsed_seconds() - self._read_at > CACHE_SECONDS:
            self._read()
        shown, origin = timezone.now(), self._origin
        counted = origin + timedelta(seconds=elapsed_seconds()) if origin else shown
        now = Now(shown, shown if abs(shown - counted) < SMALLEST_JUMP else counted)
        if abs(now.ahead - self._ahead) > SMALLEST_JUMP / 2:
            self._ahead, self.jumped_at = now.ahead, elapsed_seconds()
        return now

    def _read(self) -> None:
        began, saved = elapsed_seconds(), Clock.objects.first()
        with self._lock:
            # Another thread may have read it later, and finished sooner.
            if began >= self._read_at:
                elapsed = timedelta(seconds=elapsed_seconds())
                self._origin = self._go_on_from(saved, elapsed) - elapsed if saved else None
                self._saved, self._read_at = saved, began

    def _go_on_from(self, saved: Clock, elapsed: timedelta) -> datetime:
        shown, before = timezone.now(), self._saved
        if not (self._origin and before and before.confirmations == saved.confirmations):
            return saved.resumed(shown)
        counted, since = self._origin + elapsed, elapsed - timedelta(seconds=self._read_at)
        if saved.trusted_at != before.trusted_at and (
            counted > saved.trusted_at + since + SMALLEST_JUMP
        ):
            # This process took a jump for a stop, and one that was running knows better.
            return saved.trusted_at
        if abs(shown - counted) < SMALLEST_JUMP:
            return counted + max(-since * DRIFT, min(since * DRIFT, shown - counted))
        return counted


_count = _Count()


def read_clock(*, afresh: bool = False) -> Now:
    """`afresh` takes in at once what other processes have saved."""
    return _count.now(afresh=afresh)


def seconds_since(shown: float) -> float:
    """How long it has surely been since the server's clock showed this Unix time."""
    apart = abs(read_clock().shown.timestamp() - shown)
    return min(apart, elapsed_seconds() - _count.jumped_at)


def seconds_ahead() -> int:
    return round(read_clock().ahead.total_seconds())


def is_running(wait: timedelta, began: datetime) -> bool:
    """A wait that begins in the future began under a wrong clock, and must not last until then."""
    return abs(trusted_now() - began) < wait


def forget_the_count() -> None:
    _count.forget()


def trusted_now() -> datetime:
    return read_clock().trusted


def earliest_now() -> datetime:
    """A moment that has surely come, whether the clock was wrong before its jump or after it."""
    return min(read_clock())


def latest_now() -> datetime:
    return max(read_clock())
