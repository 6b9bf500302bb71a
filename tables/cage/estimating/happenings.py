"""Reads what happened at rated tables, in the same few queries for any number of them."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from datetime import date, datetime, timedelta
from itertools import zip_longest

from django.db.models import OuterRef, Q, Subquery
from django.db.models.functions import Coalesce

from tables.access.scope import within
from tables.cage.drops import standing_drop
from tables.cage.estimating.walk import Exchanged, Happening, Left, Opened, SatDown, Seen
from tables.cage.fills import waiting_fills
from tables.cage.periods import bought_by, dropped
from tables.cage.rated_hours import Stretch, stretches_between
from tables.models import Count, Goodwill, RatingCard, Sitting, Slip, Table, TrayLook
from tables.models.rating_card import actual_win

#: A look that another follows this soon was a mistake.
REPLACED_WITHIN = timedelta(minutes=10)
_Found = Iterator[tuple[str, Happening]]


def happenings_between(
    first: date, last: date, tables: Collection[str] | None
) -> dict[str, list[Happening]]:
    """By table. They begin a day early, since a player's stay may run over a shift count."""
    counts = _counts(first - timedelta(days=1), last, tables)
    stretches = stretches_between(first - timedelta(days=1), last, tables)
    begun = [*(it for it in counts if it.opener_id is None), *(it.began_with for it in stretches)]
    if not begun:
        return {}
    codes, since = {count.table_id for count in begun}, min(count.at for count in begun)
    openers = [count.opener_id or count.id for count in begun]
    days = (min(count.gaming_day for count in begun) - timedelta(1), last + timedelta(1))
    found = defaultdict(list)
    for code, happening in (
        *_slips_and_goodwill(openers),
        *_fills_asked_for(codes, since),
        *_looks(openers),
        *_stays(codes, since),
        *_counts_and_buy_ins(codes, counts, days),
        *_stretches(stretches),
    ):
        found[code].append(happening)
    return found


def _counts(first: date, last: date, tables: Collection[str] | None) -> list[Count]:
    """Those of these days, and of any period that was still running when they began."""
    earlier = Count.objects.filter(table=OuterRef("code"), gaming_day__lt=first)
    latest = Subquery(earlier.order_by("-event_number").values("id")[:1])
    rated = Table.objects.filter(within(tables, "code"), kind=Table.Kind.RATED)
    running = Count.objects.filter(id__in=rated.annotate(count_id=latest).values("count_id"))
    running = running.exclude(kind=Count.Kind.CLOSER, is_handover=False)
    openers = running.values(period=Coalesce("opener_id", "id"))
    wanted = Q(gaming_day__range=(first, last)) | Q(id__in=openers) | Q(opener__in=openers)
    counts = Count.objects.filter(wanted, within(tables), Count.AT_A_RATED_TABLE)
    return list(counts.annotate(drop=standing_drop()).defer("chips"))


def _counts_and_buy_ins(codes: set[str], counts: list[Count], days: tuple[date, date]) -> _Found:
    bought = defaultdict(list)
    # A mended buy-in stands where the wrong one did, and a late one ahead of its count.
    entries = dropped().filter(gaming_day__range=days, table__in=codes)
    for code, number, at, amount in entries.values_list(
        "table",
        Coalesce("counted_in", "replaces", "event_number"),
        Coalesce("happened_at", "at"),
        "amount",
    ):
        bought[code].append((number, amount))
        yield code, Happening(number, at, Exchanged(-amount))
    numbers = {count.id: count.event_number for count in counts}
    for count in counts:
        what: Opened | Seen = Seen(count.total, count.kind == Count.Kind.CLOSER)
        if count.opener_id is None:
            what = Opened(count.total, count.gaming_day, count.variance)
        elif (drop := count.drop) is not None:  # type: ignore[attr-defined]
            period = range(numbers[count.opener_id], count.event_number + 1)
            booked = sum(amount for number, amount in bought[count.table_id] if number in period)
            what = Seen(count.total, is_closer=True, more_drop=int(drop) - booked)
        yield count.table_id, Happening(count.event_number, count.at, what)


def _stretches(stretches: list[Stretch]) -> _Found:
    """Each is walked as a period of its own. One count may end one and begin the next."""
    for it in sorted(stretches, key=lambda it: it.began_with.event_number):
        first = it.began_with
        opened = Opened(first.total, first.gaming_day, variance=0)
        yield it.table_id, Happening(first.event_number, first.at, opened)
        if last := it.booked and it.booked.ended_with:
            yield it.table_id, Happening(last.event_number, last.at, Seen(last.total, True))


def _slips_and_goodwill(openers: list[int]) -> _Found:
    slips = Slip.objects.filter(opener__in=openers, void=None)
    for slip in slips.defer("chips"):
        chips = Exchanged(slip.into_tray, is_slip=True)
        number = slip.counted_in or slip.event_number
        yield slip.table_id, Happening(number, slip.happened_at or slip.at, chips)
    for paid in Goodwill.objects.filter(opener__in=openers, void=None):
        yield paid.table_id, Happening(paid.event_number, paid.at, Exchanged(-paid.amount))


def _fills_asked_for(codes: Collection[str], since: datetime) -> _Found:
    """No chips have come yet, but the request already casts doubt on the last look."""
    asked = waiting_fills(codes).filter(at__gte=since)
    for code, number, at in asked.values_list("table", "event_number", "at"):
        yield code, Happening(number, at, Exchanged(0, is_slip=True))


def _looks(openers: list[int]) -> _Found:
    in_order = TrayLook.objects.filter(opener__in=openers).order_by("opener", "event_number")
    looks = list(in_order.values_list("opener", "at", "table", "event_number", "total"))
    for (opener, at, code, number, total), later in zip_longest(looks, looks[1:]):
        if not (later and later[0] == opener and later[1] - at < REPLACED_WITHIN):
            yield code, Happening(number, at, Seen(total))


def _stays(codes: Collection[str], since: datetime) -> _Found:
    """Those that have been rated out. A corrected rating stands where the player left."""
    lately = Sitting.objects.filter(ended_at__gte=since, table__in=codes)
    # A count has already found the results of those who were rated in a stretch.
    lately = lately.exclude(rating_cards__happened_at__isnull=False)
    bought, stays = bought_by(lately), defaultdict(list)
    cards = RatingCard.objects.filter(sitting__in=lately).order_by("event_number")
    columns = ("sitting", "table", "event_number", "at", "chips_in", "chips_out")
    for card in cards.values_list(*columns, named=True):
        stays[card.sitting].append(card)
    for id_, own in stays.items():
        first, last = own[0], own[-1]
        if out := next((card for card in own if card.chips_out is not None), None):
            win = actual_win(last.chips_in, bought[id_], last.chips_out)
            yield first.table, Happening(first.event_number, first.at, SatDown(id_))
            yield out.table, Happening(out.event_number, out.at, Left(id_, win))
