"""An outage is a time for which an open table has only paper forms."""

from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db.models import Max, Q, QuerySet
from django.utils.translation import gettext_noop as _

from tables.core.refusal import Refusal
from tables.models import (
    Casino,
    Count,
    Goodwill,
    LedgerEntry,
    RatingCard,
    Round,
    Sitting,
    Slip,
    Table,
    TrayLook,
)
from tables.models.clock import read_clock
from tables.play.store.change import Change
from tables.wording.events import moment_text

OPENED_WITHIN = timedelta(hours=12)
_RECORDS = (Count, LedgerEntry, Slip, Goodwill, RatingCard, TrayLook)


class Outage(NamedTuple):
    since: datetime
    until: datetime
    opener: Count
    #: The count that found the tray as the outage left it.
    counted_in: Count


def true_start(table: Table, since: datetime, until: datetime) -> datetime:
    """A form gives only the minute, so the outage began after what the table recorded in it."""
    ends = min(until, since.replace(second=0, microsecond=0) + timedelta(minutes=1))
    days = Casino.current().gaming_day(since) - timedelta(days=1), Casino.current().gaming_day(ends)
    live = Sitting.objects.filter(Sitting.lately(since))
    live = live.exclude(rating_cards__came_at__isnull=False)
    counted = Count.objects.filter(table=table, at__lte=since)
    after = counted.aggregate(last=Max("event_number", default=0))["last"]
    sources: list[tuple[QuerySet[Any], str]] = [
        *((model._default_manager.filter(event_number__gt=after), "at") for model in _RECORDS),
        (Round.objects.filter(gaming_day__range=days), "finished_at"),
        (live, "started_at"),
        (live, "ended_at"),
    ]
    found = [since]
    for rows, column in sources:
        within = rows.filter(table=table, **{f"{column}__gt": since, f"{column}__lt": ends})
        if last := within.aggregate(last=Max(column))["last"]:
            found.append(last + timedelta.resolution)
    return max(found)


def outage_between(change: Change, since: datetime, until: datetime) -> Outage:
    opener = opener_during(change, since, until)
    stretches = opener.stretches.filter(began_at__lt=until, ended_at__gt=since)
    if stretch := stretches.exclude(began_at__lte=since, ended_at__gte=until).first():
        raise Refusal(
            _("The tray's counts were at {first} and {last}. Give times between those."),
            first=moment_text(stretch.began_at),
            last=moment_text(stretch.ended_at),
        )
    count = opener.later_counts.filter(Count.taken("gte", until)).order_by("event_number").first()
    if count is None:
        raise Refusal(
            _("Take a spot count first. The lines can be entered at any time after that.")
            if change.table.is_rated
            else _("Enter the form's two counts first. The lines can wait until after that.")
        )
    return Outage(since, until, opener, count)


def opener_during(change: Change, since: datetime, until: datetime) -> Count:
    """That of the period to which an outage belongs. Refuses a time that cannot have been one."""
    if change.state.is_credit:
        raise Refusal(_("A balance table stops without the server, which keeps its balances."))
    if read_clock().is_in_doubt:
        raise Refusal(_("The server's clock is in doubt. Have an administrator confirm it first."))
    if until > change.now:
        raise Refusal(_("{time} has not come yet."), time=moment_text(until))
    counted = Count.objects.filter(table=change.table).order_by("event_number")
    last = counted.filter(at__lte=since).last()
    if last is None or last.kind == Count.Kind.CLOSER:
        # A table that opened during the outage has its opener booked afterwards.
        last = counted.filter(at__gt=since).first()
        if last is None or not until <= last.at < until + OPENED_WITHIN:
            sentence = _(
                "The table was not open at {time}. If it opened during the outage, "
                "open it now with the form's first count."
            )
            raise Refusal(sentence, time=moment_text(since))
    opener = last.opener or last
    booked = Q(table=change.table, event_number__gt=last.event_number, at__gt=since, at__lt=until)
    # The failure, or cards that were read during it, may leave a round that can only be voided.
    rounds = Round.objects.exclude(status=Round.Status.VOID).filter(
        Q(finished_at=None) | Q(finished_at__gt=since),
        table=change.table,
        number__gte=last.round_number,
        started_at__lt=until,
    )
    if round_ := rounds.order_by("number").last():
        raise Refusal(
            _(
                "Round {number} was being recorded at {time}. Check the form's two times, "
                "or void the round if the failure cut it short."
            ),
            number=round_.number,
            time=f"{change.casino.local(max(since, round_.started_at)):%H:%M:%S}",
        )
    for model in _RECORDS:
        if at := model._default_manager.filter(booked).values_list("at", flat=True).first():
            sentence = _("The table was still recording at {time}. Check the form's two times.")
            raise Refusal(sentence, time=f"{change.casino.local(at):%H:%M:%S}")
    return opener
