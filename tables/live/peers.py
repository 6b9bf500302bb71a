"""Tells other server processes, through Redis, that a table has changed.

The news is only a table's code and version. It may be lost: the hub also asks the database.
"""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any
from uuid import uuid4

from channels.layers import get_channel_layer
from redis import RedisError

log = logging.getLogger(__name__)

GROUP = "tables"
RETRY_SECONDS = 1.0


class Peers:
    def __init__(self, on_news: Callable[[str, int], None]) -> None:
        self._on_news = on_news
        self._name = uuid4().hex
        self._unsent: dict[str, int] = {}
        self._has_unsent = asyncio.Event()
        self._is_cut_off = False

    def tell(self, table_code: str, version: int) -> None:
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
                await layer.group_send(GROUP, {"from": self._name, "versions": versions})
                self._is_cut_off = False
            except (RedisError, OSError) as trouble:
                await self._wait_for_redis(trouble)

    async def _keep_listening(self, layer: Any) -> None:
        while True:
            try:
                channel = await layer.new_channel()
                await layer.group_add(GROUP, channel)
                while True:
                    self._hear(await layer.receive(channel))
            except (RedisError, OSError) as trouble:
                # A channel that was left half set up would fill for ever.
                with suppress(RedisError, OSError):
                    await layer.flush()
                await self._wait_for_redis(trouble)

    def _hear(self, news: dict[str, Any]) -> None:
        if news["from"] != self._name:
            for table_code, version in news["versions"].items():
                self._on_news(table_code, version)

    async def _wait_for_redis(self, trouble: Exception) -> None:
        if not self._is_cut_off:
            log.warning("Redis is out of reach, and play goes on without it: %s", trouble)
        self._is_cut_off = True
        await asyncio.sleep(RETRY_SECONDS)
