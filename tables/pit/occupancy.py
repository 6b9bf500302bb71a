"""How many of a table's boxes were taken, and when: by its rounds, or by a rated table's sittings.

Bets behind take no box. Between two rounds the boxes stay as they were, unless the table was idle.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from datetime import datetime, timedelta
from itertools import pairwise, zip_longest
from typing import NamedTuple

from django.db.models import Count, Exists, F, OuterRef, Q
from django.db.models.functions import Coalesce

from tables.blackjack.rules.settlement import MAIN
from tables.models import RatingCard, Round, Sitting

#: A table is idle once it has waited longer than these for its next round.
LONGEST_PAUSE, LONGEST_SHUFFLE = timedelta(minutes=2), timedelta(minutes=10)
#: A round that lasts longer was halted or left, and the rest of its time is idle too.
LONGEST_ROUND = timedelta(minutes=10)
#: No round bears on a moment that is further than this from its start.
REACH = LONGEST_ROUND + LONGEST_SHUFFLE


class Taken(NamedTuple):
    """A stretch of time through which the same number of boxes were taken."""

    start: datetime
    end: datetime
    boxes: int
    players: int
    #: None at a rated table.
    round_id: int | None = None


class _Dealt(NamedTuple):
    id: int
    started_at: datetime
    finished_at: datetime | None
    shoe_id: int
    shoe_ended_at: datetime | None
    boxes: int
    players: int


def taken_between(
    tables: Collection[str],
    since: datetime,
    until: datetime,
    now: datetime,
    *,
    is_live: bool = False,
) -> dict[str, list[Taken]]:
    """By table, oldest first. Those at either end may lie partly or wholly outside the times.

    If it `is_live`, the last round's boxes stay taken for as long as another round may follow.
    """
    taken: dict[str, list[Taken]] = {code: [] for code in tables}
    for code, rounds in _rounds(tables, since - REACH, until + REACH).items():
        taken[code] += (_held_by(*pair, now, is_live) for pair in zip_longest(rounds, rounds[1:]))
    seated = defaultdict(list)
    for sitting in _rated_sittings(tables, since, until):
        seated[sitting.table_id].append(sitting)
    for code, sittings in seated.items():
        taken[code] = sorted([*taken[code], *_seated(sittings, now)], key=lambda it: it.start)
    return taken


def _rounds(tables: Collection[str], since: datetime, until: datetime) -> dict[str, list[_Dealt]]:
    in_front = Q(wagers__kind=MAIN, wagers__place=1, wagers__hand_number=1)
    # The signs keep players' ids apart from sittings'. A box with no sitting is its own player.
    person = Coalesce("wagers__sitting__player", -F("wagers__sitting"))
    rows = Round.objects.filter(table__in=tables, started_at__gte=since, started_at__lt=until)
    counted = rows.values_list(
        "table", "id", "started_at", "finished_at", "shoe", "shoe__ended_at"
    ).annotate(
        boxes=Count("wagers", filter=in_front),
        players=Count(person, filter=in_front, distinct=True)
        + Count("wagers", filter=in_front & Q(wagers__sitting=None)),
    )
    rounds = defaultdict(list)
    for code, *columns in counted.order_by("started_at", "id"):
        rounds[code].append(_Dealt(*columns))
    return rounds


def _held_by(round_: _Dealt, following: _Dealt | None, now: datetime, is_live: bool) -> Taken:
    start, next_start = round_.started_at, following.started_at if following else now
    end = round_.finished_at or next_start
    is_shuffling = following.shoe_id != round_.shoe_id if following else round_.shoe_ended_at
    longest_wait = LONGEST_SHUFFLE if is_shuffling else LONGEST_PAUSE
    if end > start + LONGEST_ROUND:
        end = start + LONGEST_ROUND
    elif (following or is_live) and next_start - end <= longest_wait:
        end = next_start
    return Taken(start, max(start, end), round_.boxes, round_.players, round_.id)


def _rated_sittings(tables: Collection[str], since: datetime, until: datetime) -> Iterable[Sitting]:
    """Those with a card, since a table that is rated now may once have been dealt."""
    return Sitting.objects.filter(
        Q(ended_at=None) | Q(ended_at__gt=since),
        Exists(RatingCard.objects.filter(sitting=OuterRef("id"))),
        table__in=tables,
        started_at__lt=until,
    )


def _seated(sittings: list[Sitting], now: datetime) -> Iterator[Taken]:
    moments = {at for it in sittings for at in (it.started_at, it.ended_at or now)}
    for start, end in pairwise(sorted(moments)):
        if here := [it for it in sittings if it.started_at <= start < (it.ended_at or now)]:
            people = {it.player_id or -it.id for it in here}
            yield Taken(start, end, sum(len(it.boxes) for it in here), len(people))
