"""The buy-ins that can still be reversed, and which of them a command means."""

from django.db.models import QuerySet
from django.utils import timezone

from tables.core.message import joined
from tables.core.money import Money
from tables.core.refusal import Refusal
from tables.core.sentences import Phrase, Tender, Why
from tables.machine.commands import ReverseBuyIn
from tables.machine.inputs import BoughtIn
from tables.machine.move import Malformed
from tables.models import Casino, Count, LedgerEntry, Table
from tables.models.ledger import standing_buy_ins
from tables.wording.sentences import parse_amount

MOST_LISTED = 10


def reversible_buy_ins(table: Table) -> QuerySet[LedgerEntry]:
    """Newest first.

    A dealt table's count, or the day's end, has put earlier ones in figures that were signed.
    A rated table's counts and win do not rest on its buy-ins.
    """
    counts = Count.objects.filter(~Count.AT_A_RATED_TABLE, table=table).order_by("event_number")
    since = counts.values_list("event_number", flat=True).last() or 0
    entries = LedgerEntry.objects.filter(standing_buy_ins(), table=table, event_number__gt=since)
    # One that was entered late has its own way back, which leaves the tray alone.
    entries = entries.filter(counted_in=None)
    if not table.is_rated:
        today = Casino.current().gaming_day(timezone.now())
        entries = entries.filter(sitting__ended_at=None, gaming_day=today)
    return entries.order_by("-event_number")


def buy_in_meant(table: Table, command: ReverseBuyIn) -> BoughtIn:
    amount = None if command.amount is None else parse_amount(str(command.amount))
    if command.entry is None and None in (command.box, amount):
        raise Malformed(Why.BAD_FIELD, field="entry")
    named = {"id": command.entry, "sitting__seat__box": command.box, "amount": amount}
    named["sitting__place"] = command.box and command.place
    wanted = {column: value for column, value in named.items() if value is not None}
    found = reversible_buy_ins(table).filter(**wanted).select_related("sitting")
    if command.entry is None:
        found = found.filter(sitting__in=table.sittings.filter(ended_at=None))
    match list(found[:MOST_LISTED])[::-1]:
        case []:
            raise Refusal(Why.NO_SUCH_ENTRY)
        case [it]:
            same = ("source", "destination", "amount", "gaming_day", "shift", "replaces")
            columns = {name: getattr(it, name) for name in same}
            return BoughtIn(
                it.event_number,
                it.sitting_id,
                box=it.sitting.home_box,
                place=it.sitting.place,
                **columns,
            )
        case several:
            entries = joined(
                Phrase.COMMA,
                (
                    Phrase.ENTRY(entry=it.id, tender=Tender.of(it.paper_kind or it.source)())
                    for it in several
                ),
            )
            raise Refusal(Why.WHICH_BUY_IN, amount=Money(several[0].amount), entries=entries)
