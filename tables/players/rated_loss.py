"""No round is seen at a rated table, so whoever buys in again has lost what they had."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from datetime import datetime, timedelta

from django.db.models import OuterRef, Subquery
from django.db.models.functions import Coalesce

from tables.models import LedgerEntry, RatingCard
from tables.models.ledger import standing_buy_ins

#: When, and how many cents.
TimedAmount = tuple[datetime, int]


def buy_ins_in_turn(ids: Collection[int]) -> dict[int, list[TimedAmount]]:
    """By sitting, those that stand. One that was mended counts when the first was made."""
    first = LedgerEntry.objects.filter(table=OuterRef("table"), event_number=OuterRef("replaces"))
    entries = LedgerEntry.objects.filter(standing_buy_ins(), sitting__in=ids)
    rows = entries.order_by(
        Coalesce("counted_in", "replaces", "event_number"), "happened_at"
    ).values_list("sitting", Coalesce("happened_at", Subquery(first.values("at")), "at"), "amount")
    buy_ins = defaultdict(list)
    for sitting_id, at, amount in rows:
        buy_ins[sitting_id].append((at, amount))
    return buy_ins


def estimated_losses(
    card: RatingCard,
    buy_ins: Iterable[TimedAmount],
    spell: tuple[datetime, datetime],
    parts_within: timedelta = timedelta(),
) -> Iterator[TimedAmount]:
    """What was lost before each buy-in, and lastly by the spell's end. A win is negative.

    Buy-ins that are closer than `parts_within` are parts of one.
    """
    held, (since, end) = card.chips_in, spell
    for at, amount in buy_ins:
        if abs(at - since) >= parts_within:
            yield at, held
            held, since = 0, at
        held += amount
    yield end, 0 if card.chips_out is None else held - card.chips_out
