"""A Modbus RTU input module with a button on each input, polled with function 02."""

import re

from pymodbus.framer import FramerRTU
from pymodbus.pdu import DecodePDU
from pymodbus.pdu.bit_message import ReadDiscreteInputsRequest, ReadDiscreteInputsResponse

from devices.readings import Action, Button, Reading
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
    2: "it does not have inputs 1 to {count}, so list in actions only those that it has",
    3: "it cannot give {count} inputs at once",
    4: "it has failed",
    6: "it is busy",
}


class Modbus(PolledFormat):
    reads = "buttons"
    takes = ("actions", "address")

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        actions = settings.actions or DEFAULT_ACTIONS
        self._actions = {_input(name): action for name, action in actions.items()}
        self._address = 1 if settings.address is None else settings.address
        if self._address not in ADDRESSES:
            raise BadSettingError("A Modbus address is from 1 to 247.", "address")
        self._framer = FramerRTU(DecodePDU(is_server=False))
        self.poll = self._framer.buildFrame(
            ReadDiscreteInputsRequest(address=0, count=max(self._actions), dev_id=self._address)
        )
        self.idle_answer = self._answer(down=None)
        self._window = b""
        self._down = 0

    def feed(self, data: bytes, now: float) -> list[Reading]:
        # pymodbus's own decoder drops good answers that follow noise. Every answer has the same
        # length and header, and a refusal is shorter, so a sliding window finds them all.
        readings: list[Reading] = []
        for byte in data:
            self._window = (self._window + bytes([byte]))[-len(self.idle_answer) :]
            if _is_frame(self._window, self.idle_answer[:HEADER], len(self.idle_answer)):
                readings += self._presses(int.from_bytes(self._window[HEADER:-CRC], "little"), now)
                self.refusal = None
            elif _is_frame(self._window, bytes([self._address, REFUSED_FUNCTION]), HEADER + CRC):
                self.refusal = self._why_refused(code=self._window[-CRC - 1])
            else:
                continue
            self._window = b""
            self.answers += 1
        return readings

    def _why_refused(self, code: int) -> str:
        meaning = REFUSALS.get(code, "see its manual").format(count=max(self._actions))
        return f"it answers with exception {code:02X}: {meaning}"

    def _presses(self, down: int, now: float) -> list[Button]:
        # The first answer after any silence is only a baseline: a stuck button is not a press.
        rising = down & ~self._down if self.is_answering(now) else 0
        self._down, self.answered_at = down, now
        return [
            Button(action) for number, action in self._actions.items() if rising >> (number - 1) & 1
        ]

    def encode(self, reading: Reading) -> bytes:
        for number, action in self._actions.items():
            if reading == Button(action):
                return self.idle_answer + self._answer(down=number) + self.idle_answer
        raise ValueError(f"This panel cannot report {reading}.")

    def _answer(self, down: int | None) -> bytes:
        bits = [number == down for number in range(1, max(self._actions) + 1)]
        return self._framer.buildFrame(ReadDiscreteInputsResponse(bits=bits, dev_id=self._address))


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
