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
from devices.bets.sensors import BetSensors
from devices.bets.witness import Witness
from devices.formats import find_format
from devices.protocol import DeviceStatus
from devices.readings import Alarm, Gap, Reading
from devices.wire import PolledFormat, WireFormat

log = logging.getLogger(__name__)

REOPEN_SECONDS = 0.2


class Reader:
    def __init__(self, device: Device, on_reading: Callable[["Reader", Reading], None]) -> None:
        self.device = device
        self.format = find_format(device.format, device.role)
        #: Set when the port is first open.
        self.opened = asyncio.Event()
        self._on_reading = on_reading
        self._baud = device.baud or self.format.baud
        self._port: Port | None = None
        #: Why the device is offline, while it is.
        self.trouble: str | None = None

    def status(self) -> DeviceStatus:
        online = self._port is not None and self.trouble is None
        return DeviceStatus(self.device.role, self.device.format, self.device.port[:200], online)

    async def try_to_open(self) -> None:
        framing = self.device.framing or self.format.framing
        try:
            self._port = await open_port(self.device.port, self._baud, framing)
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
            self._heard(data)
            readings = parser.feed(data, now)
            spoke.set()
            if poller:
                poller.heard()
            if isinstance(parser, PolledFormat) and parser.is_answering(now):
                self._came_online()
            self._pass_on(readings)
            if not (has_spoken or readings):
                # If no reading follows this log line, the speed is wrong and the cable is fine.
                log.info("%s on %s is sending.", self.device.role, self.device.port)
            has_spoken = True

        if poller is None:
            self._came_online()
        await run_together(
            port.listen(on_bytes),
            port.watch_for_intruders(self._tell_of_intruder),
            self._time_silences(parser, spoke),
            *(
                [poller.keep_asking(self._went_offline, lambda: self._after_a_question(parser))]
                if poller
                else []
            ),
        )

    def _heard(self, data: bytes) -> None:
        """Called with the raw bytes. Commissioning uses it to save them."""

    def _after_a_question(self, parser: WireFormat) -> None:
        """Called after each poll. Bet sensors use it to report a finished sweep."""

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
        if trouble != self.trouble:
            log.warning("%s on %s is offline: %s.", self.device.role, self.device.port, trouble)
        self.trouble = trouble

    def _came_online(self) -> None:
        if self.trouble is not None:
            self.trouble = None
            log.info("%s on %s is online.", self.device.role, self.device.port)
            self._tell_of_gap()

    def _tell_of_gap(self) -> None:
        self._pass_on([Gap("port_restored")])

    def close(self) -> None:
        if self._port is not None:
            self._port.close()
            self._port = None


class SensorReader(Reader):
    """Also reports what has come to rest on the spots, after each sweep."""

    _witness: Witness | None = None

    async def keep_reading(self) -> None:
        sensors = self.format(self.device.settings)
        self._witness = Witness(sensors.spots if isinstance(sensors, BetSensors) else {})
        self._start_afresh()
        await super().keep_reading()

    def _after_a_question(self, parser: WireFormat) -> None:
        while isinstance(parser, BetSensors) and parser.sweeps:
            sweep, now = parser.sweeps.pop(0), time.monotonic()
            if self._witness and self.trouble is None:
                self._pass_on([self._witness.take(sweep, now, time.time() - now)])

    def _went_offline(self, trouble: str) -> None:
        if self.trouble is None:
            self._start_afresh()
        super()._went_offline(trouble)

    def _tell_of_gap(self) -> None:
        """Report no gap: bet sensors read no cards, and count as dead until they report."""

    def _start_afresh(self) -> None:
        if self._witness:
            self._pass_on([self._witness.start_afresh(time.time())])


def reader_for(device: Device, on_reading: Callable[[Reader, Reading], None]) -> Reader:
    return (SensorReader if device.role == "bets" else Reader)(device, on_reading)
