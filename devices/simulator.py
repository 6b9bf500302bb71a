"""A stand-in for a table's device, on a pseudo-terminal that an agent opens like any port."""

import asyncio
import fcntl
import os
import shutil
import termios
import time
import tty
from pathlib import Path
from tempfile import mkdtemp
from typing import Self

from devices.bets.feig_bus import FeigBus
from devices.bets.sensors import BetSensors
from devices.formats import find_format
from devices.formats.modbus import Modbus, Presence
from devices.readings import Action, Button, CardRead, Reading
from devices.wire import Settings


class SimulatedDevice:
    def __init__(self, format_name: str, settings: Settings | None = None, role: str = "") -> None:
        self.format = find_format(format_name, role)(settings or Settings())
        #: The tags that lie at each bet sensor's address. One that is taken out is dead.
        spots = self.format.spots if isinstance(self.format, BetSensors) else ()
        self.felt: dict[int, list[str]] = {address: [] for address in spots}
        self.chip_readers = FeigBus()
        # Holding the far end open too keeps the terminal alive from one agent to the next.
        self._device_end, self._port_end = os.openpty()
        tty.setraw(self._port_end)
        # A terminal's own name is reused at once, and an agent keeps trying a port that has gone.
        self._folder = mkdtemp(prefix="cutcard-port-")
        self.port = f"{self._folder}/port"
        Path(self.port).symlink_to(os.ttyname(self._port_end))

    def draw(self, card: str) -> None:
        self.send(CardRead(card))

    def press(self, action: Action) -> None:
        self.send(Button(action))

    def send(self, reading: Reading) -> None:
        self.write(self.format.encode(reading))

    def write(self, data: bytes) -> None:
        while data:
            data = data[os.write(self._device_end, data) :]

    async def answer_polls(self) -> None:
        """Keeps a polled device online, until cancelled."""
        loop = asyncio.get_running_loop()
        loop.add_reader(self._device_end, self._answer)
        try:
            await loop.create_future()
        finally:
            loop.remove_reader(self._device_end)

    def _answer(self) -> None:
        device, question = self.format, os.read(self._device_end, 4096)
        if isinstance(device, Presence):
            self.write(device.answer(question, self.felt))
        elif isinstance(device, BetSensors):
            self.write(self.chip_readers.answer(question, self.felt, time.monotonic()))
        elif isinstance(device, Modbus) and device.poll in question:
            self.write(device.idle_answer)

    def unlock(self) -> None:
        """A real port's lock ends with an agent that is killed. A pseudo-terminal's does not."""
        fcntl.ioctl(self._port_end, termios.TIOCNXCL)

    def close(self) -> None:
        """Unplugs the device."""
        shutil.rmtree(self._folder)
        os.close(self._device_end)
        os.close(self._port_end)

    def __exit__(self, *_: object) -> None:
        self.close()

    def __enter__(self) -> Self:
        return self
