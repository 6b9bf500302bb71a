"""An outage is a time for which an open table has only paper forms."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import Q
from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _

from tables.cage import counts
from tables.cage.chips import Chips
from tables.core.refusal import Refusal
from tables.machine.inputs import Switch
from tables.models import (
    Count,
    Goodwill,
    LedgerEntry,
    RatingCard,
    Round,
    Slip,
    Staff,
    TrayLook,
)
from tables.models.clock import read_clock
from tables.play.store.change import Change
from tables.wording.events import moment_text


class Outage(NamedTuple):
    since: datetime
    until: datetime
    opener: Count
    #: The count that found the tray as the outage left it.
    counted_in: Count


def count_after(
    change: Change, times: tuple[datetime, datetime], trays: tuple[Chips, Chips], dealer: Staff
) -> Count:
    """Books a chip table's two counts, and returns the first, which may have a variance."""
    since, until = times
    _check_was_not_recording(change, since, until)
    if later := Count.objects.filter(table=change.table, at__gt=since).order_by("at").first():
        sentence = _("The tray was counted at {time}, and that count stands. Go on to the lines.")
        raise Refusal(sentence, time=moment_text(later.at))
    first = counts.spot_count(change, trays[0], dealer)
    counts.end_stretch(change, trays[1], dealer, gettext("The server was lost."), times)
    # This drops the cards that were read meanwhile, and ends their shoe.
    change.feed(Switch(to_rated=False, witness=dealer.name))
    return first


def outage_between(change: Change, since: datetime, until: datetime) -> Outage:
    opener = _check_was_not_recording(change, since, until)
    stretches = opener.stretches.filter(began_at__lt=until, ended_at__gt=since)
    if stretch := stretches.order_by("event_number").first():
        if not stretch.began_at <= since < until <= stretch.ended_at:
            raise Refusal(
                _("The outage ran from {first} to {last}. Give times between those."),
                first=moment_text(stretch.began_at),
                last=moment_text(stretch.ended_at),
            )
        # Its own counts may both have been booked afterwards, and the first is of before it.
        if stretch.began_with.at >= until:
            return Outage(since, until, opener, stretch.ended_with)
    count = opener.later_counts.filter(at__gte=until).order_by("event_number").first()
    if count is None:
        raise Refusal(_("Count the tray first. Its lines can be entered at any time after that."))
    return Outage(since, until, opener, count)


def _check_was_not_recording(change: Change, since: datetime, until: datetime) -> Count:
    """Returns the opener of the period that was running."""
    if change.state.is_credit:
        raise Refusal(_("A balance table stops without the server, which keeps its balances."))
    if read_clock().is_in_doubt:
        raise Refusal(_("The server's clock is in doubt. Have an administrator confirm it first."))
    if until > change.now:
        raise Refusal(_("{time} has not come yet."), time=moment_text(until))
    counted = Count.objects.filter(table=change.table, at__lte=since).order_by("event_number")
    last = counted.last()
    if last is None or last.kind == Count.Kind.CLOSER:
        raise Refusal(_("The table was not open at {time}."), time=moment_text(since))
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
            _("Round {number} was being recorded then. Void it, if the failure cut it short."),
            number=round_.number,
        )
    for model in (Count, LedgerEntry, Slip, Goodwill, RatingCard, TrayLook):
        if at := model._default_manager.filter(booked).values_list("at", flat=True).first():
            sentence = _("The table was still recording at {time}. Check the form's two times.")
            raise Refusal(sentence, time=f"{change.casino.local(at):%H:%M:%S}")
    return opener
