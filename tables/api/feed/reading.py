"""A page of the feed: the next events of every log that make items, oldest first."""

import heapq
from collections.abc import Iterator
from itertools import islice
from typing import Annotated

from msgspec import Meta, Struct

from tables.api.feed.alerts import log_new_alerts
from tables.api.feed.cursor import heads_of, read_cursor, write_cursor
from tables.api.feed.item_makers import KINDS, items_of, type_of
from tables.api.feed.items import FeedPage
from tables.api.guard import Caller, Operation
from tables.log.entries import Entry, read_entry
from tables.log.stored import archive_after, events_in
from tables.models import Event
from tables.models.log import OFFICE_LOG, of_kinds
from tables.models.token import FEED_ITEMS

#: A longer page would keep a server's thread from its tables for too long.
MOST_ITEMS = 500


class FeedQuery(Struct, forbid_unknown_fields=True):
    after: Annotated[str, Meta(description="The `next` of the page before.")] = ""
    limit: Annotated[int, Meta(ge=1, description=f"A page has {MOST_ITEMS} items at most.")] = 100


def read_feed(caller: Caller, query: FeedQuery) -> FeedPage:
    """What has happened since the cursor, or from the beginning."""
    cursor, limit = query.after, min(query.limit, MOST_ITEMS)
    while True:
        had_alerts = "alert" in caller.grants and log_new_alerts()
        page = _page(caller, cursor, limit)
        # Those alerts may all have been other tables', and an empty page says that none are left.
        if page.items or not had_alerts:
            return page
        cursor = page.next


def _page(caller: Caller, cursor: str, limit: int) -> FeedPage:
    heads = heads_of(caller.actor.tables)
    positions = read_cursor(cursor, heads)
    behind = [log for log in heads if positions[log] < heads[log].number]
    batch = limit // max(len(behind) - 1, 1) + 10

    def unread(log: str) -> Iterator[Entry]:
        """Moves the log's position up to just before the next entry, whether or not it is taken."""
        for entry in _candidates(caller, log, positions[log], heads[log].number, batch):
            is_reached = log != OFFICE_LOG or _may_see_alert(caller, entry)
            if is_reached and type_of(entry) in caller.grants:
                positions[log] = entry.number - 1
                yield entry
        positions[log] = heads[log].number

    entries = list(islice(heapq.merge(*map(unread, behind), key=lambda entry: entry.at), limit))
    for entry in entries:
        positions[entry.log] = max(positions[entry.log], entry.number)
    return FeedPage(items_of(entries), write_cursor(positions, heads))


def _candidates(caller: Caller, log: str, after: int, head: int, batch: int) -> Iterator[Entry]:
    types = caller.grants & ({"alert"} if log == OFFICE_LOG else set(FEED_ITEMS))
    kinds = {kind for type_ in types for kind in KINDS[type_]}
    events = of_kinds(Event.objects.filter(log=log, number__lte=head).order_by("number"), kinds)
    # Most of a credit table's money moves by play, and need not even be decoded.
    events = events.exclude(kind="money_moved", text__contains='"kind":"play"')
    while True:
        texts = list(events.filter(number__gt=after).values_list("text", flat=True)[:batch])
        # Asked second: if there is none even now, those rows were all that there was.
        if archive := archive_after(log, after):
            filed = events_in(archive, kinds, after)
            yield from (read_entry(text) for heading, text in filed if heading.number <= head)
            after = archive.upto
        elif not texts:
            return
        else:
            for entry in map(read_entry, texts):
                yield entry
                after = entry.number


def _may_see_alert(caller: Caller, entry: Entry) -> bool:
    """One that belongs to no table may speak of any."""
    table = entry.data["table"]
    return caller.actor.may_reach(table) if table else caller.actor.tables is None


READ_FEED = Operation(read_feed, frozenset(FEED_ITEMS), FeedPage, FeedQuery)
