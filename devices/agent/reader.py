"""Keeps one device's port open, and turns what it says into readings."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress

from devices.agent.config import Device
from devices.agent.poller import Poller
from devices.agent.port import Port, open_port
from devices.agent.tasks import run_together
from devices.formats import find_format
from devices.protocol import DeviceStatus
from devices.readings import Alarm, Gap, Reading
from devices.wire import PolledFormat, WireFormat

log = logging.getLogger(__name__)

REOPEN_SECONDS = 0.2


class Reader:
    def __init__(self, device: Device, on_reading: Callable[["Reader", Reading], None]) -> None:
        self.device = device
        self.format = find_format(device.format)
        #: Set when the port is first open.
        self.opened = asyncio.Event()
        self._on_reading = on_reading
        self._baud = device.baud or self.format.baud
        self._port: Port | None = None
        #: Why the device is offline, while it is.
        self._trouble: str | None = None

    def status(self) -> DeviceStatus:
        online = self._port is not None and self._trouble is None
        return DeviceStatus(self.device.role, self.device.format, self.device.port[:200], online)

    async def try_to_open(self) -> None:
        try:
            self._port = await open_port(self.device.port, self._baud, self.device.framing)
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
        poller = Poller(port, parser, self._baud) if isinstance(parser, PolledFormat) else None
        spoke, has_spoken = asyncio.Event(), False

        def on_bytes(data: bytes) -> None:
            nonlocal has_spoken
            now = time.monotonic()
            readings = parser.feed(data, now)
            spoke.set()
            if poller:
                poller.heard()
            if isinstance(parser, PolledFormat) and parser.is_answering(now):
                self._came_online()
            self._pass_on(readings)
            if not (has_spoken or readings):
                # This line and no reading after it tells a wrong speed from a dead cable.
                log.info("%s on %s is sending.", self.device.role, self.device.port)
            has_spoken = True

        if poller is None:
            self._came_online()
        await run_together(
            port.listen(on_bytes),
            port.watch_for_intruders(self._tell_of_intruder),
            self._time_silences(parser, spoke),
            *([poller.keep_asking(self._went_offline)] if poller else []),
        )

    async def _time_silences(self, parser: WireFormat, spoke: asyncio.Event) -> None:
        while await spoke.wait():
            spoke.clear()
            since = asyncio.get_running_loop().time()
            for seconds in parser.silences:
                with suppress(TimeoutError):
                    async with asyncio.timeout_at(since + seconds):
                        await spoke.wait()
                if spoke.is_set():
                    break
                self._pass_on(parser.fall_silent(seconds))

    def _tell_of_intruder(self) -> None:
        log.warning("Another program has opened %s, and may take its bytes.", self.device.port)
        text = f"Another program has opened the {self.device.role} port, so readings may be lost."
        self._pass_on([Alarm(text)])

    def _pass_on(self, readings: list[Reading]) -> None:
        for reading in readings:
            self._on_reading(self, reading)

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
