"""Tells other server processes, through Redis, that a table has changed.

Each table has a group of its own, so that a server hears only of the tables that it shows. The
news is only a table's code and version. It may be lost: the hub also asks the database.
"""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any
from uuid import uuid4

from channels.layers import get_channel_layer
from redis import RedisError

from devices.agent.tasks import run_together

log = logging.getLogger(__name__)

RETRY_SECONDS = 1.0


class Peers:
    def __init__(self, on_news: Callable[[str, int], None]) -> None:
        self._on_news = on_news
        self._name = uuid4().hex
        self._unsent: dict[str, int] = {}
        self._has_unsent = asyncio.Event()
        self.wanted: set[str] = set()
        self._wants_changed = asyncio.Event()
        self._is_cut_off = False

    def follow(self, table_codes: set[str]) -> None:
        """Listen for news of these tables, and of no others."""
        if table_codes != self.wanted:
            self.wanted = table_codes
            self._wants_changed.set()

    def announce(self, table_code: str, version: int) -> None:
        self._unsent[table_code] = version
        self._has_unsent.set()

    async def run(self) -> None:
        if layer := get_channel_layer():
            await asyncio.gather(self._keep_sending(layer), self._keep_listening(layer))

    async def _keep_sending(self, layer: Any) -> None:
        while await self._has_unsent.wait():
            self._has_unsent.clear()
            versions, self._unsent = self._unsent, {}
            try:
                for table_code, version in versions.items():
                    await layer.group_send(_group(table_code), [self._name, table_code, version])
                self._is_cut_off = False
            except (RedisError, OSError) as trouble:
                await self._wait_for_redis(trouble)

    async def _keep_listening(self, layer: Any) -> None:
        while True:
            try:
                channel = await layer.new_channel()
                await run_together(self._keep_joining(layer, channel), self._hear(layer, channel))
            except (RedisError, OSError) as trouble:
                # A channel that was left half set up would fill for ever.
                with suppress(RedisError, OSError):
                    await layer.flush()
                await self._wait_for_redis(trouble)

    async def _keep_joining(self, layer: Any, channel: str) -> None:
        joined: set[str] = set()
        while True:
            self._wants_changed.clear()
            wanted = self.wanted
            for table_code in wanted - joined:
                await layer.group_add(_group(table_code), channel)
            for table_code in joined - wanted:
                await layer.group_discard(_group(table_code), channel)
            joined = wanted
            await self._wants_changed.wait()

    async def _hear(self, layer: Any, channel: str) -> None:
        while True:
            sender, table_code, version = await layer.receive(channel)
            if sender != self._name:
                self._on_news(table_code, version)

    async def _wait_for_redis(self, trouble: Exception) -> None:
        if not self._is_cut_off:
            log.warning("Redis is out of reach, and play goes on without it: %s", trouble)
        self._is_cut_off = True
        await asyncio.sleep(RETRY_SECONDS)


def _group(table_code: str) -> str:
    return f"table.{table_code}"
