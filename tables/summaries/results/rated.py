"""What the rating cards say of one day at rated tables, by shift and sitting."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime

from django.db.models import Min

from tables.models import Count, Drop, Sitting
from tables.models.gaming_hours import ShiftSpan
from tables.pit.players.theory import cards_between, standing_cards
from tables.summaries.results.dealt import Figures


def rated_on(
    shifts: list[ShiftSpan], tables: Collection[str], now: datetime
) -> dict[str, dict[tuple[str, int], Figures]]:
    """By table. A player's result belongs to the shift in which they left."""
    cards = cards_between(shifts[0].start, shifts[-1].end, tables)
    rated: dict[str, dict[tuple[str, int], Figures]] = defaultdict(
        lambda: defaultdict(lambda: defaultdict(float))
    )
    for card, win in standing_cards(cards):
        began, ended, own = card.sitting.started_at, card.sitting.ended_at, rated[card.table_id]
        for name, start, end in shifts:
            if (since := max(began, start)) < (until := min(ended or now, end)):
                own[name, card.sitting_id]["rated_theory"] += card.theory(until - since)
            if ended and start <= ended < end:
                own[name, card.sitting_id]["rated_win"] += win
    return rated


def is_counted(table: str, shift: ShiftSpan, sitting_ids: list[int]) -> bool:
    """For a shift with no count of its own: whether the period that it was in has its drop."""
    sat = Sitting.objects.filter(id__in=sitting_ids).aggregate(at=Min("started_at"))["at"]
    openers = Count.objects.filter(table=table, kind=Count.Kind.OPENER)
    opener = openers.filter(at__lte=max(sat, shift.start)).order_by("event_number").last()
    return opener is not None and Drop.objects.filter(closer__opener=opener).exists()
