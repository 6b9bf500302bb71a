"""One table's agent, as an object that any asyncio program can run."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import ExitStack

from devices.agent.config import AgentConfig
from devices.agent.link import Link
from devices.agent.outbox import Outbox
from devices.agent.reader import Reader, reader_for
from devices.agent.spool import Spool
from devices.agent.tasks import run_together
from devices.protocol import STATUS_INTERVAL_SECONDS, DeviceRole, Status
from devices.readings import VOUCH_SECONDS, Chips, Gap, Reading, Sensed

log = logging.getLogger(__name__)


class Agent:
    def __init__(
        self, config: AgentConfig, watch: Callable[[DeviceRole, Reading], None] | None = None
    ) -> None:
        self._config = config
        self._watch = watch
        self._readers = [reader_for(device, self._on_reading) for device in config.devices]
        self._connected = asyncio.Event()
        self._news_at = 0.0

    async def run(self) -> None:
        """Runs until cancelled. Raises AgentError if its spool is taken or it is refused."""
        with ExitStack() as stack:
            self._outbox = Outbox(await asyncio.to_thread(Spool, self._config.spool))
            stack.callback(self._outbox.close)
            self._link = Link(self._config, self._outbox, self._status)
            for reader in self._readers:
                stack.callback(reader.close)
            await run_together(*(reader.try_to_open() for reader in self._readers))
            # Whatever the devices said while no agent was listening is gone.
            self._outbox.add(self._config.devices[0].role, Gap("agent_started"))
            await run_together(
                *(reader.keep_reading() for reader in self._readers),
                self._deliver(),
                self._say_when_ready(),
            )

    async def ready(self) -> None:
        """Waits until every port has been opened and the server has welcomed the agent."""
        await self._ports_opened()
        await self._connected.wait()

    def table_is_surely_closed(self) -> bool:
        seen_at = self._link.seen_closed_at
        return seen_at is not None and time.monotonic() - seen_at < 2 * STATUS_INTERVAL_SECONDS

    async def _deliver(self) -> None:
        await self._outbox.flush()
        await run_together(
            self._outbox.keep_spooling(), self._link.keep_delivering(self._connected)
        )

    async def _ports_opened(self) -> None:
        for reader in self._readers:
            await reader.opened.wait()

    async def _say_when_ready(self) -> None:
        await self._ports_opened()
        ports = ", ".join(f"{device.role} on {device.port}" for device in self._config.devices)
        log.info("Agent ready: %s.", ports)

    def _on_reading(self, reader: Reader, reading: Reading) -> None:
        now = time.monotonic()
        if not (isinstance(reading, Chips) or (isinstance(reading, Sensed) and not reading.spots)):
            self._news_at = now
        # A table that nobody is playing at need not hear of every sweep.
        if not isinstance(reading, Chips) and now - self._news_at < VOUCH_SECONDS:
            self._outbox.add(reader.device.role, reading, rescans=reader.format.rescans)
        if self._watch:
            self._watch(reader.device.role, reading)

    def _status(self) -> Status:
        fault = self._outbox.fault
        return Status(tuple(reader.status() for reader in self._readers), fault and fault[:200])
