"""The socket of a screen or a program: views out, commands in."""

import asyncio
import time
from collections.abc import Collection
from typing import Any
from urllib.parse import parse_qsl

import msgspec
from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import Error as DatabaseTrouble

from tables.access.sockets import socket_actor
from tables.core.actor import Actor, Role
from tables.log.lost_standby import why_play_waits
from tables.models import Table
from tables.play.sockets import database
from tables.play.sockets.commands import send_command
from tables.play.sockets.hub import Screen, hub
from tables.wording.languages import in_language, language_for

VIEWERS = (Role.DEALER, Role.PIT, Role.AUDITOR, Role.SEAT, Role.SIGN, Role.AGENT)
ACCESS_WITHDRAWN = 4401
PING = "ping"


class GuardedSocket(AsyncWebsocketConsumer):
    """Checks who connects, and closes when their access is withdrawn."""

    # The hub subscribes once for the whole process, so a socket needs no channel of its own.
    channel_layer_alias = ""

    async def dispatch(self, message: Any) -> None:
        # Channels would first visit its one shared database thread, for every message.
        await getattr(self, get_handler_name(message))(message)

    async def identify(
        self, roles: Collection[str], table_code: str | None = None, box: int | None = None
    ) -> Actor | None:
        actor = await database.read(socket_actor, self.scope, roles, table_code, box)
        if actor:
            hub.sockets[self.withdraw] = actor
        return actor

    async def withdraw(self) -> None:
        if hub.sockets.pop(self.withdraw, None):
            await self.close(ACCESS_WITHDRAWN)

    @property
    def has_access(self) -> bool:
        return self.withdraw in hub.sockets

    async def send_json(self, message: object) -> None:
        await self.send(text_data=msgspec.json.encode(message).decode())

    async def answer_ping(self, language: str = "", *, is_current: bool = True) -> None:
        """Answer a text ping with the server's clock, since browsers cannot see protocol pings."""
        pong: dict[str, object] = {"pong": time.time(), "current": is_current and hub.is_current}
        if not pong["current"]:
            with in_language(language):
                if why := why_play_waits():
                    pong["why"] = why
        await self.send_json(pong)

    async def __call__(self, *arguments: Any) -> None:
        try:
            await super().__call__(*arguments)
        finally:
            hub.sockets.pop(self.withdraw, None)
            await self.clean_up()

    async def clean_up(self) -> None:
        """Runs however the socket ends, which `disconnect` does not."""


class TableSocket(GuardedSocket):
    """A browser may hold several tokens, so it says which to use: `?as=seat&box=3`.

    A seat or a sign may add `&language=es`.
    """

    screen: Screen | None = None
    _pump: asyncio.Task[None] | None = None

    async def connect(self) -> None:
        table_code = self.scope["url_route"]["kwargs"]["table_code"]
        query = dict(parse_qsl(self.scope["query_string"].decode("latin-1")))
        roles = [role for role in VIEWERS if query.get("as", role) == role]
        box = next((box for box in range(1, 8) if query.get("box") == str(box)), None)
        try:
            if actor := await self.identify(roles, table_code, box):
                language = language_for(actor, query.get("language", ""))
                self.screen = Screen(table_code, actor, language)
                await hub.watch(self.screen)
                await self.accept()
                self._pump = asyncio.create_task(self._keep_sending(self.screen))
                return
        except (Table.DoesNotExist, DatabaseTrouble):
            pass
        await self.close()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        screen = self.screen
        if screen is None or not self.has_access:
            return
        if text_data == PING:
            await self.answer_ping(screen.language)
            return
        body = bytes_data or (text_data or "").encode()
        verdict = await send_command(screen.table_code, screen.actor, body, screen.language)
        if verdict.snapshot and screen.version < verdict.snapshot.table.log_length:
            # Another server took this command earlier, and its news has not come yet.
            await hub.show(verdict.snapshot, screen)
        # The view goes first, so that whoever has an answer also has its effect.
        await self._send_news(screen)
        answer: dict[str, object] = {"id": verdict.id}
        if verdict.error:
            answer["error"] = verdict.error
        if verdict.is_private:
            answer["is_private"] = True
        if verdict.status in (429, 503):
            answer["retry"] = True
        await self.send_json(answer)

    async def clean_up(self) -> None:
        if self._pump:
            self._pump.cancel()
        if self.screen:
            hub.forget(self.screen)

    async def _keep_sending(self, screen: Screen) -> None:
        while await screen.has_news.wait() and self.has_access:
            await self._send_news(screen)

    async def _send_news(self, screen: Screen) -> None:
        if screen.has_news.is_set():
            screen.has_news.clear()
            await self.send(text_data=screen.frame)
