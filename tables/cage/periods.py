"""A period runs from an opener to its closer, and is one table's books for one shift."""

from collections import Counter
from collections.abc import Collection
from datetime import date, datetime, timedelta
from typing import Any, NamedTuple

from django.db.models import QuerySet, Sum
from django.utils.translation import gettext_noop as _

from tables.core.money import Money
from tables.core.refusal import Refusal
from tables.log.events import Amendment, result_of
from tables.log.reading import entries_after
from tables.machine.dealing import paid_early
from tables.models import Casino, Count, LedgerEntry, RatingCard, Round, Sitting, Slip
from tables.models.ledger import Account, booked_between, standing_buy_ins
from tables.models.tray import Booked
from tables.play.store.change import Change
from tables.play.store.snapshot import Snapshot

#: A handover this soon before a shift begins opens that shift's books.
EARLY_HANDOVER = timedelta(minutes=30)


class Shift(NamedTuple):
    gaming_day: date
    shift: str

    @classmethod
    def at(cls, moment: datetime) -> "Shift":
        casino = Casino.current()
        return cls(casino.gaming_day(moment), casino.shift(moment))

    @classmethod
    def of(cls, count: Count) -> "Shift":
        return cls(count.gaming_day, count.shift)


def last_count(table_code: str) -> Count | None:
    return Count.objects.filter(table_id=table_code).order_by("-event_number").first()


def open_period(snapshot: Snapshot) -> Count:
    """The opener of the period that is running."""
    last = last_count(snapshot.table.code)
    if not snapshot.table.is_open or last is None or last.kind == Count.Kind.CLOSER:
        raise Refusal(_("The table has not been opened with a count."))
    return last.opener or last


def shift_after(ending: Shift, now: datetime) -> Shift:
    current, coming = Shift.at(now), Shift.at(now + EARLY_HANDOVER)
    return coming if ending in (current, coming) else current


def handover_is_due(books: Shift, now: datetime) -> bool:
    return books not in (Shift.at(now), Shift.at(now + EARLY_HANDOVER))


def expected_tray(snapshot: Snapshot) -> int:
    """What the chips in the tray should be worth at this moment."""
    state = snapshot.state
    if state.is_credit:
        return snapshot.table.tray
    paid = sum(early.amount for early in paid_early(state))
    unpaid = [each.payment.amount for each in state.differences if state.round or not each.shown_at]
    return snapshot.table.tray - paid + sum(unpaid)


def check_tray_holds(change: Change, amount: int) -> None:
    """A rated table's tray is not known, so anything may be taken from it."""
    tray = expected_tray(change)
    if amount > tray and not change.state.is_rated:
        sentence = (
            _("That is more than the tray should hold. If it has it, take a spot count first.")
            if change.casino.blind_counts
            else _("The tray should hold only {tray}. If it has more, take a spot count first.")
        )
        raise Refusal(sentence, tray=Money(tray))


def is_counted_since(row: Booked) -> bool:
    """If so, the count found the tray as it really is, and voiding the row must not move it."""
    later = Count.objects.filter(table=row.table_id, event_number__gt=row.event_number)
    later = later.exclude(happened_at__lte=row.at)
    return bool(getattr(row, "counted_in", None)) or later.exists()


def bought_by(sittings: Collection[int] | QuerySet[Any]) -> Counter[int]:
    """What each of those sittings has bought in for."""
    sums = dropped().filter(sitting__in=sittings).values_list("sitting").annotate(Sum("amount"))
    return Counter({id_: int(amount) for id_, amount in sums})


def estimated_tray(opener: Count) -> int:
    """A rated table's, from its slips, buy-ins and ratings. Those still in are taken to be even."""
    slips = sum(slip.into_tray for slip in Slip.objects.filter(opener=opener, void=None))
    goodwill = sum(opener.goodwill.filter(void=None).values_list("amount", flat=True))
    bought = sum(bought_in_since(opener, tender) for tender in (Account.CASH, Account.PAPER))
    return opener.total + slips - goodwill - bought + won_by_ratings(opener)


def won_by_ratings(since: Count) -> int:
    """The house's win from those who have been rated out since a count."""
    cards = RatingCard.objects.filter(
        table=since.table_id,
        event_number__gt=since.event_number,
        sitting__ended_at__gte=since.at,
        chips_out__isnull=False,
    )
    left = cards.latest_by_sitting()
    theirs = bought_by(left)
    return sum(card.actual_win(theirs[id_]) for id_, card in left.items())


def open_balances(snapshot: Snapshot) -> int:
    """What players could claim as of the last finished round, less what they owe."""
    balances = sum(sitting.balance for sitting in snapshot.state.sittings.values())
    debtors = Sitting.objects.filter(table_id=snapshot.table.code).exclude(owed=0)
    owed = sum(debtors.values_list("owed", flat=True))
    return balances - sum(snapshot.state.booked.values()) - owed


def dropped() -> QuerySet[LedgerEntry]:
    """The buy-ins that go into the box."""
    sources = (Account.CASH, Account.PAPER)
    return LedgerEntry.objects.filter(standing_buy_ins(), source__in=sources)


def bought_in_since(opener: Count, paid_with: Account) -> int:
    entries = dropped().filter(booked_between(opener.table_id, opener.event_number))
    return int(entries.filter(source=paid_with).aggregate(sum=Sum("amount", default=0))["sum"])


def dealt_win_since(opener: Count) -> int:
    """The house's win on a period's rounds, and on its corrections of earlier rounds."""
    rounds = Round.objects.filter(table_id=opener.table_id, number__gte=opener.round_number)
    amendments = entries_after(opener.table_id, opener.event_number, Amendment)
    results = filter(None, (result_of(entry.event) for entry in amendments))
    own = rounds.aggregate(sum=Sum("house_win", default=0))["sum"]
    return int(own) + sum(each.gain for each in results if each.record.number < opener.round_number)
