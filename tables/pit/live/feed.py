"""Keeps one live page up to date, once for all the browsers that have it open."""

import asyncio
import logging
import time
from collections.abc import Hashable
from contextlib import suppress
from typing import Protocol

from django.db import Error as DatabaseTrouble
from django.utils import timezone

from tables.models import Casino
from tables.play.sockets import database
from tables.play.sockets.hub import hub

log = logging.getLogger(__name__)

#: Each region of the page, with the HTML of its items in order, by key.
Regions = dict[str, dict[str, str]]

#: A page is redrawn this often anyway, since no table announces alerts or the time.
LOOK_AGAIN_SECONDS = 1.0
#: After drawing, a feed rests this many times as long, so that dealing keeps the processor.
REST = 6
SHORTEST_REST_SECONDS = 0.05
STALE_AFTER_SECONDS = 6.0

# Screens and sign-ins share the reading threads, so the pit takes only one.
_drawing = asyncio.Lock()


class Page(Protocol):
    #: None is every table.
    tables: frozenset[str] | None
    #: The tables whose figures its readers may be told.
    reach: frozenset[str] | None

    def draw(self) -> Regions: ...


class Feed:
    def __init__(self, page: Page) -> None:
        self.regions: Regions | None = None
        self.viewers: set[asyncio.Event] = set()
        self._page = page
        self._drawn_at = time.monotonic()
        self._has_changed = asyncio.Event()
        self._task = asyncio.create_task(self._keep_drawing())
        hub.listeners[self._has_changed.set] = page.tables

    @property
    def is_current(self) -> bool:
        return time.monotonic() - self._drawn_at < STALE_AFTER_SECONDS

    def stop(self) -> None:
        del hub.listeners[self._has_changed.set]
        self._task.cancel()

    async def _keep_drawing(self) -> None:
        while True:
            self._has_changed.clear()
            began = time.monotonic()
            try:
                await self._draw()
            except DatabaseTrouble as trouble:
                log.warning("A pit page could not be drawn: %s", trouble)
            except Exception:
                log.exception("A pit page could not be drawn.")
            wanted = max(REST * (time.monotonic() - began), SHORTEST_REST_SECONDS)
            rest = min(wanted, LOOK_AGAIN_SECONDS)
            await asyncio.sleep(rest)
            with suppress(TimeoutError):
                async with asyncio.timeout(LOOK_AGAIN_SECONDS - rest):
                    await self._has_changed.wait()

    async def _draw(self) -> None:
        async with _drawing:
            self.regions = await database.read(drawn, self._page)
        self._drawn_at = time.monotonic()
        for has_news in self.viewers:
            has_news.set()


_feeds: dict[Hashable, Feed] = {}


def join(page: Page, has_news: asyncio.Event) -> Feed:
    key = (type(page), page.tables, page.reach)
    if key not in _feeds:
        _feeds[key] = Feed(page)
    _feeds[key].viewers.add(has_news)
    has_news.set()
    return _feeds[key]


def leave(has_news: asyncio.Event) -> None:
    for key, feed in list(_feeds.items()):
        feed.viewers.discard(has_news)
        if not feed.viewers:
            _feeds.pop(key).stop()


def drawn(page: Page) -> Regions:
    with timezone.override(Casino.current().zone):
        return page.draw()


def news_between(before: Regions, after: Regions) -> dict[str, object]:
    """For each region that differs: its items' order, and those whose HTML is new."""
    news: dict[str, object] = {}
    for name, items in after.items():
        old = before.get(name)
        changed = {key: html for key, html in items.items() if (old or {}).get(key) != html}
        if old is None or changed or list(old) != list(items):
            news[name] = {"order": list(items), "changed": changed}
    return news
