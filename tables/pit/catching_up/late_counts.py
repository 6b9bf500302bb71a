"""A chip table's two counts, booked as of the outage, whatever the table has done since.

The tray is taken to have held what it should hold now, less all that has moved it since.
"""

from datetime import datetime
from typing import NamedTuple

from django.db.models import Sum
from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _

from tables.cage import counts, periods, stretches
from tables.cage.chips import Chips
from tables.core.money import Money
from tables.core.refusal import Refusal
from tables.log.events import Amendment, MoneyMoved, result_of
from tables.log.reading import entries_after
from tables.machine.inputs import Switch
from tables.models import Count, Round, Shoe, Staff
from tables.pit.catching_up import doubts
from tables.pit.catching_up.outage import opener_during
from tables.play.store.change import Change
from tables.wording.events import moment_text


class Tray(NamedTuple):
    """One of the form's two counts."""

    chips: Chips
    note: str

    @property
    def total(self) -> int:
        return sum(self.chips.values())


def expected_at_first(change: Change, opener: Count, since: datetime, first: Tray) -> int:
    """What the first count should have found. Refuses a table that cannot take the counts."""
    if change.table.is_rated:
        raise Refusal(_("The table is rated, so it takes a spot count. Go on to the lines."))
    _check_no_count_stands(change, since, opener, first.chips)
    before = periods.last_count(change.table.code) or opener
    return change.table.tray - _into_tray_after(since, before)


def check_last(first: Tray, last: Tray) -> None:
    """Like a rated table's tray, it may be out by half. No lines are entered yet to say more."""
    if abs(last.total - first.total) > first.total // 2 and not last.note:
        sentence = _(
            "The tray went from {began} to {ended}. A count cannot be changed once it is booked. "
            "Check both, or add a note on the second to book it as it is."
        )
        raise Refusal(sentence, began=Money(first.total), ended=Money(last.total))


def count_after(
    change: Change, times: tuple[datetime, datetime], trays: tuple[Tray, Tray], dealer: Staff
) -> Count:
    """Books both counts, and returns the first, which may have a variance."""
    (since, until), (began, ended) = times, trays
    opener = opener_during(change, since, until)
    expected = expected_at_first(change, opener, since, began)
    before = periods.last_count(change.table.code) or opener
    rounds = Round.objects.filter(table=change.table, number__gte=before.round_number)
    later = rounds.filter(started_at__gte=until).order_by("number")
    number = later.values_list("number", flat=True).first() or change.state.round_number
    then = {"round_number": number, "last_round": number - 1}
    first = counts.late_spot_count(
        change, began.chips, dealer, note=began.note, happened_at=since, expected=expected, **then
    )
    last = counts.late_spot_count(
        change,
        ended.chips,
        dealer,
        note=ended.note,
        happened_at=until,
        expected=first.total,
        is_rated=True,
        **then,
    )
    stretches.book_stretch(change, first, last, gettext("The server was lost."))
    doubts.watch_outage(change, opener, since, until)
    shoe = Shoe.objects.filter(table=change.table).order_by("number").last()
    has_shuffled = shoe and shoe.started_at >= until
    if not (has_shuffled or later.exclude(status=Round.Status.VOID).exists()):
        # Play has not resumed. This drops the cards that were read meanwhile, and ends their shoe.
        change.feed(Switch(to_rated=False, witness=dealer.name))
    return first


def _check_no_count_stands(change: Change, since: datetime, opener: Count, first: Chips) -> None:
    """What a later count found is a variance for good, or any shortage could become rated win."""
    later = Count.objects.filter(Count.taken("gt", since), table=change.table)
    # A table that opened during the outage is opened afterwards with the form's first count.
    later = later.exclude(id=opener.id, total=sum(first.values()))
    if count := later.order_by("event_number").first():
        sentence = _("The tray was counted at {time}, and that count stands. Go on to the lines.")
        raise Refusal(sentence, time=moment_text(count.taken_at))


def _into_tray_after(since: datetime, last: Count) -> int:
    """`last` is the table's last count. A slip or payment that is void never moved the tray."""
    opener, code = last.opener or last, last.table_id
    rounds = Round.objects.filter(table=code, number__gte=last.round_number, finished_at__gt=since)
    moved = int(rounds.aggregate(sum=Sum("house_win", default=0))["sum"])
    for entry in entries_after(code, last.event_number, MoneyMoved, Amendment):
        if entry.at <= since:
            continue
        if isinstance(entry.event, MoneyMoved):
            moved += entry.event.into_tray
        elif (it := result_of(entry.event)) and not rounds.filter(number=it.record.number).exists():
            moved += it.gain
    slips = opener.slips.filter(at__gt=since, void=None, counted_in=None)
    paid = opener.goodwill.filter(at__gt=since, void=None)
    return moved + sum(it.into_tray for it in slips) - sum(it.amount for it in paid)
