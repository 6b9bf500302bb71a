"""Saves the count of time, tells of each jump of the clock, and takes a person's word for one."""

from datetime import date, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import Signal
from django.utils.translation import gettext_noop as _

from tables.core.actor import SYSTEM, Actor
from tables.core.message import Message
from tables.core.refusal import Refusal
from tables.core.sentences import News
from tables.log.appending import log_in_office
from tables.log.events import ClockConfirmed, ClockJumped
from tables.log.reading import entries_of_kind
from tables.models import Alert, Casino, Clock, LedgerEntry
from tables.models.clock import SMALLEST_JUMP, Now, read_clock
from tables.wording.events import moment_text

SAVE_EVERY = timedelta(seconds=30)
PAGE = "/office/clock"
_DOUBT = "doubt"
#: The ledger's entries `after` an id have been found to be, or not to be, dated so far `ahead`.
redated = Signal()
#: Sent with `ahead` as a jump is confirmed, inside its transaction and before the count follows it.
confirming = Signal()


class ClockWatch:
    """Every server and worker has one, since each may be on a machine of its own."""

    def __init__(self) -> None:
        #: How far ahead the clock was at the last look.
        self._ahead: timedelta | None = None
        #: The id of the ledger's last entry then.
        self._last_entry = 0

    def look(self) -> None:
        last_entry = _last_id(LedgerEntry.objects.all())
        now, saved = read_clock(afresh=True), Clock.objects.first()
        has_jumped = saved and self._sees_a_jump(now, saved)
        if not saved or has_jumped or _is_stale(saved, now):
            now = self._save()
        if has_jumped:
            _tell_of_redating()
        self._ahead, self._last_entry = now.ahead, last_entry

    def _sees_a_jump(self, now: Now, saved: Clock) -> bool:
        """One that no other process has told of."""
        known = [saved.ahead] if self._ahead is None else [saved.ahead, self._ahead]
        return all(_differ(now.ahead, ahead) for ahead in known)

    @transaction.atomic
    def _save(self) -> Now:
        Casino.lock()
        now = read_clock(afresh=True)
        saved = Clock.objects.first() or Clock(id=1)
        if self._sees_a_jump(now, saved):
            _tell_of_jump(now, saved, self._last_entry_before_jump(now))
            saved.seconds_ahead = now.ahead.total_seconds()
        if now.is_in_doubt:
            # Acknowledging the alert confirms nothing, so it comes back.
            Alert.raise_once(Alert.Kind.CLOCK, None, _DOUBT, _doubt(now), PAGE)
        saved.trusted_at = now.trusted
        saved.save()
        # The very first save begins this process's count.
        read_clock(afresh=True)
        return now

    def _last_entry_before_jump(self, now: Now) -> int:
        """Those booked since the last look may already bear the new time."""
        new_time = now.shown - SMALLEST_JUMP, now.shown + SMALLEST_JUMP
        return max(self._last_entry, _last_id(LedgerEntry.objects.exclude(at__range=new_time)))


def why_in_doubt() -> Message | None:
    """For a command, which may run while no server does. It raises the alert as a server would."""
    if not (now := read_clock(afresh=True)).is_in_doubt:
        return None
    ClockWatch().look()
    return _doubt(now)


def _doubt(now: Now) -> Message:
    return News.CLOCK_JUMPED(shown=moment_text(now.shown), trusted=moment_text(now.trusted))


def _is_stale(saved: Clock, now: Now) -> bool:
    return abs(now.trusted - saved.trusted_at) > SAVE_EVERY


def _differ(one: timedelta, other: timedelta) -> bool:
    """A clock that is believed is never ahead at all."""
    return bool(one) != bool(other) or abs(one - other) >= SMALLEST_JUMP


def _last_id(entries: QuerySet[LedgerEntry]) -> int:
    return entries.order_by("id").values_list("id", flat=True).last() or 0


def _tell_of_jump(now: Now, saved: Clock, last_entry: int) -> None:
    was = now.trusted + saved.ahead
    log_in_office(SYSTEM, ClockJumped(now.shown, now.trusted, last_entry))
    Alert.close(Alert.Kind.CLOCK, None, _DOUBT)
    if not now.is_in_doubt:
        message = News.CLOCK_IS_BACK(shown=moment_text(was), trusted=moment_text(now.trusted))
        Alert.raise_once(Alert.Kind.CLOCK, None, f"back:{moment_text(was)}", message)


def _tell_of_redating() -> None:
    """Call it outside the casino's lock, for which a table may be waiting."""
    if last := max(entries_of_kind(ClockJumped), key=lambda it: it.number, default=None):
        jump = last.event
        redated.send(None, after=jump.last_entry, ahead=jump.shown - jump.trusted)


def confirm_clock(by: Actor, today: date) -> None:
    """The person gives today's date, so that a clock which has jumped again is not confirmed."""
    if by.tables is not None:
        raise Refusal(_("The clock is confirmed by somebody who has every table."))
    with transaction.atomic():
        Casino.lock()
        now = read_clock(afresh=True)
        if not now.is_in_doubt:
            raise Refusal(_("The clock is not in doubt, so there is nothing to confirm."))
        if today != now.shown.astimezone(Casino.current().zone).date():
            sentence = _("The server's clock says {shown}, not {today}. Have it put right.")
            raise Refusal(sentence, shown=moment_text(now.shown), today=today)
        confirming.send(None, ahead=now.ahead)
        Clock(1, now.shown, 0, Clock.objects.get().confirmations + 1).save()
        log_in_office(by, ClockConfirmed(now.shown, now.trusted))
        Alert.close(Alert.Kind.CLOCK, None, _DOUBT, by.name)
    read_clock(afresh=True)
    _tell_of_redating()
