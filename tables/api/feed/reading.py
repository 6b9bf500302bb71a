"""A page of the feed: the next events of every log that make items, oldest first."""

import heapq
from collections.abc import Iterator
from itertools import islice, takewhile
from typing import Annotated

from django.utils.translation import gettext_noop as _
from msgspec import Meta, Struct

from tables.api.feed.alerts import log_new_alerts
from tables.api.feed.cursor import Cursor, StartAgain
from tables.api.feed.item_makers import KINDS, items_of, type_of
from tables.api.feed.items import FeedPage
from tables.api.guard import Caller, Operation
from tables.audit.reports.office_scope import as_read_by
from tables.core.event import Event
from tables.core.refusal import Refusal
from tables.log.entries import Entry
from tables.log.reading import entries_after
from tables.machine.move import Malformed
from tables.models.log import OFFICE_LOG
from tables.models.token import FEED_ITEMS
from tables.wording.sentences import say

#: A longer page would keep a server's thread from its tables for too long.
MOST_ITEMS = 500


class Unreadable(Refusal):
    """A record is missing or damaged. Only `StartAgain` may answer 409, which discards a copy."""

    status = 503


class FeedQuery(Struct, forbid_unknown_fields=True):
    after: Annotated[str, Meta(description="The `next` of the page before.")] = ""
    limit: Annotated[int, Meta(ge=1, description=f"A page has {MOST_ITEMS} items at most.")] = 100


def read_feed(caller: Caller, query: FeedQuery) -> FeedPage:
    """What has happened since the cursor, or from the beginning."""
    cursor, limit = query.after, min(query.limit, MOST_ITEMS)
    while True:
        had_alerts = "alert" in caller.grants and log_new_alerts()
        try:
            page = _page(caller, cursor, limit)
        except (Malformed, StartAgain):
            raise
        except Refusal as fault:
            sentence = _("{fault} Keep your copy and your cursor, and ask again later.")
            raise Unreadable(sentence, fault=say(fault)) from None
        # Those alerts may all have been other tables', and an empty page says that none are left.
        if page.items or not had_alerts:
            return page
        cursor = page.next


def _page(caller: Caller, after: str, limit: int) -> FeedPage:
    cursor = Cursor(after, caller.actor.tables)
    heads, positions = cursor.heads, cursor.numbers
    behind = [log for log in heads if positions[log] < heads[log].number]
    batch = limit // max(len(behind) - 1, 1) + 10

    def unread(log: str) -> Iterator[Entry[Event]]:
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
    items = items_of([as_read_by(caller.actor.tables, entry) for entry in entries])
    return FeedPage(items, cursor.text_for(caller.actor.identity))


def _candidates(
    caller: Caller, log: str, after: int, head: int, batch: int
) -> Iterator[Entry[Event]]:
    types = caller.grants & ({"alert"} if log == OFFICE_LOG else set(FEED_ITEMS))
    kinds = {kind for type_ in types for kind in KINDS[type_]}
    entries = entries_after(log, after, *kinds, batch=batch)
    return takewhile(lambda entry: entry.number <= head, entries)


def _may_see_alert(caller: Caller, entry: Entry[Event]) -> bool:
    """An alert of no table may name any, so only a token for every table sees it."""
    table = entry.event.table
    return caller.actor.may_reach(table) if table else caller.actor.tables is None


READ_FEED = Operation(read_feed, frozenset(FEED_ITEMS), FeedPage, FeedQuery)
