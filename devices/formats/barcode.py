"""A serial scanner over barcoded cards: a code to a line, with optional STX and AIM prefix."""

import re

from devices.faces import DECK, RANKS, SUITS, face
from devices.readings import CardRead, Misread, Reading
from devices.wire import BadSettingError, Settings, WireFormat

STX = 0x02
ENDS_OF_SCAN = b"\r\n\x03"
PRINTABLE = range(0x21, 0x7F)
AIM_PREFIX = re.compile(r"^\][A-Za-z][0-9A-Za-z]")
LONGEST_SCAN = 80
FAILED_READS = ("NR", "NOREAD")

FOUR_DIGIT_CODES = {
    f"{SUITS.index(card[1]) + 1}{RANKS.index(card[0]) + 1:02}0": card for card in DECK
}


class Barcode(WireFormat):
    reads = "cards"
    takes = ("codes",)
    rescans = True

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self._scan = bytearray()
        self._follows_noise = False
        for code in FAILED_READS:
            if settings.codes and code in settings.codes:
                raise BadSettingError(f"{code} is how scanners report a failed read.", "codes")

    def feed(self, data: bytes, now: float) -> list[Reading]:
        readings: list[Reading] = []
        for byte in data:
            if byte == STX or byte in ENDS_OF_SCAN:
                if self._scan:
                    # A scan that the next one's STX cuts short may have lost part of its code.
                    readings.append(Misread() if byte == STX else self._read_scan())
                self._scan.clear()
                self._follows_noise = False
            elif not self._scan and byte not in PRINTABLE:
                self._follows_noise = True
            elif len(self._scan) <= LONGEST_SCAN:
                self._scan.append(byte)
        return readings

    def _read_scan(self) -> Reading:
        if len(self._scan) > LONGEST_SCAN or not self._scan.isascii():
            return Misread()
        code = AIM_PREFIX.sub("", self._scan.decode()).strip().upper()
        # An operator's list stands alone: their 1010 need not be anyone else's ace of spades.
        if (codes := self.settings.codes) is None:
            card = face(code) or FOUR_DIGIT_CODES.get(code)
        elif self._follows_noise and any(other[1:].endswith(code) for other in codes):
            # The noise may be all that is left of the start of a longer code.
            card = None
        else:
            card = self.card_for(code)
        return CardRead(card) if card else Misread()

    def encode(self, reading: Reading) -> bytes:
        match reading:
            case CardRead(card) if self.settings.codes is None:
                return f"{card}\r\n".encode()
            case CardRead(card):
                return f"{self.code_for(card)}\r\n".encode()
            case Misread():
                return b"NOREAD\r\n"
        raise ValueError(f"A scanner cannot report {reading}.")


FORMAT = Barcode
