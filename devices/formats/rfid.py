"""A 125 kHz reader. An RDM6300 repeats a tag while the card is near; an ID-12 sends it once."""

import re
from functools import reduce
from operator import xor
from typing import NamedTuple

from devices.readings import Alarm, CardRead, Notice, Reading
from devices.wire import FrameFinder, Settings, WireFormat

FRAME = re.compile(rb"\x02([0-9A-Fa-f]{12})(\r\n)?\x03")
LONGEST_FRAME = 16
#: A reader loses a resting card for a moment now and then, which is not this long.
GONE_AFTER_SECONDS = 1.0
MOST_TAGS_NEAR = 32

#: Readers invent tags, valid checksum and all. These two have been reported.
PHANTOM_TAGS = ("0000000000", "000000078F")
SIGHTINGS_OF_A_REAL_TAG = 3
#: A tag that comes back between these times is on a card that has been presented again.
AGAIN_AFTER_SECONDS, AGAIN_WITHIN_SECONDS = 0.3, 10.0


class Sighting(NamedTuple):
    tag: str
    #: It was not near before.
    has_come: bool
    #: It has just shown itself to be on a card. That happens once while it is near, at most.
    proves_real: bool


class _Visit(NamedTuple):
    seen_at: float = float("-inf")
    sightings: int = 0
    is_real: bool = False


class Antenna:
    """Tells a card's arrival from its staying, and a real tag from an invented one."""

    def __init__(self) -> None:
        self._frames = FrameFinder(FRAME, LONGEST_FRAME)
        self._visits: dict[str, _Visit] = {}

    def sightings(self, data: bytes, now: float) -> list[Sighting]:
        return [
            # Only the ID-12's frame has a line ending.
            self._sight(frame[1][:10].decode().upper(), now, is_sent_once=bool(frame[2]))
            for frame in self._frames.feed(data)
            if _checksum(frame[1].decode()) == 0
        ]

    def _sight(self, tag: str, now: float, *, is_sent_once: bool) -> Sighting:
        visit = self._visits.pop(tag, _Visit())
        away = now - visit.seen_at
        if has_come := away >= GONE_AFTER_SECONDS:
            visit = _Visit()
        is_back = AGAIN_AFTER_SECONDS <= away < AGAIN_WITHIN_SECONDS
        proves_real = not visit.is_real and (
            visit.sightings + 1 >= SIGHTINGS_OF_A_REAL_TAG
            or ((is_sent_once or is_back) and tag not in PHANTOM_TAGS)
        )
        self._visits[tag] = _Visit(now, visit.sightings + 1, visit.is_real or proves_real)
        if len(self._visits) > MOST_TAGS_NEAR:
            del self._visits[next(iter(self._visits))]
        return Sighting(tag, has_come, proves_real)


class Rfid(WireFormat):
    reads = "cards"
    takes = needs = ("codes",)

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self._antenna = Antenna()

    @staticmethod
    def objection_to_code(code: str) -> str | None:
        # A spreadsheet drops the leading zeros from one that is all digits.
        is_a_tag = re.fullmatch(r"[0-9A-F]{10}|[0-9]{1,10}", code)
        return None if is_a_tag else f"{code} is not a tag of ten hex digits."

    def feed(self, data: bytes, now: float) -> list[Reading]:
        readings: list[Reading] = []
        for tag, has_come, proves_real in self._antenna.sightings(data, now):
            card = self.card_for(tag)
            if has_come:
                # A tag gives its card away, so it is named only off the table, where no list is.
                name = "A tag" if self.settings.codes else f"Tag {tag}"
                readings.append(CardRead(card, tag) if card else Notice(f"{name} is not enrolled."))
            if proves_real and not card:
                readings.append(Alarm("A card that is not enrolled is on the reader."))
        return readings

    def encode(self, reading: Reading) -> bytes:
        if not isinstance(reading, CardRead):
            raise ValueError(f"An RFID reader cannot report {reading}.")
        tag = reading.tag or self.code_for(reading.card).zfill(10)
        return f"\x02{tag}{_checksum(tag):02X}\x03".encode() * SIGHTINGS_OF_A_REAL_TAG


def _checksum(digits: str) -> int:
    return reduce(xor, bytes.fromhex(digits))


FORMAT = Rfid
