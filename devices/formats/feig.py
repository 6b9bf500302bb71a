"""ISO 15693 chip readers that speak Feig's host protocol, one under each spot, on one bus.

A reader at factory settings reports a chip only once. So each look begins with an RF reset, which
wakes the chips, and no inventory is asked of a reader that has not confirmed it.
"""

import re
from collections import Counter

from devices.bets.feig_frames import (
    BEGIN,
    CRC,
    GO_ON,
    HEADER,
    INVENTORY,
    MORE,
    NO_TAGS,
    OK,
    OVERFLOW,
    RF_ERROR,
    RF_RESET,
    RF_WARNING,
    TAGS_IN_A_FRAME,
    frame,
    inventory,
    is_whole,
    tags_in,
)
from devices.bets.sensors import BetSensors, Look, Sweep
from devices.readings import MOST_CHIPS_ON_A_SPOT, Chips, Reading
from devices.wire import Settings

LONGEST_FRAME = 255
FAILURES_OF_A_DEAD_READER = 3
#: Waiting for a dead reader slows the rest, so it is asked on only one sweep in so many.
RETRY_EVERY = 10

_START = re.compile(rb"(?=[\x06-\xff].[\xb0\x69])", re.DOTALL)


class Feig(BetSensors):
    baud = 38400
    framing = "8E1"
    addresses = range(1, 255)
    usual_sweep = 1.0
    answer_seconds = 1.0
    quiet_seconds = 0.005
    counts_chips = True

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
        #: The next question for the reader that is being asked, if its answer calls for one.
        self._follow_up: bytes | None = None
        #: The chips in a partial answer. They count if the one further try gives a whole answer.
        self._glimpsed: frozenset[str] | None = None
        self._begin_look()

    def feed(self, data: bytes, now: float) -> list[Reading]:
        stream, used, readings = self._rest + data, 0, list[Reading]()
        for start in (found.start() for found in _START.finditer(stream)):
            if start >= used and is_whole(heard := stream[start : start + stream[start]]):
                used = start + len(heard)
                readings += self._take(heard[1], heard[2], heard[HEADER:-CRC], now)
        self._rest = stream[used:][-LONGEST_FRAME:]
        return readings

    def _take(self, address: int, command: int, data: bytes, now: float) -> list[Reading]:
        # A two-wire bus lets the question be heard too.
        if data == BEGIN:
            self._parts.pop(address, None)
        if data in (BEGIN, GO_ON):
            return []
        is_asked = self.poll[1:HEADER] == bytes([address, command])
        self.answers += is_asked
        if command == INVENTORY:
            return self._take_inventory(address, data, now, is_asked=is_asked)
        self._parts.pop(address, None)
        if data[0] not in (OK, RF_WARNING):
            self._refused(address, f"answers an RF reset with status {data[0]:02X}")
        elif is_asked:
            self._follow_up = frame(address, INVENTORY, BEGIN)
        return []

    def _take_inventory(
        self, address: int, data: bytes, now: float, *, is_asked: bool
    ) -> list[Reading]:
        status, earlier, own = data[0], self._parts.pop(address, frozenset()), tags_in(data)
        tags = earlier | (own or frozenset())
        if _may_be_partial(status, own, follows_a_part=bool(earlier)):
            self._refused(address, f"lists only some of its chips, with status {status:02X}")
            if is_asked and self._glimpsed is None:
                self._glimpsed, self._follow_up = tags, frame(address, RF_RESET)
            return []
        if own is None or len(tags) > MOST_CHIPS_ON_A_SPOT:
            self._refused(address, f"answers with status {status:02X}")
            return []
        self.answered_at, self.refusal = now, None
        if status == MORE:
            self._parts[address] = tags
            if is_asked and tags != earlier:
                self._follow_up = frame(address, INVENTORY, GO_ON)
            return []
        self.refusals.pop(address, None)
        if is_asked:
            tags |= self._glimpsed or frozenset()
            self._sweep[address] = Look(now, tags)
        was, self._last[address] = self._last.get(address, frozenset()), tags
        return [Chips(address, tuple(sorted(tags)))] if tags != was else []

    def _refused(self, address: int, why: str) -> None:
        self.refusal = f"reader {address} {why}"
        if address in self.spots:
            self.refusals[address] = why

    def move_on(self, asked_at: float, now: float) -> float:
        self._began = self._began or asked_at
        if self._follow_up:
            self.poll, self._follow_up = self._follow_up, None
            return now
        address = self._to_ask.pop(0)
        self._failures[address] = 0 if address in self._sweep else self._failures[address] + 1
        next_at = now if self._to_ask else self._end_sweep()
        self._begin_look()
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

    def _begin_look(self) -> None:
        self.poll, self._glimpsed = frame(self._to_ask[0], RF_RESET), None

    def encode(self, reading: Reading) -> bytes:
        if not isinstance(reading, Chips):
            raise ValueError(f"A chip reader cannot report {reading}.")
        return b"".join(inventory(reading.address, reading.tags))


def _may_be_partial(status: int, tags: frozenset[str] | None, *, follows_a_part: bool) -> bool:
    if status == RF_WARNING:
        # A frame has one status, so in a full frame the warning may hide that more is to come.
        return len(tags or ()) >= TAGS_IN_A_FRAME
    return status in (RF_ERROR, OVERFLOW) or (status == NO_TAGS and follows_a_part)


FORMAT = Feig
