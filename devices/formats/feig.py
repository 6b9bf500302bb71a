"""ISO 15693 chip readers that speak Feig's host protocol, one under each spot, on one bus."""

import re
from binascii import crc_hqx
from collections import Counter
from collections.abc import Collection, Mapping

from devices.bets.sensors import BetSensors, Look, Sweep
from devices.readings import MOST_CHIPS_ON_A_SPOT, Chips, Reading
from devices.wire import Settings

INVENTORY = 0xB0
BEGIN, GO_ON = b"\x01\x00", b"\x01\x80"
ALL, NO_TAGS, MORE = 0x00, 0x01, 0x94
ISO_15693 = 0x03
HEADER, CRC, TAG = 3, 2, 10
LONGEST_FRAME = 255
TAGS_IN_A_FRAME = 24
FAILURES_OF_A_DEAD_READER = 3
#: Waiting for a dead reader slows the rest, so it is asked on only one sweep in so many.
RETRY_EVERY = 10

_START = re.compile(rb"(?=[\x06-\xff].\xb0)", re.DOTALL)
_MIRRORED = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))


class Feig(BetSensors):
    baud = 38400
    framing = "8E1"
    addresses = range(1, 255)
    usual_sweep = 1.0
    answer_seconds = 1.0

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.offline_after_seconds = self.sweep_seconds + self.answer_seconds * (
            len(self.spots) + FAILURES_OF_A_DEAD_READER
        )
        self._rest = b""
        #: By address: its last whole answer, and what has come of one that is in parts.
        self._last: dict[int, frozenset[str]] = {}
        self._parts: dict[int, frozenset[str]] = {}
        self._failures: Counter[int] = Counter()
        self._sweep: Sweep = {}
        self._sweeps_made, self._began = 0, 0.0
        self._to_ask = list(self.spots)
        self._ask(BEGIN)

    def feed(self, data: bytes, now: float) -> list[Reading]:
        stream, used, readings = self._rest + data, 0, list[Reading]()
        for start in (found.start() for found in _START.finditer(stream)):
            frame = stream[start : start + stream[start]]
            is_whole = start >= used and len(frame) == frame[0]
            if is_whole and frame[-CRC:] == _crc(frame[:-CRC]):
                used = start + len(frame)
                readings += self._take(frame[1], frame[HEADER:-CRC], now)
        self._rest = stream[used:][-LONGEST_FRAME:]
        return readings

    def _take(self, address: int, data: bytes, now: float) -> list[Reading]:
        # A two-wire bus lets the question be heard too.
        if data == BEGIN:
            self._parts.pop(address, None)
        if data in (BEGIN, GO_ON):
            return []
        is_asked = address == self._to_ask[0]
        self.answers += is_asked
        earlier, own = self._parts.pop(address, frozenset()), _tags_in(data)
        if own is None or len(tags := earlier | own) > MOST_CHIPS_ON_A_SPOT:
            self.refusal = f"reader {address} answers with status {data[0]:02X}"
            return []
        self.answered_at, self.refusal = now, None
        if data[0] == MORE:
            self._parts[address] = tags
            self._has_more |= is_asked and tags != earlier
            return []
        if is_asked:
            self._sweep[address] = Look(now, tags)
        was, self._last[address] = self._last.get(address, frozenset()), tags
        return [Chips(address, tuple(sorted(tags)))] if tags != was else []

    def move_on(self, asked_at: float, now: float) -> float:
        self._began = self._began or asked_at
        if self._has_more:
            self._ask(GO_ON)
            return now
        address = self._to_ask.pop(0)
        self._failures[address] = 0 if address in self._sweep else self._failures[address] + 1
        next_at = now if self._to_ask else self._end_sweep()
        self._ask(BEGIN)
        return next_at

    def _end_sweep(self) -> float:
        dead = [each for each in self.spots if self._failures[each] >= FAILURES_OF_A_DEAD_READER]
        self.sweeps.append(self._sweep | dict.fromkeys(dead))
        self._sweep, self._sweeps_made = {}, self._sweeps_made + 1
        self._to_ask = [each for each in self.spots if each not in dead]
        if not self._to_ask:
            self._to_ask = dead
        elif dead and self._sweeps_made % RETRY_EVERY == 0:
            self._to_ask.append(dead[self._sweeps_made // RETRY_EVERY % len(dead)])
        began, self._began = self._began, 0.0
        return began + self.sweep_seconds

    def _ask(self, question: bytes) -> None:
        self.poll, self._has_more = _frame(self._to_ask[0], question), False
        if question == BEGIN:
            self._parts.pop(self._to_ask[0], None)

    def encode(self, reading: Reading) -> bytes:
        if not isinstance(reading, Chips):
            raise ValueError(f"A chip reader cannot report {reading}.")
        return b"".join(_answers(reading.address, reading.tags))

    def answer(self, question: bytes, felt: Mapping[int, Collection[str]]) -> bytes:
        address, data = question[-6], question[-4:-CRC]
        if data == BEGIN:
            self._unsent = _answers(address, felt[address]) if address in felt else []
        return self._unsent.pop(0) if self._unsent else b""


def _tags_in(data: bytes) -> frozenset[str] | None:
    """The tags in an answer, or None if it is an error or its count is wrong."""
    if data[0] == NO_TAGS:
        return frozenset()
    listed = data[2:]
    if data[0] not in (ALL, MORE) or len(data) < 2 or len(listed) != data[1] * TAG:
        return None
    return frozenset(listed[at + 2 : at + TAG].hex().upper() for at in range(0, len(listed), TAG))


def _answers(address: int, tags: Collection[str]) -> list[bytes]:
    frames, left = [], [bytes([ISO_15693, 0]) + bytes.fromhex(tag) for tag in tags]
    while left:
        part, left = left[:TAGS_IN_A_FRAME], left[TAGS_IN_A_FRAME:]
        frames.append(_frame(address, bytes([MORE if left else ALL, len(part)]) + b"".join(part)))
    return frames or [_frame(address, bytes([NO_TAGS]))]


def _frame(address: int, data: bytes) -> bytes:
    body = bytes([HEADER + len(data) + CRC, address, INVENTORY]) + data
    return body + _crc(body)


def _crc(body: bytes) -> bytes:
    """Feig's checksum. The library's has the same polynomial, with each byte's bits reversed."""
    return crc_hqx(body.translate(_MIRRORED), 0xFFFF).to_bytes(2).translate(_MIRRORED)


FORMAT = Feig
