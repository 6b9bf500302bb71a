"""The agent's own reader of a port, which also keeps what commissioning judges."""

import time
from collections import deque
from collections.abc import Callable
from pathlib import Path

from devices.agent.config import Device
from devices.agent.port import Port
from devices.agent.reader import Reader
from devices.bets.sensors import BetSensors, Sweep
from devices.readings import Action, Reading
from devices.recording import Recorder
from devices.wire import PolledFormat, WireFormat


class Probe(Reader):
    def __init__(
        self,
        device: Device,
        on_reading: Callable[[Reader, Reading], None],
        save_in: Path | None,
    ) -> None:
        super().__init__(device, on_reading)
        self.recorder = Recorder(save_in / f"{device.role}.txt", device) if save_in else None
        self.bytes_heard = 0
        #: Why the device went offline, each time that it did.
        self.outages: list[str] = []
        #: When each sweep of the sensors ended, or each poll of the buttons was answered.
        self.beats: deque[float] = deque(maxlen=20_000)
        self._answered_at = 0.0
        self.held: set[Action] = set()
        self.sweeps: deque[Sweep] = deque(maxlen=8)
        #: By address, what a bet sensor has said in place of a look.
        self.refusals: dict[int, str] = {}

    async def _read(self, port: Port) -> None:
        try:
            await super()._read(port)
        except OSError as error:
            raise OSError(f"it was pulled out, or hung up ({error.strerror or error})") from error

    def _heard(self, data: bytes) -> None:
        self.bytes_heard += len(data)
        if self.recorder:
            self.recorder.write(data)

    def _after_a_question(self, parser: WireFormat) -> None:
        if isinstance(parser, BetSensors):
            self.refusals = parser.refusals
            while parser.sweeps:
                self.sweeps.append(parser.sweeps.pop(0))
                self.beats.append(time.monotonic())
        elif isinstance(parser, PolledFormat) and (parser.answered_at or 0) > self._answered_at:
            self._answered_at = parser.answered_at or 0
            self.beats.append(self._answered_at)
            self.held = parser.held

    def _went_offline(self, trouble: str) -> None:
        if self.trouble is None:
            self.outages.append(trouble)
        super()._went_offline(trouble)
