"""The socket of a live page. It only sends: the pit acts through forms."""

import asyncio
import json

from django.db import Error as DatabaseTrouble
from django.http import QueryDict

from tables.access.scope import in_pit
from tables.core.actor import Role
from tables.models import Table
from tables.pit.live import feed
from tables.pit.live.devices import DevicesPage
from tables.pit.live.floor import FloorPage
from tables.pit.live.rated_table import RatedTablePage
from tables.pit.live.table import TablePage
from tables.play.sockets import database
from tables.play.sockets.consumers import PING, GuardedSocket


class PitSocket(GuardedSocket):
    _feed: feed.Feed | None = None
    _pump: asyncio.Task[None] | None = None

    async def connect(self) -> None:
        self._has_news = asyncio.Event()
        self._sent: feed.Regions = {}
        try:
            page = await self.page_for_caller()
        except DatabaseTrouble:
            page = None
        if page is None:
            await self.close()
            return
        self._feed = feed.join(page, self._has_news)
        await self.accept()
        self._pump = asyncio.create_task(self._keep_sending(self._feed))

    async def page_for_caller(self) -> feed.Page | None:
        raise NotImplementedError

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        # A pong tells the page that it is live, so send none unless updates are flowing.
        is_sending = self._sent and self._pump and not self._pump.done()
        if text_data == PING and self._feed and is_sending:
            await self.answer_ping(is_current=self._feed.is_current)

    async def clean_up(self) -> None:
        if self._pump:
            self._pump.cancel()
        if self._feed:
            feed.leave(self._has_news)

    async def _keep_sending(self, source: feed.Feed) -> None:
        while await self._has_news.wait() and self.has_access:
            self._has_news.clear()
            regions = source.regions or {}
            if news := feed.news_between(self._sent, regions):
                # Not send_json, whose encoder takes no subclass of str, as rendered HTML is.
                await self.send(text_data=json.dumps({"regions": news}))
            self._sent = regions


class FloorSocket(PitSocket):
    async def page_for_caller(self) -> feed.Page | None:
        actor = await self.identify([Role.PIT])
        pit = QueryDict(self.scope["query_string"]).get("pit", "")
        if actor is None:
            return None
        tables = await database.read(in_pit, actor.tables, pit)
        return FloorPage(tables, reader_has_all=actor.tables is None)


class DevicesSocket(PitSocket):
    async def page_for_caller(self) -> feed.Page | None:
        actor = await self.identify([Role.PIT, Role.ADMINISTRATOR])
        return DevicesPage(actor.tables) if actor else None


class OneTableSocket(PitSocket):
    async def page_for_caller(self) -> feed.Page | None:
        code = self.scope["url_route"]["kwargs"]["table_code"]
        if (actor := await self.identify([Role.PIT], code)) is None:
            return None
        table = await database.read(Table.objects.filter(code=code).first)
        page = RatedTablePage if table and table.is_rated else TablePage
        return page(code, reader_has_all=actor.tables is None) if table else None
