"""The socket of a table's agent."""

import asyncio
import logging
import time
from contextlib import suppress
from typing import Literal
from uuid import uuid4

import msgspec
from django.db import Error as DatabaseTrouble

from devices import protocol
from tables.core.actor import Actor, Role
from tables.play.sockets import database
from tables.play.sockets.clock_steps import ClockSteps
from tables.play.sockets.consumers import GuardedSocket
from tables.play.sockets.leases import leases
from tables.play.store import agent_link

log = logging.getLogger(__name__)

SILENT_SECONDS = 4.0
#: A reading that took longer than this to arrive may have been keyed in meanwhile.
LATE_SECONDS = 2.0
TRY_AGAIN_LATER = 4013

_read_message = msgspec.json.Decoder(protocol.FromAgent).decode


class AgentSocket(GuardedSocket):
    agent: Actor
    table_code: str
    hello: protocol.Hello | None = None
    _watchdog: asyncio.Task[None] | None = None

    async def connect(self) -> None:
        self._connection = uuid4()
        self._status: protocol.Status | None = None
        self._heard_at = time.monotonic()
        self._is_busy = self._has_ended = False
        try:
            agent = await self.identify([Role.AGENT])
        except DatabaseTrouble:
            await self.close()
            return
        await self.accept()
        if agent is None or not agent.tables:
            await self._refuse("token", "The token is not an agent's, or has been revoked.")
            return
        self.agent, (self.table_code,) = agent, agent.tables
        self._watchdog = asyncio.create_task(self._close_when_silent())

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        # Once a reading has failed, none behind it may be taken, or they would change order.
        if self._has_ended or not self.has_access:
            return
        self._is_busy = True
        try:
            await self._handle(_read_message(text_data or bytes_data or b""))
        except msgspec.MsgspecError as fault:
            await self._refuse("message", str(fault))
        except agent_link.AnotherAgent:
            await self._refuse("another_agent", f"Another agent is reading {self.table_code}.")
        except DatabaseTrouble as trouble:
            log.warning("%s could not take a reading: %s", self.table_code, type(trouble).__name__)
            await self._end(TRY_AGAIN_LATER)
        finally:
            self._is_busy, self._heard_at = False, time.monotonic()

    async def clean_up(self) -> None:
        if self._watchdog:
            self._watchdog.cancel()
        await self._unlink()

    async def _handle(self, message: protocol.FromAgent) -> None:
        if isinstance(message, protocol.Hello) and self.hello is None:
            await self._welcome(message)
        elif self.hello is None or isinstance(message, protocol.Hello):
            await self._refuse("message", "Say hello once, and first.")
        elif isinstance(message, protocol.Delivery):
            await self._take(message, self.hello)
        else:
            await self._take_status(message)

    async def _welcome(self, hello: protocol.Hello) -> None:
        code = self.table_code
        self._clock_lag = time.time() - hello.now if hello.now else 0.0
        self._clock = ClockSteps()
        linked = await database.write(
            code, agent_link.link_agent, code, self.agent, hello.spool, self._connection
        )
        self.hello, self._is_open = hello, linked.table.is_open
        leases.hold(self._connection, self._hear_of_lease)
        committed = linked.state.hardware.committed.get(str(hello.spool), 0)
        await self.send_json(protocol.Welcome(code, self._is_open, committed))

    async def _take(self, delivery: protocol.Delivery, hello: protocol.Hello) -> None:
        if self._clock.has_stepped():
            # Otherwise every reading would seem late, or none, until the agent connected again.
            self._clock_lag = time.time() - delivery.at
        read_at = delivery.at + self._clock_lag
        is_late = delivery.number <= hello.spooled or time.time() - read_at > LATE_SECONDS
        code, late_since = self.table_code, read_at if is_late else None
        await database.write(
            code, agent_link.take_reading, code, self.agent, hello.spool, delivery, late_since
        )
        await self.send_json(protocol.Ack(delivery.number))

    async def _take_status(self, status: protocol.Status) -> None:
        if status != self._status:
            code = self.table_code
            await database.write(code, agent_link.report_devices, code, self.agent, status)
            self._status = status
        await self.send_json(protocol.Pulse(self._is_open))

    async def _hear_of_lease(self, is_open: bool | None) -> None:
        if is_open is None:
            await self._end(TRY_AGAIN_LATER)
        self._is_open = bool(is_open)

    async def _close_when_silent(self) -> None:
        while True:
            left = self._heard_at + SILENT_SECONDS - time.monotonic()
            if left <= 0 and not self._is_busy:
                break
            await asyncio.sleep(max(left, 0.5))
        await self._end(TRY_AGAIN_LATER)
        await self._unlink()

    async def _unlink(self) -> None:
        if self.hello:
            leases.let_go(self._connection)
            # If this fails, the lease runs out by itself.
            with suppress(DatabaseTrouble):
                code = self.table_code
                await database.write(code, agent_link.unlink_agent, code, self._connection)

    async def _refuse(self, cause: Literal["token", "another_agent", "message"], why: str) -> None:
        await self.send_json(protocol.Refused(cause, why))
        await self._end(1000)

    async def _end(self, code: int) -> None:
        if not self._has_ended:
            self._has_ended = True
            await self.close(code)
