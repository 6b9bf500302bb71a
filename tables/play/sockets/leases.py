"""Renews the leases of all this process's agents together, so that they share one commit."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from uuid import UUID

from django.db import Error as DatabaseTrouble

from tables.play.sockets import database
from tables.play.store import agent_link

#: A holder is told whether its table is open, or None if another connection has taken over.
Holder = Callable[[bool | None], Awaitable[None]]


class Leases:
    def __init__(self) -> None:
        self._holders: dict[UUID, Holder] = {}
        self._renewing: asyncio.Task[None] | None = None

    def hold(self, connection: UUID, holder: Holder) -> None:
        self._holders[connection] = holder
        if self._renewing is None or self._renewing.done():
            self._renewing = asyncio.create_task(self._keep_renewing())

    def let_go(self, connection: UUID) -> None:
        self._holders.pop(connection, None)

    async def _keep_renewing(self) -> None:
        while self._holders:
            await asyncio.sleep(agent_link.RENEW_SECONDS)
            held = list(self._holders)
            with suppress(DatabaseTrouble):
                renewed = await database.write("leases", agent_link.renew_leases, held)
                for connection in held:
                    if holder := self._holders.get(connection):
                        await holder(renewed.get(connection))


leases = Leases()
