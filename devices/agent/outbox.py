"""The one queue that all of a table's readings pass through: numbered, spooled, then sent."""

import asyncio
import logging
import sqlite3
import time
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import islice

import msgspec

from devices.agent.spool import Entry, Spool
from devices.protocol import Delivery, DeviceRole
from devices.readings import Gap, Reading

log = logging.getLogger(__name__)

# Together these bound the agent's memory. A busy table makes about 1,500 readings an hour, and
# bet sensors add one for each sweep.
MOST_SPOOLED = 20_000
MOST_UNSPOOLED = 5_000
MOST_IN_FLIGHT = 50
RETRY_SECONDS = 0.5


class Outbox:
    def __init__(self, spool: Spool) -> None:
        self.spool = spool
        #: Why readings are not reaching the spool, while that lasts.
        self.fault: str | None = None
        self.last_spooled = spool.last_number()
        self._last_numbered = self._last_maybe_sent = self.last_spooled
        self._unspooled: deque[Entry] = deque()
        self._unacknowledged = deque(spool.entries())
        self._acknowledged = self._forgotten = 0
        # Not the event loop's shared threads, which a slow name lookup can tie up.
        self._disk = ThreadPoolExecutor(1, "spool")
        self._to_spool = asyncio.Event()
        self._to_send = asyncio.Event()

    def __len__(self) -> int:
        return len(self._unspooled) + len(self._unacknowledged)

    def add(self, role: DeviceRole, reading: Reading, *, rescans: bool = False) -> None:
        if len(self._unspooled) > MOST_UNSPOOLED:
            return
        if len(self._unspooled) == MOST_UNSPOOLED:
            log.error("Memory is full too. Readings are being lost.")
            # Whichever device this was, cards are among what may be lost from here on.
            role, reading = "shoe", Gap("spool_full")
        self._last_numbered += 1
        delivery = Delivery(self._last_numbered, time.time(), role, reading, rescans)
        self._unspooled.append(Entry(delivery.number, msgspec.json.encode(delivery)))
        self._to_spool.set()

    async def keep_spooling(self) -> None:
        while True:
            # Acknowledged entries leave with the next write or in a lull, so that a reading
            # waits for one flush of the disk, not two.
            with suppress(TimeoutError):
                async with asyncio.timeout(RETRY_SECONDS):
                    await self._to_spool.wait()
            self._to_spool.clear()
            if self._unspooled or self._forgotten < self._acknowledged:
                await self.flush()
            if self.fault:
                await asyncio.sleep(RETRY_SECONDS)

    async def flush(self) -> None:
        room = max(0, MOST_SPOOLED - len(self._unacknowledged))
        batch, acknowledged = list(islice(self._unspooled, room)), self._acknowledged
        try:
            await asyncio.wrap_future(self._disk.submit(self.spool.write, batch, acknowledged))
        except sqlite3.Error as error:
            self._cannot_write(error)
            return
        self._forgotten = acknowledged
        self._unacknowledged.extend(self._unspooled.popleft() for _ in batch)
        self.last_spooled += len(batch)
        self._to_send.set()
        is_full = self._unspooled and len(self._unacknowledged) >= MOST_SPOOLED
        self._set_fault("The agent's spool is full of unsent readings." if is_full else None)

    def _cannot_write(self, error: sqlite3.Error) -> None:
        self._set_fault(f"The agent cannot write to its spool: {error}.")

    def _set_fault(self, fault: str | None) -> None:
        if fault and fault != self.fault:
            log.error("%s New readings wait in memory.", fault)
        elif self.fault and not fault:
            log.info("The spool works again.")
        self.fault = fault

    async def entries_after(self, number: int) -> list[Entry]:
        """Waits until there is something after `number` that may be sent."""
        while True:
            window = islice(self._unacknowledged, MOST_IN_FLIGHT)
            if entries := [entry for entry in window if entry.number > number]:
                self._last_maybe_sent = max(self._last_maybe_sent, entries[-1].number)
                return entries
            self._to_send.clear()
            await self._to_send.wait()

    def acknowledge(self, number: int) -> None:
        while self._unacknowledged and self._unacknowledged[0].number <= number:
            self._acknowledged = self._unacknowledged.popleft().number
        self._to_send.set()

    async def start_afresh_if_restored(self, committed: int) -> bool:
        """A server that holds numbers which this spool never sent has met a later copy of it.

        It would take new readings for repeats, so they go out under a new identity.
        """
        if committed <= self._last_maybe_sent:
            return False
        log.warning("The spool is an old copy of itself. It takes a new identity.")
        try:
            await asyncio.wrap_future(self._disk.submit(self.spool.renew, self._last_maybe_sent))
        except sqlite3.Error as error:
            self._cannot_write(error)
        else:
            self.acknowledge(self._last_maybe_sent)
        return True

    def close(self) -> None:
        self._disk.shutdown()
        try:
            self.spool.write(self._unspooled, self._acknowledged)
        except sqlite3.Error as error:
            log.error("%d readings were never spooled: %s.", len(self._unspooled), error)
        self.spool.close()
