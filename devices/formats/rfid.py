"""A 125 kHz reader (RDM6300, ID-12), which repeats a card's tag for as long as it is near."""

import re
from functools import reduce
from operator import xor

from devices.readings import Alarm, CardRead, Notice, Reading
from devices.wire import BadSettingError, FrameFinder, Settings, WireFormat

FRAME = re.compile(rb"\x02([0-9A-Fa-f]{12})(?:\r\n)?\x03")
LONGEST_FRAME = 16
GONE_AFTER_SECONDS = 0.3
MOST_TAGS_NEAR = 32
#: Readers invent tags, valid checksum and all. One that is repeated is most likely on a card.
SIGHTINGS_OF_A_REAL_TAG = 3


class Antenna:
    """Tells how many times running each tag has been seen since it came near."""

    def __init__(self) -> None:
        self._frames = FrameFinder(FRAME, LONGEST_FRAME)
        self._near: dict[str, tuple[float, int]] = {}

    def sightings(self, data: bytes, now: float) -> list[tuple[str, int]]:
        found = []
        for frame in self._frames.feed(data):
            digits = frame[1].decode().upper()
            if _checksum(digits) != 0:
                continue
            tag = digits[:10]
            seen_at, times = self._near.pop(tag, (now, 0))
            times = times + 1 if now - seen_at < GONE_AFTER_SECONDS else 1
            self._near[tag] = (now, times)
            if len(self._near) > MOST_TAGS_NEAR:
                del self._near[next(iter(self._near))]
            found.append((tag, times))
        return found


class Rfid(WireFormat):
    reads = "cards"
    takes = needs = ("codes",)

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self._antenna = Antenna()
        for code in settings.codes or ():
            if not re.fullmatch(r"[0-9A-F]{10}|[0-9]{1,10}", code):
                raise BadSettingError(f"{code} is not a tag of ten hex digits.", "codes")

    def feed(self, data: bytes, now: float) -> list[Reading]:
        readings: list[Reading] = []
        for tag, times in self._antenna.sightings(data, now):
            if card := self.card_for(tag):
                if times == 1:
                    readings.append(CardRead(card, tag))
            elif times == 1:
                # A tag gives its card away, so it is named only off the table, where no list is.
                name = "A tag" if self.settings.codes else f"Tag {tag}"
                readings.append(Notice(f"{name} is not enrolled."))
            elif times == SIGHTINGS_OF_A_REAL_TAG:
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
