"""A Modbus RTU input module with buttons or bet sensors on its inputs, polled with function 02."""

import re
from abc import abstractmethod
from collections.abc import Collection, Mapping

from pymodbus.framer import FramerRTU
from pymodbus.pdu import DecodePDU
from pymodbus.pdu.bit_message import ReadDiscreteInputsRequest, ReadDiscreteInputsResponse

from devices.bets.sensors import BetSensors, Look, Sweep
from devices.readings import PRESENT, Action, Button, Chips, Reading
from devices.wire import BadSettingError, PolledFormat, Settings

DEFAULT_ACTIONS: dict[str, Action] = {
    "1": "hit",
    "2": "stand",
    "3": "double",
    "4": "split",
    "5": "surrender",
    "6": "next",
    "7": "undo",
    "8": "call",
}
MOST_INPUTS = 32
ADDRESSES = range(1, 248)
HEADER, CRC = 3, 2
#: A refusal is the address, the function with its top bit set, a code, and the CRC.
REFUSED_FUNCTION = 0x82
REFUSALS = {
    1: "it has no discrete inputs to read",
    2: "it does not have inputs 1 to {count}, so list only those that it has",
    3: "it cannot give {count} inputs at once",
    4: "it has failed",
    6: "it is busy",
}


class _Module(PolledFormat):
    def _read_inputs(self, count: int) -> None:
        self._count = count
        self._unit = 1 if self.settings.address is None else self.settings.address
        if self._unit not in ADDRESSES:
            raise BadSettingError("A Modbus address is from 1 to 247.", "address")
        self._framer = FramerRTU(DecodePDU(is_server=False))
        self.poll = self._framer.buildFrame(
            ReadDiscreteInputsRequest(address=0, count=count, dev_id=self._unit)
        )
        self.idle_answer = self._answer(down=())
        self._window = b""

    def feed(self, data: bytes, now: float) -> list[Reading]:
        # pymodbus's own decoder drops good answers that follow noise. Every answer has the same
        # length and header, and a refusal is shorter, so a sliding window finds them all.
        readings: list[Reading] = []
        for byte in data:
            self._window = (self._window + bytes([byte]))[-len(self.idle_answer) :]
            if _is_frame(self._window, self.idle_answer[:HEADER], len(self.idle_answer)):
                readings += self._take(int.from_bytes(self._window[HEADER:-CRC], "little"), now)
                self.answered_at, self.refusal = now, None
            elif _is_frame(self._window, bytes([self._unit, REFUSED_FUNCTION]), HEADER + CRC):
                self.refusal = self._why_refused(code=self._window[-CRC - 1])
            else:
                continue
            self._window = b""
            self.answers += 1
        return readings

    @abstractmethod
    def _take(self, down: int, now: float) -> list[Reading]:
        """`down` has a bit for each input, the first lowest."""

    def _why_refused(self, code: int) -> str:
        meaning = REFUSALS.get(code, "see its manual").format(count=self._count)
        return f"it answers with exception {code:02X}: {meaning}"

    def _answer(self, down: Collection[int]) -> bytes:
        bits = [number in down for number in range(1, self._count + 1)]
        return self._framer.buildFrame(ReadDiscreteInputsResponse(bits=bits, dev_id=self._unit))


class Modbus(_Module):
    reads = "buttons"
    takes = ("actions", "address")

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        actions = settings.actions or DEFAULT_ACTIONS
        self._actions = {_input(name): action for name, action in actions.items()}
        self.buttons = {f"input {name}": action for name, action in actions.items()}
        self._read_inputs(max(self._actions))
        self._down = 0

    def _take(self, down: int, now: float) -> list[Reading]:
        # The first answer after any silence is only a baseline: a stuck button is not a press.
        rising = down & ~self._down if self.is_answering(now) else 0
        self._down = down
        self.held = {action for at, action in self._actions.items() if down >> (at - 1) & 1}
        return [
            Button(action) for number, action in self._actions.items() if rising >> (number - 1) & 1
        ]

    def encode(self, reading: Reading) -> bytes:
        for number, action in self._actions.items():
            if reading == Button(action):
                return self.idle_answer + self._answer(down=[number]) + self.idle_answer
        raise ValueError(f"This panel cannot report {reading}.")


class Presence(_Module, BetSensors):
    """A look finds a spot occupied only if it was covered throughout, as by no passing hand."""

    takes = (*BetSensors.takes, "address")
    addresses = range(1, MOST_INPUTS + 1)
    usual_sweep = 0.75
    poll_seconds = 0.05

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self._read_inputs(max(self.spots))
        self._began: float | None = None
        self._covered = self._covered_before = 0

    def _take(self, down: int, now: float) -> list[Reading]:
        if self._began is None or not self.is_answering(now):
            self._began, self._covered = now, down
        self._covered &= down
        if now - self._began < self.sweep_seconds:
            return []
        sweep: Sweep = {}
        changes: list[Reading] = []
        for number in self.spots:
            bit = 1 << (number - 1)
            tags = (PRESENT,) if self._covered & bit else ()
            sweep[number] = Look(self._began, frozenset(tags))
            if (self._covered ^ self._covered_before) & bit:
                changes.append(Chips(number, tags))
        self.sweeps.append(sweep)
        self._began, self._covered_before, self._covered = now, self._covered, down
        return changes

    def encode(self, reading: Reading) -> bytes:
        raise ValueError(f"Presence sensors cannot report {reading}.")

    def answer(self, question: bytes, felt: Mapping[int, Collection[str]]) -> bytes:
        """What the module sends back while these tags lie at these inputs."""
        return self._answer([each for each in felt if felt[each]]) if self.poll in question else b""


def _is_frame(window: bytes, start: bytes, length: int) -> bool:
    """Whether the window ends in such a frame."""
    frame = window[-length:]
    return (
        len(frame) == length
        and frame.startswith(start)
        and FramerRTU.check_CRC(frame[:-CRC], int.from_bytes(frame[-CRC:]))
    )


def _input(name: str) -> int:
    if not re.fullmatch(r"[1-9][0-9]?", name) or int(name) > MOST_INPUTS:
        message = f"{name!r} is not an input. They are numbered from 1 to {MOST_INPUTS}."
        raise BadSettingError(message, "actions", name)
    return int(name)


FORMAT = Modbus
FOR_BETS = Presence
