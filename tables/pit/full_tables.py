"""Suggests opening a table once every table of a game and minimum has long been full."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from datetime import datetime, timedelta

from django.utils import timezone

from tables.access.scope import floor_order
from tables.core.message import Message
from tables.core.money import Money
from tables.core.sentences import News
from tables.log.events import Opened
from tables.log.reading import entries_of_kind
from tables.models import Casino, Table, TermsProposal
from tables.pit.occupancy import Taken, taken_between

#: A seat that is taken again this soon was not free: somebody sat out a round or two.
BRIEFLY = timedelta(minutes=3)
#: Players who fill one minimum are not expected to move to one that is more times it than this.
LARGEST_STEP = 3


def tables_to_open(prompted: Collection[str]) -> Iterator[tuple[str, Message]]:
    """At most one closed table for each game. `prompted` are those already suggested."""
    minutes, now = Casino.current().full_table_minutes, timezone.now()
    if not minutes:
        return
    since, games = now - timedelta(minutes=minutes), defaultdict(list)
    tables = Table.objects.filter(is_retired=False).select_related("rule_set").defer("state")
    for table in tables:
        games[table.game_name].append(table)
    just_opened = {entry.log for entry in entries_of_kind(Opened, since=since)}
    unapproved = set(TermsProposal.objects.values_list("table", flat=True))
    for game, own in games.items():
        closed = [it for it in own if not it.is_open and it.code not in unapproved]
        if not closed or any(it.is_open and it.code in just_opened for it in own):
            continue
        stands = any(it.code in prompted for it in closed)
        full = _full_minimums(own, since, now, until=now - BRIEFLY * stands)
        for minimum in sorted(full, reverse=True):
            if found := _suggestion(minimum, full, own, closed, prompted):
                code, new = found
                figures = {"minimum": Money(minimum), "minutes": minutes, "new": Money(new)}
                yield code, News.TABLES_FULL(table=code, game=game, **figures)
                break


def _full_minimums(
    tables: list[Table], since: datetime, now: datetime, until: datetime
) -> set[int]:
    """Those at which every open table was full from `since` to `until`."""
    open_ = [it for it in tables if it.is_open]
    taken = taken_between([it.code for it in open_], since - BRIEFLY, now, now, is_live=True)
    with_room = (it for it in open_ if not _was_full(taken[it.code], it.box_count, since, until))
    return {it.min_bet for it in open_} - {it.min_bet for it in with_room}


def _was_full(stretches: list[Taken], seats: int, since: datetime, until: datetime) -> bool:
    began = ended = None
    for taken in stretches:
        if taken.boxes >= seats:
            if ended is None or taken.start - ended > BRIEFLY:
                began = taken.start
            ended = taken.end
    return began is not None and ended is not None and began <= since and ended >= until


def _suggestion(
    minimum: int, full: set[int], own: list[Table], closed: list[Table], prompted: Collection[str]
) -> tuple[str, int] | None:
    """The game's next minimum up, unless that has room already or is too far. Else the same."""
    higher = sorted({it.min_bet for it in own if minimum < it.min_bet <= minimum * LARGEST_STEP})
    with_room = {it.min_bet for it in own if it.is_open} - full
    pits = {it.pit for it in own if it.is_open and it.min_bet == minimum}
    for new in [*(it for it in higher[:1] if it not in with_room), minimum]:
        ranked = [
            (
                it.code not in prompted,
                it.min_bet != new,
                it.pit not in pits,
                floor_order(it.code),
                it.code,
            )
            for it in closed
            if new <= it.max_bet and new % it.smallest_chip == 0
        ]
        if ranked:
            return min(ranked)[-1], new
    return None
