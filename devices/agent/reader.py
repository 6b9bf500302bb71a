"""Keeps one device's port open, and turns what it says into readings."""

import asyncio
import logging
import time
from collections.abc import Callable

from devices.agent.config import Device
from devices.agent.port import Port, open_port
from devices.formats import find_format
from devices.protocol import DeviceStatus
from devices.readings import Gap, Reading
from devices.wire import PolledFormat

log = logging.getLogger(__name__)

REOPEN_SECONDS = 0.2


class Reader:
    def __init__(self, device: Device, on_reading: Callable[["Reader", Reading], None]) -> None:
        self.device = device
        self.format = find_format(device.format)
        #: Set when the port is first open.
        self.opened = asyncio.Event()
        self._on_reading = on_reading
        self._port: Port | None = None
        #: Why the device is offline, while it is.
        self._trouble: str | None = None

    def status(self) -> DeviceStatus:
        online = self._port is not None and self._trouble is None
        return DeviceStatus(self.device.role, self.device.format, self.device.port[:200], online)

    async def try_to_open(self) -> None:
        device = self.device
        try:
            baud = device.baud or self.format.baud
            self._port = await open_port(device.port, baud, device.framing)
        except OSError as error:
            self._went_offline(str(error))
        else:
            self.opened.set()

    async def keep_reading(self) -> None:
        while True:
            if self._port is None:
                await self.try_to_open()
            if self._port is not None:
                try:
                    await self._read(self._port)
                except OSError as error:
                    self._went_offline(str(error))
                finally:
                    self.close()
            await asyncio.sleep(REOPEN_SECONDS)

    async def _read(self, port: Port) -> None:
        # A new parser each time: half a frame from before a break must not join one after it.
        parser = self.format(self.device.settings)
        is_silent = True

        def on_bytes(data: bytes) -> None:
            nonlocal is_silent
            now = time.monotonic()
            readings = parser.feed(data, now)
            if isinstance(parser, PolledFormat) and parser.is_answering(now):
                self._came_online()
            for reading in readings:
                self._on_reading(self, reading)
            if is_silent and not readings:
                # This line and no reading after it tells a wrong speed from a dead cable.
                log.info("%s on %s is sending.", self.device.role, self.device.port)
            is_silent = False

        if not isinstance(parser, PolledFormat):
            self._came_online()
            await port.listen(on_bytes)
            return
        polling = asyncio.create_task(self._keep_polling(port, parser))
        try:
            await port.listen(on_bytes)
        finally:
            polling.cancel()

    async def _keep_polling(self, port: Port, parser: PolledFormat) -> None:
        started = time.monotonic()
        while True:
            now = time.monotonic()
            if now - started > parser.offline_after_seconds and not parser.is_answering(now):
                self._went_offline("it does not answer")
            port.offer(parser.poll)
            await asyncio.sleep(parser.poll_seconds)

    def _went_offline(self, trouble: str) -> None:
        if trouble != self._trouble:
            log.warning("%s on %s is offline: %s.", self.device.role, self.device.port, trouble)
        self._trouble = trouble

    def _came_online(self) -> None:
        if self._trouble is not None:
            self._trouble = None
            log.info("%s on %s is online.", self.device.role, self.device.port)
            self._on_reading(self, Gap("port_restored"))

    def close(self) -> None:
        if self._port is not None:
            self._port.close()
            self._port = None
